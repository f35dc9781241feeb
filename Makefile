# Each target makes the environment that it needs, in .venv/ and node_modules/.

NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python $(NEW_ENOUGH) 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
BENCHMARKS ?= engine calls page gate service batch batch_page hook

.PHONY: help serve build test lint format bench

help:
	@sed -n 's/^\([a-z]*\):.*## /make \1:\t/p' Makefile | expand -t 14

serve: .venv/.base ## Build the lab and open it in a browser
	$(BIN)/ambiguity-lab serve $(ARGS)

build: .venv/.base ## Build the static site and the TypeScript SDK into dist/
	$(BIN)/python build.py $(ARGS)

test: lint ## Lint, then run every test, those in a browser too
	$(BIN)/python tests/chromium.py
	$(BIN)/python tests/redis_server.py
	$(BIN)/pytest $(ARGS)

lint: .venv/.dev node_modules/.package-lock.json ## Check style, types and import direction
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent lint

format: .venv/.dev node_modules/.package-lock.json ## Format all code
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npm run --silent format

bench: .venv/.bench ## Measure the speed targets; BENCHMARKS=page picks one
	$(BIN)/python tests/chromium.py
	$(BIN)/python tests/redis_server.py
	@status=0; for name in $(BENCHMARKS); do \
		printf '\n== %s\n' $$name; $(BIN)/python benchmarks/$$name.py $(ARGS) || status=1; \
	done; exit $$status

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed. Set PYTHON to its path."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.base

.venv/.bench: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[dev,bench]'
	@touch $@ .venv/.dev .venv/.base

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "Node 20 or later is needed, with npm."; exit 1; }
	npm ci --no-audit --no-fund --ignore-scripts
