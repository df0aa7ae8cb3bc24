PYTHON ?= python3
BIN := .venv/bin
LOCALE := game/locale
NODE_BIN := .ci/lint/node_modules/.bin

# Never compile a dependency in silence: without a wheel, pip says so. The exception is
# http-ece, which pywebpush needs: it has no wheel, but is one file of pure Python.
INSTALL := install --quiet --only-binary :all: --no-binary http-ece

# The tests start hundreds of processes, and each would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install run test test-journeys test-postgres test-oldest faults load lint format messages

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip $(INSTALL) --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,production]'
	touch $@

run: install
	$(BIN)/cuarenta serve

test: .venv/installed-dev
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m 'not journey' $(ARGS)

# Whole matches in browsers. They wait much, so there are more processes than cores.
test-journeys: .venv/installed-dev
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest --numprocesses 3 --dist loadfile -m journey $(ARGS)

# Every test that uses the database, again, on a throwaway PostgreSQL and Redis.
test-postgres: .venv/installed-dev
	$(BIN)/python -m tests.harness.backends $(BIN)/pytest --numprocesses 2 --dist loadfile -p tests.harness.database_only $(ARGS)

# Live matches against a server that has the lowest version of every declared dependency.
test-oldest: .venv/installed-dev .venv/oldest/installed
	SERVER_COMMAND=$(CURDIR)/.venv/oldest/bin/cuarenta $(BIN)/pytest --numprocesses 2 \
	  --dist loadfile -m oldest tests/tables tests/cuarenta_site $(ARGS)

.venv/oldest/installed: pyproject.toml
	$(PYTHON) -m venv --clear .venv/oldest
	grep -oE '"[a-z0-9-]+(\[[a-z]+\])?>=[0-9.]+' pyproject.toml \
	  | sed -E 's/"//; s/\[.*\]//; s/>=/==/' > .venv/oldest/pins.txt
	.venv/oldest/bin/pip $(INSTALL) --constraint .venv/oldest/pins.txt --editable '.[production]'
	touch $@

faults: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks.faults $(ARGS)

load: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks.load $(ARGS)

# Only lint and format need Node.
$(NODE_BIN)/biome: .ci/lint/package-lock.json
	npm ci --prefix .ci/lint --silent --ignore-scripts
	touch $@

lint: .venv/installed-dev $(NODE_BIN)/biome
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc --project .ci/lint

format: .venv/installed-dev $(NODE_BIN)/biome
	$(BIN)/ruff format
	$(NODE_BIN)/biome format --write

# Adds new strings to the Spanish catalogue, drops dead ones and compiles it.
messages: .venv/installed-dev
	$(BIN)/pybabel -q extract -F pyproject.toml --no-location --sort-output --project Cuarenta --version 1 --msgid-bugs-address none \
	  -k gettext_lazy -k gettext_noop -k ngettext_lazy:1,2 -k pgettext_lazy:1c,2 \
	  --ignore-dirs '.* __pycache__' -o $(LOCALE)/django.pot .
	$(BIN)/pybabel -q update -D django -d $(LOCALE) -i $(LOCALE)/django.pot --no-wrap \
	  --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date
	rm $(LOCALE)/django.pot
	$(BIN)/pybabel compile -D django -d $(LOCALE) --statistics
