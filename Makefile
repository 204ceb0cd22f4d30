# Each target sets up what it needs in .venv. That takes Python 3.10 or later, a C compiler and make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
SOURCES := pyproject.toml CMakeLists.txt $(shell find freecell src -type f ! -name '*.pyc')

.PHONY: run test lint bench clean

run: $(VENV)/installed
	$(BIN)/freecell analyze 1-32000

test: $(VENV)/installed-with-tools
	$(BIN)/python -m pytest -q -n 2 -m "not slow"

# cython-lint looks for pycodestyle on the PATH.
lint: $(VENV)/installed-with-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint $$(find freecell -name '*.p[xy][dix]')
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

bench: $(VENV)/installed
	$(BIN)/python bench/compare.py

clean:
	rm -rf $(VENV) build

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: $(SOURCES) | $(BIN)/python
	@echo "Building freecell into $(VENV); this takes about a minute."
	$(INSTALL) .
	@touch $@

$(VENV)/installed-with-tools: $(SOURCES) | $(BIN)/python
	@echo "Building freecell into $(VENV), with its extras and tools; this takes a minute or two."
	$(INSTALL) ".[test,lint]"
	@touch $@ $(VENV)/installed
