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
if ((${#missing[@]} > 0)); then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi
