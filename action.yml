name: Fixture Guard
description: Fails when a recorded fixture really changed, and says where.
branding:
  icon: shield
  color: green

inputs:
  working-directory:
    description: The folder of the project to check.
    default: .
  fail-on:
    description: The impacts that fail, with commas between them. The default is the deny-list's.
    default: ''
  against:
    description: A branch, such as origin/main. The job's summary then also shows what changed since it, accepted or not, and a secret that is new to it fails the job.
    default: ''

runs:
  using: composite
  steps:
    - name: Build Fixture Guard
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node scripts/prepare.mjs cli reading-worker
    - name: Check the fixtures
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        FAIL_ON: ${{ inputs.fail-on }}
        AGAINST: ${{ inputs.against }}
      run: |
        guard() { node "$GITHUB_ACTION_PATH/dist/cli.js" "$@"; }
        status=0
        guard check --format github ${FAIL_ON:+"--fail-on=$FAIL_ON"} || status=$?
        guard check --format markdown ${FAIL_ON:+"--fail-on=$FAIL_ON"} >> "$GITHUB_STEP_SUMMARY" || true
        # The branch's changes were judged above. Its commits already hold any new secret, so only the review sees one.
        if [ -n "$AGAINST" ]; then
          guard diff "--against=$AGAINST" --fail-on=none --format markdown >> "$GITHUB_STEP_SUMMARY" || status=$?
        fi
        exit "$status"
