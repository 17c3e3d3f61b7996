name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: All tests and checks, on Debian
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --init # The tests check that killed workers are gone.
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  install:
    name: Install, on ${{ matrix.os }} with Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install .
      - run: puzzlelens solve samples/calcudoku.jpg --overlay answer.png
      - run: puzzlelens digitise samples -o collection
      - run: python -m pip install pytest hypothesis ipuz
      - run: python -m pytest -m "not slow" tests/solver tests/formats
        env:
          CI: "" # Tests that need another program may be skipped here.
          PYTHONUTF8: "1"
