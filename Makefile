# Each target makes its own environment, which git ignores.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
JS = .ci/javascript
JS_BIN = $(JS)/node_modules/.bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check

# Many tests start a process, which would compile the source again if bytecode were not kept.
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal

.PHONY: serve demo test test-all lint docs pictures bench bench-tidy bench-serve bench-book

# On the demo's campaigns, which stay in .demo/ with whatever you add to them.
serve: $(VENV)/.base
	@test -d .demo || $(BIN)/greffier demo --keep .demo >/dev/null
	@cd .demo && $(abspath $(BIN))/greffier serve $(SERVE)

demo: $(VENV)/.base
	@$(BIN)/greffier demo

test: $(VENV)/.test
	$(PYTEST) -m "not long"

# Adds the long runs and what tests/quick.py skips.
# Then runs the rules with every drawn die at its lowest and at its highest.
test-all: $(VENV)/.test
	$(PYTEST)
	$(PYTEST) --dice lowest tests/ledger/games
	$(PYTEST) --dice highest tests/ledger/games

# The scripts of the pages are checked as they are, which needs Node.js 22.18 or later.
lint: $(VENV)/.test $(VENV)/.lint $(JS)/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(JS_BIN)/eslint --config $(JS)/eslint.config.js cli/web/common/static projections/exports/html/scripts
	$(JS_BIN)/tsc --project $(JS)/tsconfig.serve.json
	$(JS_BIN)/tsc --project $(JS)/tsconfig.replay.json

# Rewrites the generated parts of docs/, which the tests hold to the code.
docs: $(VENV)/.test
	$(BIN)/python -m tests.docs.reference
	$(BIN)/python -m tests.docs.rules_pages

# Retakes docs/images from the demo's campaigns. It needs `chromium`, `pdftoppm` and `pngquant`.
pictures: $(VENV)/.test
	$(BIN)/python -m tests.docs.pictures

# These two need `ledger` and `hledger`. `make bench-tidy BENCH=--tenfold` adds a million entries.
bench: $(VENV)/.test
	$(BIN)/python -m tests.benchmarks.run_lived $(BENCH)

bench-tidy: $(VENV)/.base
	$(BIN)/python -m tests.benchmarks.run_tidy $(BENCH)

bench-book: $(VENV)/.base
	$(BIN)/python -m tests.benchmarks.book $(BENCH)

bench-serve: $(VENV)/.test
	$(BIN)/python -m tests.benchmarks.served $(BENCH)

$(VENV)/.base: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Greffier needs Python 3.11 or later: make PYTHON=…" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	@touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: $(VENV)/.base
	$(PIP) --editable '.[$*]'
	@touch $@

$(JS)/node_modules/.package-lock.json: $(JS)/package-lock.json
	npm ci --prefix $(JS) --ignore-scripts --no-audit --no-fund --loglevel=error
