PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.PHONY: lab demo test lint

# Open JupyterLab on lesson 00. Your copies of the lessons are kept in work/.
lab: .venv/course-installed
	$(BIN)/blackjack lab work $(ARGS)

# Release every lesson and grade a generated class, in blackjack-demo/.
demo: .venv/course-installed
	$(BIN)/blackjack-teach demo $(ARGS)

test: .venv/tests-installed
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/tests-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/course-installed: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing the course into .venv; the first time takes a minute or two."
	$(INSTALL) .
	@touch $@

.venv/tests-installed: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing the course and its test tools into .venv."
	$(INSTALL) '.[test]'
	@touch $@ .venv/course-installed
