PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run test test-postgres faults load lint messages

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

# Every test that uses the database, again, on a throwaway PostgreSQL and Redis.
test-postgres: .venv/installed-dev
	$(BIN)/python -m tests.site.backends $(BIN)/pytest --numprocesses 2 --dist loadfile -p tests.site.database_only $(ARGS)

faults: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks.faults $(ARGS)

load: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks.load $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint

# Adds new strings to the Spanish catalogues, drops dead ones and compiles. APP=tables does one.
messages: .venv/installed-dev
	$(BIN)/python -m tests.catalogues $(APP)
