PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)
DEMO := examples/range_of_compose.p
SHOW := grep -E 'SZS status|Processed clauses|Guided picks|Time in the sidecar'

DATA ?= data
RECIPE := $(BIN)/python -m recipes $(RECIPE_OPTIONS) '$(DATA)'

# $(call install,PACKAGES) installs those of Debian, if one is missing. Other systems need them already.
install = ! command -v dpkg > /dev/null || dpkg -s $(1) > /dev/null 2>&1 || \
  { $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq --no-install-recommends $(1); }

.PHONY: demo setup requirements test test-programs test-coq lint models coq hol-light clean

demo: setup
	@echo; echo "== Stock search: eprover --auto --soft-cpu-limit=5 $(DEMO)"
	@$(BIN)/eprover --guidance=off --auto --soft-cpu-limit=5 -s --print-statistics $(DEMO) | $(SHOW)
	@echo; echo "== Guided search: eprover --guidance --soft-cpu-limit=5 $(DEMO)"
	@$(BIN)/eprover --guidance --soft-cpu-limit=5 -s --print-statistics -p $(DEMO) > build/demo.out
	@$(SHOW) build/demo.out
	@echo; echo "The guided proof is in build/demo.out."

setup: $(INSTALLED)

requirements:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15))' || \
	  { echo "Lemmata needs Python 3.15 or newer. Name one with PYTHON=PROGRAM." >&2; exit 1; }
	@missing=$$($(PYTHON) -m e_patches.requirements); \
	if [ -n "$$missing" ]; then \
	  $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq ca-certificates $$missing; fi
	@[ -n "$$LEMMATA_E_SOURCE" ] || $(PYTHON) -m e_patches.source > /dev/null

$(INSTALLED): pyproject.toml $(wildcard e_patches/*.py e_patches/series/* e_patches/src/*/*) | requirements
	$(PYTHON) -m venv .venv
	@echo "Installing the libraries and building E, which takes a few minutes."
	$(BIN)/pip install --quiet --editable '.[dev,cluster]'
	$(BIN)/python -m lemmata.precompile
	touch $@

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Installing the libraries takes one core, so these programs are made beside it.
test-programs: requirements
	$(PYTHON) -m e_patches.build stock
	$(PYTHON) -m e_patches.build sanitized
	@$(call install,why3 chromium)

test:
	$(MAKE) --jobs=2 lint test-programs
	$(BIN)/pytest --numprocesses=auto --maxprocesses=8 --dist=loadfile

test-coq: setup coq
	$(BIN)/pytest tests/callers/coqhammer.py

# The shipped models, from the public problem sets in DATA: see docs/models.md.
models: setup coq hol-light
	$(RECIPE)

model-%: setup
	$(RECIPE) $*

model-general: coq
model-naming: hol-light

coq:
	@$(call install,coq libcoq-hammer)

hol-light:
	@$(call install,hol-light libnum-ocaml-dev)

clean:
	rm -rf .venv build sidecar/compiled
