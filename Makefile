PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint vectors

# Only Sous writes to standard output, so `make run ARGS="recipe pie.jpg" > pie.md` gives a clean file.
run: .venv/.run
	@$(BIN)/sous $(ARGS)

test: .venv/.dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

vectors: .venv/.run
	$(BIN)/python -m graphs.ship_vectors google/siglip2-large-patch16-256 sentence-transformers/all-MiniLM-L6-v2

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Sous needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	@$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@$(BIN)/pip install -c constraints.txt -e . >&2
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@$(BIN)/pip install -c constraints.txt -e '.[dev]' >&2
	@touch $@ .venv/.run
