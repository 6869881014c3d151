PYTHON ?= python3
# For `make run`. Set here, since some shells export a HOST of their own.
HOST :=
PORT ?=
SEED := 1
# For `make bench`: a commit to build and measure beside this one.
AGAINST :=

BIN := .venv/bin
SITE_TOOLS := .venv/.site node_modules/.installed
ALL_TOOLS := .venv/.dev node_modules/.installed
PYTEST := env PYTHONHASHSEED=$(SEED) $(BIN)/pytest --seed=$(SEED)
ON_ALL_CORES := --numprocesses=logical --maxprocesses=8 --dist=worksteal
export PYTHONPATH := py
# Or each worker, and each program that a test starts, would compile all of Próba again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run site wheel quick test soak test-engines test-live lint format browser mosquitto engines
.PHONY: bench screenshots build/against/dist

run: site
	$(BIN)/python -m tools.serve $(HOST:%=--host %) $(PORT:%=--port %)

site: $(SITE_TOOLS)
	$(BIN)/python -m tools.build

wheel: site .venv/.dev
	PROBA_SITE=dist $(BIN)/hatchling build --target wheel --directory build

quick: lint
	$(PYTEST) $(ON_ALL_CORES) -m "not slow"

test: lint browser
	$(PYTEST) $(ON_ALL_CORES)

soak: $(ALL_TOOLS)
	PROBA_SOAK=1 $(PYTEST) $(ON_ALL_CORES) --ignore=tests/browser

test-engines: engines
	xvfb-run --auto-servernum --server-args="-screen 0 1280x1024x24" $(PYTEST) tests/engines

test-live: $(ALL_TOOLS) mosquitto
	$(PYTEST) tests/live

lint: $(ALL_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	node_modules/.bin/biome ci --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: $(ALL_TOOLS)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	node_modules/.bin/biome check --write

# These three may each run the system's installer, so they wait for one another.
browser: .venv/.dev
	$(BIN)/python -m tools.chromium

mosquitto: browser
	$(BIN)/python -m tools.mosquitto

engines: .venv/.engines node_modules/.installed mosquitto
	$(BIN)/python -m tools.engines

bench: site mosquitto $(AGAINST:%=build/against/dist)
	$(BIN)/python -m tools.bench $(AGAINST:%=--against build/against/dist) $(BENCH)

build/against/dist:
	rm -rf build/against
	mkdir -p build/against
	git archive --output=build/against/source.tar $(AGAINST)
	cd build/against && tar -xf source.tar && $(MAKE) site

screenshots: $(ALL_TOOLS) mosquitto
	$(BIN)/python -m tools.screenshots

.venv/.site: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Próba needs Python 3.11 or newer. Name one with: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/.dev: requirements-dev.txt .venv/.site
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@

.venv/.engines: requirements-engines.txt .venv/.dev
	$(BIN)/pip install --quiet -r requirements-engines.txt
	touch $@

node_modules/.installed: package.json package-lock.json
	@node -e 'process.exit(+(parseInt(process.versions.node) < 20))' || \
		{ echo "Próba needs Node 20 or newer."; exit 1; }
	npm ci --include=dev --ignore-scripts
	touch $@
