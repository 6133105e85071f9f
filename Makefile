PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/.product
	@mkdir -p build
	$(BIN)/shatterproof certify theorem6 m=8 l=8 -o build/theorem6.json

test: .venv/.test
	$(BIN)/pytest -n auto --dist loadfile

# mypy cannot follow an editable install's folder mapping, so it reads the source through a link.
lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@mkdir -p .venv/typed && ln -sfn ../.. .venv/typed/shatterproof
	cd .venv/typed && ../bin/mypy --config-file ../../pyproject.toml \
		$(foreach package,symbolic smt proofs learning cli,-p shatterproof.$(package))
	sed -n '/^```python/,/^```$$/{/^```/!p}' docs/api.md > .venv/typed/api_examples.py
	cd .venv/typed && ../bin/mypy --config-file ../../pyproject.toml api_examples.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
