PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --no-compile --constraint requirements.lock --editable
RUNTIME := node_modules/.package-lock.json

.PHONY: serve test lint site setup kernel train tables lock

# Pass flags on with ARGS: make serve ARGS=--no-browser, make test ARGS=tests/rules
serve: .venv/.playable $(RUNTIME)
	$(BIN)/barpoint serve $(ARGS)

test: setup
	$(BIN)/python -m tools.get_chromium
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m tools.catalogue

site: .venv/.playable $(RUNTIME)
	$(BIN)/barpoint build build/site $(ARGS)

kernel: .venv/.playable
	$(INSTALL) '.[kernel]'
	$(BIN)/python tools/train/build_kernel.py $(ARGS)

train:
	$(PYTHON) tools/train/train.py $(ARGS)

tables: .venv/.playable
	$(BIN)/python -m tools.make_tables $(ARGS)

setup: .venv/.installed $(RUNTIME)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Barpoint needs Python 3.11 or later: set PYTHON." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.playable: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/.installed: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) '.[dev]'
	@touch .venv/.playable $@

$(RUNTIME): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --include=dev

# Needs uv, which resolves for every platform at once.
lock:
	echo "# The versions that 'make setup' installs. 'make lock' rewrites this file." > requirements.lock
	uv pip compile pyproject.toml --extra dev --python-version 3.11 --universal --no-header --no-annotate -q >> requirements.lock
