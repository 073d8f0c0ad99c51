name: nightly

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

# Two at once would each save a store that lacks the other's inputs.
concurrency: nightly

jobs:
  batch:
    runs-on: ubuntu-26.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        subject: [core, cpython]
    env:
      SUBJECT: ${{ matrix.subject }}
      # A cache is never overwritten, so each run saves under a new key and restores the latest.
      KEY: store-${{ matrix.subject }}-${{ github.run_id }}-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v6
      - run: make -j"$(nproc)" deps target
      - uses: actions/cache/restore@v5
        with:
          path: out/store
          key: ${{ env.KEY }}
          restore-keys: store-${{ matrix.subject }}-
      - run: ci/listfuzz-ci batch "$(make -s target)" --corpus "corpus/$SUBJECT" --store out/store --time 1800
      - run: ci/listfuzz-ci prune "$(make -s target)" --store out/store
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          path: out/store
          key: ${{ env.KEY }}
      - if: matrix.subject == 'core'
        run: |
          make -j"$(nproc)" coverage CORPUS=out/store OUT=out/ci
          sudo apt-get update && sudo apt-get install -y g++-16 && sudo ln -s /usr/bin/gcc-16 /usr/local/bin/gcc
          make -j"$(nproc)" deps sanitizers CORPUS=out/store
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: nightly-${{ matrix.subject }}
          path: |
            out/ci
            !out/ci/corpus
