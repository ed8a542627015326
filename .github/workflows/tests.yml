# This workflow has passed actionlint, and has not yet been run on GitHub.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # .ci/run installs Debian's packages. Ubuntu's Chromium is a snap.
    container:
      image: debian:12
      # The tests need orphaned processes to be reaped, and Chromium needs shared memory.
      options: --init --shm-size 2g
    steps:
      - name: Install what the checkout needs
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Run the linters and every test
        run: .ci/run

  macos-and-windows:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # The tests compare stored files byte for byte.
      - name: Keep line endings as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: requirements.lock
      - name: Install the course
        run: python -m pip install --constraint requirements.lock --editable ".[test,exam]"
      # The canary runs first, so this also fails if students' code is not confined.
      - name: Release and grade every lesson, and mark an exam
        run: blackjack-teach demo
      - name: Test the game, the engine, the hidden cases and the stored formats
        run: >-
          python -m pytest --numprocesses auto --dist loadfile -m "not browser"
          tests/course/game tests/course/engine tests/reference tests/compatibility
        env:
          PYTHONUTF8: "1"
