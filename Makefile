PYTHON ?= python3
BIN := .venv/bin
GAMES ?=
UV := $(shell command -v uv)
FAST_TESTS := -n 2 -m "not slow and not sweep"
VENDORED := pipeline/web/static/vendor/intl-messageformat.js
LIBRARY := node_modules/intl-messageformat
MESSAGE_FORMAT := { echo '// @ts-nocheck'; echo '/* FormatJS, as `make vendor` copies it.'; \
	cat $(LIBRARY)/LICENSE.md node_modules/@formatjs/icu-messageformat-parser/LICENSE.md; echo '*/'; \
	grep -v '^//\# sourceMappingURL' $(LIBRARY)/intl-messageformat.iife.js; }

# The tests start many processes, and each would compile its imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: build-tables test test-slow test-sweep test-wine fuzz lint docs bench constraints vendor

# GAMES=all, or a list such as GAMES="yatzy kniffel". The default is upper and yahtzee.
build-tables: .venv/has-plot
	$(BIN)/rollbook build $(if $(filter all,$(GAMES)),--all) $(addprefix --game ,$(filter-out all,$(GAMES)))

test: .venv/has-dev
	$(BIN)/pytest $(FAST_TESTS)

# The page's tests mostly wait, so a third worker finds room.
test-slow: .venv/has-dev
	$(BIN)/pytest -n 3 -m "slow and not sweep"

test-sweep: .venv/has-dev
	$(BIN)/pytest -n 2 -m sweep

# The same tests as `make test`, in a Python for Windows. The script says what it needs.
test-wine: .venv/has-dev
	tests/wine.sh -m pytest $(FAST_TESTS)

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
	node tests/page/lint-languages.js
	$(MESSAGE_FORMAT) | cmp - $(VENDORED)

# Copy the page's one library into it, at the version that package.json names.
vendor: node_modules/.package-lock.json
	$(MESSAGE_FORMAT) > $(VENDORED)

docs: .venv/has-dev
	$(BIN)/python -m rollbook.cli.reference > docs/cli.md

bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ROWS)

# Take the newest libraries that pyproject.toml allows, for every system and Python, and see that the tests still pass.
# A release of the last two days is passed over, since it may yet be withdrawn, and mirrors may lack it.
constraints: | $(BIN)/python
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --quiet --upgrade --universal --python-version 3.11 --all-extras \
		--exclude-newer "2 days" --no-annotate --custom-compile-command "make constraints" --output-file constraints.txt
	$(MAKE) test

# uv installs in half the time of pip. The environment gets pip either way, for whatever is added later.
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(if $(UV),"$(UV)" pip install --python .venv,$(BIN)/pip install) --quiet --constraint constraints.txt \
		--editable ".[$*]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/python:
	$(if $(UV),"$(UV)" venv --quiet --seed --python $(PYTHON),$(PYTHON) -m venv) .venv
