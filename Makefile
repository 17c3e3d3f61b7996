# `make demo` and `make test` do their own set-up, in .venv, on a machine that has only Python 3.11 or later.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

# An editable install compiles nothing, and where Python may not write bytecode each start would pay for that.
COMPILE := $(BIN)/python -m compileall -q puzzlelens solver vision

.PHONY: demo quick test check samples weights

demo: $(VENV)/.product
	@$(COMPILE)
	$(BIN)/puzzlelens solve samples/calcudoku.jpg --overlay build/answer.png --force

quick: $(VENV)/.dev
	@$(COMPILE)
	$(BIN)/pytest -n auto --dist worksteal -m "not slow" $(PYTEST_ARGS)

test: $(VENV)/.dev
	@$(COMPILE)
	$(BIN)/pytest -n auto --dist worksteal $(PYTEST_ARGS)

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 ci

samples: $(VENV)/.dev
	PYTHONPATH=vision $(BIN)/python -m training.samples
	$(BIN)/python docs/gallery.py

weights: $(VENV)/.train $(addprefix build/training/first/,cells.onnx marks.onnx totals.onnx edges.onnx closeups.onnx margins.onnx)
	@# The two settings keep glibc from handing each batch's memory back to the system.
	MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=4000000000 PYTHONPATH=vision $(BIN)/python -m training $(TRAINING_ARGS)

# The networks that training starts from, and the commits that hold them.
build/training/first/%.onnx: COMMIT = 2118519
build/training/first/cells.onnx: COMMIT = 7603cfd
build/training/first/margins.onnx: COMMIT = 40178b0
build/training/first/marks.onnx: COMMIT = 3547bd3
build/training/first/totals.onnx: COMMIT = 409e0e7
build/training/first/%.onnx:
	mkdir -p $(@D)
	git show $(COMMIT):vision/puzzlelens_vision/weights/$*.onnx > $@.part && mv $@.part $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(INSTALL) .
	touch $@

$(VENV)/.dev $(VENV)/.train: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[$*]'
	touch $@
