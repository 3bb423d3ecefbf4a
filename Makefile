# Each target sets up the virtual environment that it needs. ARGS goes to its command.
PYTHON ?= python3
CYTHON := $(shell find src -name '*.pyx' -o -name '*.pxd')
PARALLEL := -n auto --dist worksteal
COMPILED := setup.py $(CYTHON) $(shell find src -name '*.[ch]')

# One line of progress, which a terminal rewrites. The command's output shows only if it fails.
quietly = mkdir -p build; test -t 2 && printf '%s...\r' '$1' >&2 || echo '$1...' >&2; \
	$2 >build/log 2>&1 || { cat build/log >&2; exit 1; }; test ! -t 2 || printf '\033[K' >&2

.PHONY: build study docs test benchmark lint checked sanitize lowest neon clean

build: .venv-dev/built

study: .venv/built
	@.venv/bin/wordlesim study $(ARGS)

# The manual, in build/docs. It is built afresh, since Sphinx warns only of the pages that it reads.
docs: build
	rm -rf build/docs docs/reference/generated
	.venv-dev/bin/sphinx-build --quiet --fail-on-warning docs build/docs $(ARGS)

test: build
	.venv-dev/bin/pytest $(PARALLEL) $(ARGS)

benchmark: build
	.venv-dev/bin/pytest --benchmark $(ARGS)

# cython-lint runs pycodestyle from the PATH.
lint: export PATH := $(CURDIR)/.venv-dev/bin:$(PATH)
lint: .venv-dev/installed
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/cython-lint $(CYTHON)
	.venv-dev/bin/mypy

# The checked build is a copy, so that it never replaces the modules in src/.
checked sanitize: export WORDLESIM_CHECKED = 1
checked: .venv-dev/installed
	.venv-dev/bin/python setup.py --quiet build --build-lib build/checked/lib

# Python itself is not instrumented, so the runtimes are preloaded. They slow it greatly, so a test
# runs here only if it opts in, by the marker `sanitize` or the fixture `tier`.
sanitize: checked
	PYTHONPATH=$(CURDIR)/build/checked/lib \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so.6)" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=0 \
	.venv-dev/bin/pytest --capture=sys $(PARALLEL) -m sanitize $(ARGS)

# The tests as cibuildwheel runs them, on a wheel and from another folder, but with all that builds
# or runs the package at the lowest version that pyproject.toml allows.
lowest: .venv-dev/installed
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/pip install --quiet build hypothesis pytest pytest-xdist \
		$$(.venv-dev/bin/python tools/lowest_versions.py)
	WORDLESIM_STABLE_ABI=1 .venv-lowest/bin/python -m build --no-isolation --outdir .venv-lowest . \
		>.venv-lowest/log 2>&1 || { cat .venv-lowest/log; exit 1; }
	.venv-lowest/bin/pip install --quiet --no-deps .venv-lowest/*.whl
	cd .venv-lowest && bin/pytest $(CURDIR)/tests $(PARALLEL) $(ARGS)

# Needs Debian's gcc-aarch64-linux-gnu and qemu-user.
neon:
	mkdir -p build
	aarch64-linux-gnu-gcc -O3 -Wall -Wno-unused-function -static -Isrc/wordlesim/_native/vector tools/check_kernels.c \
		src/wordlesim/_native/vector/portable.c -o build/check-neon
	qemu-aarch64 build/check-neon

.venv/installed: EXTRA = plot
.venv-dev/installed: EXTRA = dev
.venv/installed .venv-dev/installed: pyproject.toml
	@test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D)
	@$(call quietly,Installing into $(@D),WORDLESIM_UNBUILT=1 $(@D)/bin/pip install --upgrade \
		setuptools Cython --editable ".[$(EXTRA)]")
	@touch $@

# Only the modules whose sources have changed are compiled again.
.venv/built .venv-dev/built: %/built: %/installed $(COMPILED)
	@$(if $(filter setup.py,$?),rm -rf build/cython)
	@$(call quietly,Compiling the core,$*/bin/python setup.py build_ext --inplace)
	@touch $@

clean:
	rm -rf .venv .venv-* build dist src/*.egg-info
	find src -name '*.so' -delete
