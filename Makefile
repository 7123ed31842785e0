PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play quick test lint bench mutants golden messages pictures install image image-test

play: $(VENV)/.play
	@$(BIN)/quartermaster sim $(SCENARIO)

quick: $(VENV)/.dev
	$(BIN)/pytest -n auto -q -rfE --quick $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -n auto $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@# It reads the source through links, so its errors are given the files' real names here.
	out=$$($(BIN)/mypy); status=$$?; echo "$$out" | sed 's|^tests/typecheck/quartermaster/||'; exit $$status
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m tests.bench $(ARGS)

CODE ?= rules
TESTS ?= tests/rules
mutants: $(VENV)/.dev
	$(BIN)/python -m pip install --quiet 'mutmut>=3.10'
	sh tests/mutants.sh $(BIN) "$(CODE)" "$(TESTS)"

golden: $(VENV)/.dev
	LANGUAGE=en $(BIN)/python -m tests.golden.transcript

messages: $(VENV)/.dev
	$(BIN)/python -m tests.catalogue

pictures: $(VENV)/.dev
	for script in docs/make_*.py; do PYTHONPATH=. $(BIN)/python $$script || exit; done

install:
	sh systemd/install.sh

image:
	PYTHON=$(PYTHON) sh image/build.sh

image-test: $(VENV)/.dev
	$(BIN)/pytest --capture=no --verbose tests/image/booted.py $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/.play
