# NOT YET RUN. Builds the wheels on Linux, and runs the tests on each on its real system.
name: wheels

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: scripts/wheels dist
      - uses: actions/upload-artifact@v7
        with:
          name: wheels
          path: dist/*.whl

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v7
        with:
          name: wheels
          path: dist
      # With no index first, so that it is this limitx and no other of the name.
      - run: python -m pip install --no-index --no-deps --find-links dist limitx
      - run: python -m pip install 'limitx[all,test]'
      - run: python scripts/check_install.py
      - run: python -X utf8 -m pytest

  # Windows has no compiler that limitx can use, so this is the build that fetches Zig.
  from-source:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: python -m pip install .
      - run: python scripts/check_install.py
