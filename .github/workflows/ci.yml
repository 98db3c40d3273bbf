name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: Lint, types and tests (${{ matrix.editor }} editor, Node ${{ matrix.node }})
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { editor: server, node: 20 }
          - { editor: desktop, node: 22 }
    env:
      FIXTURE_GUARD_EDITOR: ${{ matrix.editor }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/cache@v4
        with:
          path: .cache
          key: editor-${{ matrix.editor }}-${{ hashFiles('test/editor/host/editor-host.ts', 'test/editor/host/server-install.ts') }}
      - run: xvfb-run --auto-servernum .ci/run
      - run: npm start
      - uses: actions/upload-artifact@v4
        if: matrix.editor == 'server'
        with:
          name: fixture-guard-vsix
          path: fixture-guard.vsix

  other-systems:
    name: Tests that need no editor (${{ matrix.system }})
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm run test:unit
