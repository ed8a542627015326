PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.PHONY: lab site demo docs test lint lock

# Open JupyterLab on lesson 00. Your copies of the lessons are kept in work/.
lab: .venv/course-installed
	$(BIN)/blackjack lab work $(ARGS)

# Build the lessons as a website, in site/, and serve it on this computer.
PORT ?= 8000
site: .venv/site-installed
	$(BIN)/blackjack-teach site --out site $(ARGS)
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory site $(PORT)

# Release every lesson and grade a generated class, in blackjack-demo/.
demo: .venv/exam-installed
	$(BIN)/blackjack-teach demo $(ARGS)

# Build the manual as a website, in manual/.
docs: .venv/docs-installed
	$(BIN)/sphinx-build --quiet --fresh-env --fail-on-warning --conf-dir docs . manual $(ARGS)
	@echo "Open manual/index.html in your browser."

# Run the quick tests. ARGS="-m slow" or ARGS="-m browser" runs others, and .ci/run runs them all.
test: .venv/tests-installed
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/tests-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

# Pin every version, and copy the students' share of the pins into the handout. ARGS=--upgrade renews them.
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock: | .venv/tests-installed
	$(COMPILE) --all-extras pyproject.toml --output-file requirements.lock $(ARGS)
	$(COMPILE) course/blackjack_course/requirements.txt --constraints requirements.lock \
		--output-file autograder/blackjack_grader/publish/templates/handout/constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/course-installed: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing the course into .venv; the first time takes a minute or two."
	$(INSTALL) .
	@touch $@

.venv/site-installed: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing the course and JupyterLite into .venv."
	$(INSTALL) '.[site]'
	@touch $@ .venv/course-installed

.venv/exam-installed: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing the course, and what prints and reads exams, into .venv."
	$(INSTALL) '.[exam]'
	@touch $@ .venv/course-installed

.venv/docs-installed: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing the course and Sphinx into .venv."
	$(INSTALL) '.[docs]'
	@touch $@ .venv/course-installed

.venv/tests-installed: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing the course and its test tools into .venv."
	$(INSTALL) '.[test,site,exam,docs]'
	@touch $@ .venv/docs-installed .venv/exam-installed .venv/site-installed .venv/course-installed
