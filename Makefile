# Each target sets up the virtual environment that it needs. ARGS goes to its command.
PYTHON ?= python3
COMPILED := pyproject.toml setup.py $(shell find src -name '*.pyx' -o -name '*.px[di]') \
	$(wildcard src/wordlesim/_vector/*)

.PHONY: study test benchmark lint clean

study: .venv/installed
	@.venv/bin/wordlesim study $(ARGS)

test: .venv-dev/installed
	.venv-dev/bin/pytest $(ARGS)

benchmark: .venv-dev/installed
	.venv-dev/bin/pytest --benchmark $(ARGS)

lint: .venv-dev/installed
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/cython-lint $(filter %.pyx %.pxd %.pxi,$(COMPILED))
	.venv-dev/bin/mypy

.venv/installed: EXTRA = plot
.venv-dev/installed: EXTRA = dev
.venv/installed .venv-dev/installed: $(COMPILED)
	test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --editable ".[$(EXTRA)]"
	touch $@

clean:
	rm -rf .venv .venv-* build dist src/*.egg-info
	find src -name '*.so' -delete
