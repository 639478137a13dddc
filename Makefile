PYTHON ?= python3
HOST = 127.0.0.1
PORT ?= 8000

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: run dev test lint bench bundles translations

run: .venv/installed
	$(BIN)/fairwater serve --host $(HOST) --port $(PORT)

dev: .venv/installed-dev
	$(BIN)/fairwater dev --host $(HOST) --port $(PORT)

# Playwright's event loop upsets Django's ORM, so browser tests get a run of their own.
test: .venv/installed-test bundles
	$(BIN)/pytest -n 2 --dist loadfile --ignore tests/browser
	$(BIN)/pytest -n 2 tests/browser

lint: .venv/installed-lint node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	FAIRWATER_DATA_DIR=.mypy_cache/site $(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc -p .ci
	node .ci/check_imports.mjs
	node frontend/make_bundles.mjs --check

# Every part runs, even after one has missed a target.
RUNS ?= 3
bench: .venv/installed-test
	@missed=0; \
	for part in whole_game shots crowd play first_visit records processes; do \
		$(BIN)/python -m tests.bench.$$part --runs $(RUNS) || missed=1; \
	done; \
	for part in fair_share round_robin league history migration; do $(BIN)/python -m tests.bench.$$part || missed=1; done; \
	exit $$missed

bundles: node_modules
	node frontend/make_bundles.mjs

translations: .venv/installed
	$(BIN)/fairwater translations

$(BIN)/python:
	@$(PYTHON) .ci/check_system.py
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
