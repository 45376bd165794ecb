PYTHON ?= python3
UV_VERSION := 0.13.15
UV := .tools/bin/uv
BIN := .venv/bin
COMPILE := $(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

export CDK_DISABLE_CLI_TELEMETRY := true
export CDK_DISABLE_VERSION_CHECK := true

# `make run` needs only esbuild, and must not replace a full install with that.
ESBUILD := $(or $(wildcard node_modules/.installed),node_modules/.esbuild)

.PHONY: run bundles install test lint check bench openapi lessons lock

# Without Node, the server sends the web client's source as it is.
run: .venv/.app $(if $(shell command -v npm),bundles)  ## Start the local server; pass flags as ARGS="--port 9000"
	$(BIN)/minesweeper serve $(ARGS)

bundles: .venv/.app $(ESBUILD)  ## Build the web client into apps/minesweeper_app/dist
	$(BIN)/python -m infra.web.bundle

install: .venv/.dev node_modules/.installed  ## Install all that tests and `cdk deploy` need

test: install  ## Run the tests; pass pytest flags as ARGS="-k chord"
	npm test --silent
	$(BIN)/python -m tests.support.web.browser
	$(BIN)/pytest -n 3 --dist loadgroup $(ARGS)

lint: install  ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

check: lint test  ## All that CI runs

bench: install  ## Measure each speed target beside its baseline
	$(BIN)/python -m benchmarks $(ARGS)

openapi: .venv/.app  ## Rewrite docs/openapi.json and docs/asyncapi.json from the route table
	$(BIN)/python -m minesweeper.api.reference docs

lessons: .venv/.app  ## Play the lessons with the engine, and rewrite js/learn/course.js
	$(BIN)/python -m minesweeper_app.lessons.recording

lock: $(UV)  ## Resolve requirements/ again; ARGS=--upgrade takes newer versions
	$(COMPILE) $(ARGS) pyproject.toml --group infra --group dev -o requirements/dev.txt
	$(COMPILE) pyproject.toml -c requirements/dev.txt -o requirements/app.txt
	$(COMPILE) --group layer -c requirements/dev.txt -o requirements/layer.txt
	$(COMPILE:3.11=3.13) $(ARGS) --group ministack -o requirements/ministack.txt
	$(COMPILE:3.11=3.13) $(ARGS) --group generator -o requirements/generator.txt

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv==$(UV_VERSION)

$(BIN)/python: | $(UV)
	$(UV) venv --quiet --python $(PYTHON) .venv

# Bytecode shortens the server's first start. For CDK, most of it would never be used.
.venv/.app .venv/.dev: .venv/.%: requirements/%.txt pyproject.toml | $(BIN)/python
	$(UV) pip install --quiet $(if $(filter app,$*),--compile-bytecode) --python $(BIN)/python -r $< -e .
	touch $@

node_modules/.installed: package.json package-lock.json
	npm ci --silent
	touch $@

node_modules/.esbuild: package.json package-lock.json
	npm ci --silent --omit=dev
	touch $@
