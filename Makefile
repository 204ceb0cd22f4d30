# Each target sets up what it needs in .venv. That takes Python 3.10 or later, a C compiler and make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
BUILD := $(INSTALL) --no-build-isolation
SOURCES := pyproject.toml CMakeLists.txt $(shell find freecell src -type f ! -name '*.pyc')

.PHONY: run test dev lint bench library sanitized-library web clean

run: $(VENV)/installed
	$(BIN)/freecell analyze 1-32000

test: $(VENV)/installed-with-tools
	$(BIN)/python -m pytest -q -n 2 -m "not slow"

# An editable install, with the trainers. A change to Python needs no build; after one to the core, run this
# again. Its core is lightly optimised and checks its invariants: `make dev CORE=NATIVE` gives one to time.
CORE ?= QUICK_BUILD
dev: $(VENV)/build-tools
	$(BUILD) --editable ".[test,lint]" -Cbuild-dir=build/dev-$(CORE) \
		-Ccmake.define.FREECELL_$(CORE)=ON -Ccmake.define.FREECELL_TRAINERS=ON
	@rm -f $(VENV)/installed $(VENV)/installed-with-tools

# cython-lint looks for pycodestyle on the PATH.
lint: $(VENV)/installed-with-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint $$(find freecell tools -name '*.p[xy][dix]')
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest freecell._core

bench: $(VENV)/installed
	$(BIN)/python bench/compare.py

# The C library, with its header and its files for CMake and pkg-config. `make library PREFIX=/usr/local`
# installs it there.
PREFIX ?= build/library
CMAKE := PATH="$(abspath $(BIN)):$$PATH" cmake
library: build/c/build.ninja
	$(CMAKE) --build build/c
	$(CMAKE) --install build/c --prefix "$(PREFIX)"

sanitized-library: build/c/build.ninja
	$(CMAKE) --build build/c --target freecell_sanitized

# The web page and freecell.js. They need Debian's clang, lld, wasi-libc and libclang-rt-dev-wasm32.
web: build/c/build.ninja
	$(CMAKE) --build build/c --target web
	$(CMAKE) --install build/c --prefix build/web --component web

build/c/build.ninja: | $(VENV)/build-tools
	$(CMAKE) -S . -B build/c -G Ninja -DFREECELL_LIBRARY=ON -DPython_EXECUTABLE="$(abspath $(BIN))/python"

clean:
	rm -rf $(VENV) build

# With no build isolation, these also build any extra that comes as source: pysol-cards needs setuptools.
$(VENV)/build-tools:
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --upgrade "pip>=23.1" scikit-build-core cython cmake ninja setuptools
	@touch $@

# Both keep their objects in build/, so the core is compiled again only when it has changed.
$(VENV)/installed: $(SOURCES) $(VENV)/build-tools
	@echo "Building freecell into $(VENV); the first time, this takes a minute or two."
	$(BUILD) . -Cbuild-dir=build/full
	@touch $@

$(VENV)/installed-with-tools: $(SOURCES) $(VENV)/build-tools
	@echo "Building freecell into $(VENV), with its extras and tools; the first time, this takes a few minutes."
	$(BUILD) ".[test,lint]" -Cbuild-dir=build/full
	@touch $@ $(VENV)/installed
