PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test lint setup lock

serve: setup
	$(BIN)/barpoint serve

test: setup
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

setup: .venv/.installed node_modules/.package-lock.json

.venv/.installed: pyproject.toml requirements.lock
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint requirements.lock --editable '.[dev]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

# Needs uv, which resolves for every platform at once.
lock:
	echo "# The versions that 'make setup' installs. 'make lock' rewrites this file." > requirements.lock
	uv pip compile pyproject.toml --extra dev --python-version 3.11 --universal --no-header --no-annotate -q >> requirements.lock
