name: change

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: change-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-26.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: sudo apt-get update && sudo apt-get install -y g++-16 && sudo ln -s /usr/bin/gcc-16 /usr/local/bin/gcc
      - run: make -j"$(nproc)" deps test

  lint:
    runs-on: ubuntu-26.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - run: make deps lint

  fuzz:
    runs-on: ubuntu-26.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        subject: [core, cpython]
    env:
      SUBJECT: ${{ matrix.subject }}
    steps:
      - uses: actions/checkout@v6
      - run: make -j"$(nproc)" deps target
      - uses: actions/cache/restore@v5
        with:
          path: out/store
          key: store-${{ matrix.subject }}-
          restore-keys: store-${{ matrix.subject }}-
      - run: ci/listfuzz-ci change "$(make -s target)" --corpus "corpus/$SUBJECT" --store out/store
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: change-${{ matrix.subject }}
          path: |
            out/ci
            !out/ci/corpus
