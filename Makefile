# Each target sets up the virtual environment that it needs. ARGS goes to its command.
PYTHON ?= python3
COMPILED := pyproject.toml setup.py $(shell find src -name '*.pyx' -o -name '*.px[di]') \
	$(wildcard src/wordlesim/_vector/*)

.PHONY: study test benchmark lint sanitize neon clean

study: .venv/installed
	@.venv/bin/wordlesim study $(ARGS)

test: .venv-dev/installed
	.venv-dev/bin/pytest $(ARGS)

benchmark: .venv-dev/installed
	.venv-dev/bin/pytest --benchmark $(ARGS)

# cython-lint runs pycodestyle from the PATH.
lint: export PATH := $(CURDIR)/.venv-dev/bin:$(PATH)
lint: .venv-dev/installed
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/cython-lint $(filter %.pyx %.pxd %.pxi,$(COMPILED))
	.venv-dev/bin/mypy

# The checked build is a copy, so that it never replaces the modules in src/. Python itself is not
# instrumented, so the runtimes are preloaded; Chromium cannot start under them.
sanitize: export WORDLESIM_CHECKED = 1
sanitize:
	test -x .venv-checked/bin/pip || $(PYTHON) -m venv .venv-checked
	.venv-checked/bin/pip install --quiet ".[dev]"
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so.6)" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 PYTHONMALLOC=malloc \
	.venv-checked/bin/pytest --capture=sys --ignore tests/web/test_browser.py $(ARGS)

# Needs Debian's gcc-aarch64-linux-gnu and qemu-user.
neon:
	mkdir -p build
	aarch64-linux-gnu-gcc -O3 -Wall -static -Isrc/wordlesim/_vector tools/check_kernels.c \
		src/wordlesim/_vector/portable.c -o build/check-neon
	qemu-aarch64 build/check-neon

.venv/installed: EXTRA = plot
.venv-dev/installed: EXTRA = dev
.venv/installed .venv-dev/installed: $(COMPILED)
	test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --editable ".[$(EXTRA)]"
	touch $@

clean:
	rm -rf .venv .venv-* build dist src/*.egg-info
	find src -name '*.so' -delete
