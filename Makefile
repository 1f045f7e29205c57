PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint benchmark clean

demo: $(VENV)/has-grader
	$(BIN)/grader batch examples/class -o build/demo
	@echo
	@# Exit status 1 only says that this student has lost points.
	$(BIN)/grader check "examples/class/Chen Yuwei" --audience student || [ $$? -eq 1 ]

test: $(VENV)/has-test
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

lint: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/has-grader
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/desk.py

clean:
	rm -rf $(VENV) build

# Debian's Python has no ensurepip until python3-venv is installed; any pip can stand in for it.
$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV) || { $(PYTHON) -m venv --clear --without-pip $(VENV) && \
		$(PYTHON) -m pip --python $(BIN)/python install --quiet pip; } || { rm -rf $(VENV); exit 1; }

$(VENV)/has-grader: pyproject.toml | $(VENV)/pyvenv.cfg
	$(PIP) --editable .
	touch $@

$(VENV)/has-%: pyproject.toml | $(VENV)/pyvenv.cfg
	$(PIP) --editable ".[$*]"
	touch $@
