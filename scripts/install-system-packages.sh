#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that the tests need and this machine lacks.
set -euo pipefail

has() { command -v "$1" >/dev/null; }

# The editor tests need a browser, and a compiler for two of the VS Code server's modules.
missing=()
[[ -n "${FIXTURE_GUARD_CHROMIUM:-}" ]] || has chromium || has google-chrome || missing+=(chromium)
for tool in git make g++ python3; do
  has "$tool" || missing+=("$tool")
done
# The tests on real recorders and hooks, which skip without these.
has git-lfs || missing+=(git-lfs)
has pre-commit || missing+=(pre-commit)
/usr/bin/python3 -c 'import vcr, pytest, requests' 2>/dev/null || missing+=(python3-vcr python3-pytest python3-requests)
ruby -rvcr -rwebmock -rrspec -e 1 2>/dev/null || missing+=(ruby-vcr ruby-webmock ruby-rspec)
has java || missing+=(default-jre-headless)
has go || missing+=(golang-go)
[[ -d /usr/share/gocode/src/github.com/dnaeon/go-vcr ]] || missing+=(golang-github-dnaeon-go-vcr-dev)
if ((${#missing[@]} > 0)); then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi
