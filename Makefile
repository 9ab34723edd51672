# Everything installs into .venv, on first use.
PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint check-games check-install bench mutants docs

run: .venv/product
	$(BIN)/sickbay serve $(ARGS)

test: .venv/tools
	$(BIN)/python -m pytest -q -n 2 $(ARGS)

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-games: .venv/tools
	for rules in exp-classic exp-revised hyperlite cepheus; do $(BIN)/python -m sickbay.gamekit $$rules || exit; done

check-install: .venv/tools
	$(BIN)/python -m scripts.check_install

bench: .venv/tools
	$(BIN)/python -m benchmarks $(ARGS)

mutants: .venv/mutants
	$(BIN)/python -m scripts.mutants $(ARGS)

docs: .venv/tools
	$(BIN)/python -m scripts.command_reference
	$(BIN)/python -m scripts.catalogue_reference
	$(BIN)/python -m scripts.hook_reference

.venv/product: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.txt --editable .
	$(BIN)/python -c "open('$@', 'w')"

.venv/tools: .venv/product
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	$(BIN)/python -c "open('$@', 'w')"

.venv/mutants: .venv/tools requirements-mutants.txt
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.txt --requirement requirements-mutants.txt
	$(BIN)/python -c "open('$@', 'w')"
