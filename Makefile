PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench docs

run: .venv/.runs
	$(BIN)/python -m logit_ui.launch $(ARGS)

test: .venv/.tests
	$(BIN)/python -m pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/.tests node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

bench: .venv/.tests
	$(BIN)/python -m pip install --quiet glum
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks $(ARGS)

docs: .venv/.tests
	$(BIN)/python -m docs.make_reference
	$(BIN)/python -m docs.make_pictures

.venv/.runs: requirements.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.tests: .venv/.runs requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund
