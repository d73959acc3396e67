PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS ?= training answer defaults library corpus reading reading_untidy stage actions classroom

.PHONY: run test quick lint bench pictures

run: .venv/installed
	$(BIN)/sgd-lab $(OPTIONS)

test: .venv/installed-dev
	$(BIN)/pytest $(OPTIONS)

quick: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --dist=worksteal --ignore=tests/browser $(OPTIONS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings

bench: .venv/installed-bench
	for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name || exit 1; done

pictures: .venv/installed-dev
	$(BIN)/python -m tools.pictures

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --group dev
	touch $@

.venv/installed-bench: .venv/installed-dev
	$(BIN)/python -m pip install --quiet --group bench
	touch $@
