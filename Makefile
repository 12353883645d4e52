PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint benchmarks

demo: .venv/runtime
	$(BIN)/mwumark normalise samples/pumps.sgml -o out --validate
	@head -n 9 out/pumps.sgml

test: .venv/test
	$(BIN)/pytest

lint: .venv/lint .venv/test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: .venv/bench
	$(BIN)/python benchmarks/speed.py $(SUITES)

.venv/runtime: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/%: .venv/runtime
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
