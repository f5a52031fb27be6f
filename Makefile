PYTHON ?= python3
BIN := .venv/bin
PYTEST_ARGS ?= -n auto

.PHONY: verify test lint bench calibrate trust errata

verify: .venv/.has-test
	$(BIN)/boundlab verify

test: .venv/.has-test
	$(BIN)/pytest -q $(PYTEST_ARGS)

# mypy and import-linter cannot follow the folder mapping, so they read a freshly built tree.
lint: .venv/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build
	$(BIN)/pip install -q --no-deps --target build/tree .
	for source in $$(find boundlab theory simulations figures -name '*.py'); do \
		test -f build/tree/boundlab/$${source#boundlab/} || { echo "not in the wheel: $$source"; exit 1; }; \
	done
	cd build/tree && ../../$(BIN)/mypy --config-file ../../pyproject.toml -p boundlab
	cd build/tree && ../../$(BIN)/lint-imports --config ../../pyproject.toml

bench: .venv/.has-bench
	$(BIN)/python -m benchmarks

calibrate: .venv/.has-test
	$(BIN)/python -m tests.studies.calibration

trust: calibrate
	$(BIN)/python -m tests.studies.stable_verdicts
	$(BIN)/python -m tests.studies.planted_faults
	$(BIN)/python -m tests.studies.prover_soundness
	$(BIN)/python -m tests.studies.parser_fuzz

errata: .venv/.has-test
	$(BIN)/python docs/errata.py > docs/errata.md

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e ".[$*]"
	touch $@
