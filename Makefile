PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run test lint messages

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,production]'
	touch $@

run: install
	$(BIN)/cuarenta serve

test: .venv/installed-dev
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint

# Adds new strings to the Spanish catalogues, drops dead ones and compiles. APP=tables does one.
messages: .venv/installed-dev
	$(BIN)/python -m tests.catalogues $(APP)
