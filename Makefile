PYTHON ?= python3
BIN := .venv/bin
# CI sets this to requirements-ci.txt; everyone else gets the newest versions that pyproject.toml allows.
PINS ?=
INSTALL = $(BIN)/python -m pip install --quiet $(if $(PINS),--constraint $(PINS))

.PHONY: demo install test lint bench

demo: install
	$(BIN)/python cli.py demo

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/python -m pytest

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "wikihop needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
