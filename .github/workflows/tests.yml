# Runs the linters and the tests, on an old and a new Python.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        python: ["3.10", "3.14"]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install fc-solve, which some tests compare with
        run: sudo apt-get update && sudo apt-get install -y freecell-solver-bin
      - run: make test
      - run: make lint
        if: matrix.python == '3.14'
