"""Build the compiled modules.

WORDLESIM_CHECKED=1 adds bounds checks and sanitizers. WORDLESIM_UNBUILT=1 compiles nothing, so that
the Makefile can install the dependencies once, and then build only what has changed.
WORDLESIM_STABLE_ABI=1 builds a wheel for every Python from 3.11 but the free-threaded ones.
"""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("WORDLESIM_CHECKED") == "1"
UNBUILT = os.environ.get("WORDLESIM_UNBUILT") == "1"
FREE_THREADED = sysconfig.get_config_var("Py_GIL_DISABLED")
STABLE_ABI = os.environ.get("WORDLESIM_STABLE_ABI") == "1" and not FREE_THREADED
BUILD = "build/checked" if CHECKED else "build"
SOURCE = Path("src")
NATIVE = SOURCE / "wordlesim" / "_native"
VECTOR = NATIVE / "vector"
SHARED = "wordlesim._native._cython"  # Cython's own helpers, which each module would else repeat

SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
# Fused multiply-adds round differently, and a seed must give one result on every CPU.
FLAGS = ["-ffp-contract=off", "-Wno-unused-function"]
FLAGS += ["-O1", "-g1", *SANITIZERS] if CHECKED else ["-O3", "-g0"]
LINK_FLAGS = SANITIZERS
BUILD_OPTIONS = {"parallel": os.cpu_count()}
FOR_WINDOWS = sysconfig.get_platform().startswith("win")  # the target's, in a cross-build
if FOR_WINDOWS:
    # MSVC has no vector extensions, so Windows takes MinGW-w64's GCC. That cannot align the stack
    # for AVX, so the assembler must make its aligned moves unaligned.
    FLAGS += ["-DMS_WIN64", "-Wa,-muse-unaligned-vector-move"]
    LINK_FLAGS = ["-static"]
    if STABLE_ABI:  # or the modules' names would hold the version of the Python that built them
        os.environ["SETUPTOOLS_EXT_SUFFIX"] = ".pyd"
if os.name == "nt":
    BUILD_OPTIONS["compiler"] = "mingw32"


def extension(name: str, path: Path | None = None) -> Extension:
    is_core = name == "wordlesim._core"
    sources = [path, *sorted(VECTOR.glob("*.c"))] if is_core else [path] if path else []
    headers = [NATIVE / "platform.h", *sorted(VECTOR.glob("*.h" if is_core else "kernels.h"))]
    return Extension(
        name,
        [str(source) for source in sources],
        include_dirs=[str(NATIVE), str(VECTOR)],
        depends=[str(header) for header in headers],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else [],
        py_limited_api=STABLE_ABI and not FOR_WINDOWS,  # it only sets the file's suffix
        libraries=["python3"] if STABLE_ABI and os.name == "nt" else [],
        extra_compile_args=FLAGS,
        extra_link_args=LINK_FLAGS,
    )


def compiled_modules() -> list[Extension]:
    paths = sorted(SOURCE.rglob("*.pyx"), key=os.path.getsize, reverse=True)  # the slowest first
    names = [".".join(path.relative_to(SOURCE).with_suffix("").parts) for path in paths]
    return cythonize(
        [*map(extension, names, paths), extension(SHARED)],
        build_dir=f"{BUILD}/cython",
        include_path=[str(SOURCE)],
        shared_utility_qualified_name=SHARED,
        nthreads=os.cpu_count(),
        quiet=True,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "autotestdict": False,
            "show_performance_hints": not CHECKED,
            "freethreading_compatible": True,
        },
    )


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        ext_modules=[] if UNBUILT else compiled_modules(),
        options={
            "build": {"build_base": BUILD},
            "build_ext": BUILD_OPTIONS,
            "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
        },
    )
