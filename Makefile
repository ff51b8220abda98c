PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt
EVERY_CORE := --numprocesses auto --maxprocesses 8 --dist worksteal
# The tests start many processes, and each would compile the whole source again.
unexport PYTHONDONTWRITEBYTECODE
INPUTS := pyproject.toml constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po locale/games/*/LC_MESSAGES/*.po)

.PHONY: demo dev run test test-all test-postgres test-install bench chaos lint messages

demo: .venv/.run
	$(BIN)/whistlebook serve --demo --host $(HOST) --port $(PORT)

dev: .venv/.run
	$(BIN)/whistlebook runserver --demo $(HOST):$(PORT)

run: .venv/.run
	$(BIN)/whistlebook serve --host $(HOST) --port $(PORT)

test: .venv/.test
	$(BIN)/pytest $(EVERY_CORE) -m 'not (browser or sweep or server)' $(ARGS)

test-all: .venv/.test
	$(BIN)/pytest $(EVERY_CORE) $(ARGS)

test-postgres: .venv/.test
	$(BIN)/python -m tests.support.on_postgres $(EVERY_CORE) -m database $(ARGS)

test-install: .venv/.test
	$(BIN)/pytest $(EVERY_CORE) tests/install/[a-z]*.py $(ARGS)

bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ONLY)

chaos: .venv/.chaos
	$(BIN)/python -m chaos $(ARGS)

lint: export WHISTLEBOOK_DATA := $(CURDIR)/.venv/data
lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint
	$(BIN)/lint-imports
	$(BIN)/whistlebook makemigrations --check --dry-run

messages: export WHISTLEBOOK_DATA := $(CURDIR)/.venv/data
messages: .venv/.run
	$(BIN)/whistlebook makemessages --locale fr --ignore tests --no-location --no-obsolete --no-wrap

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: $(INPUTS) | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/.test: $(INPUTS) | $(BIN)/python
	$(PIP) --editable '.[test]'
	touch $@ .venv/.run

.venv/.bench: $(INPUTS) | $(BIN)/python
	$(PIP) --editable '.[bench]'
	touch $@ .venv/.run

.venv/.chaos: $(INPUTS) | $(BIN)/python
	$(PIP) --editable '.[chaos]'
	touch $@ .venv/.run

.venv/.lint: $(INPUTS) | $(BIN)/python
	$(PIP) --editable '.[test,lint]'
	touch $@ .venv/.test .venv/.chaos .venv/.run
