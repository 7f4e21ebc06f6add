name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  linux:
    strategy:
      matrix:
        node: [20, 24] # the oldest that we support, and the runners' own
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
  play:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci && npm link --ignore-scripts
      - name: Play a whole game, with parallel calls
        run: |
          cd "$RUNNER_TEMP"
          echo '.x.x.x.x.x.x.x.x.' | minesweeper new --board -
          for col in 0 2 4 6 8 10 12 14 16; do minesweeper clear 0 "$col" --quiet & done
          wait
          minesweeper mark --rest --expect-turn 9
          minesweeper finish
          test "$(minesweeper status)" = won
