PYTHON ?= python3
BIN := .venv/bin
GAMES ?=
# With room at the top of the heap, glibc does not hand large arrays back to the system and fault them in again.
PYTEST := MALLOC_TOP_PAD_=134217728 $(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder

.PHONY: build-tables test test-slow fuzz lint docs bench

# GAMES=all, or a list such as GAMES="yatzy kniffel". The default is upper and yahtzee.
build-tables: .venv/has-plot
	$(BIN)/rollbook build $(if $(filter all,$(GAMES)),--all) $(addprefix --game ,$(filter-out all,$(GAMES)))

test: .venv/has-dev
	$(PYTEST) -m "not slow"

test-slow: .venv/has-dev
	$(PYTEST) -m slow

fuzz: .venv/has-dev
	FUZZ_PROFILE=long $(BIN)/pytest -n 2 tests/test_fuzz.py

lint: .venv/has-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict pipeline
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/sqlfluff lint queries
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

docs: .venv/has-dev
	$(BIN)/python -m rollbook.cli.reference > docs/cli.md

bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ROWS)

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]" && touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/python:
	$(PYTHON) -m venv .venv
