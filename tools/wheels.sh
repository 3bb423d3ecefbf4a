#!/usr/bin/env bash
# Build a wheel into dist/, on x86-64 Linux. docs/developer/platforms.md says what each target needs.
#   tools/wheels.sh linux | macos | windows [PYTEST ARGUMENTS]
set -euo pipefail
cd "$(dirname "$0")/.."
work=${WORDLESIM_WHEEL_WORK:-$PWD/build/wheels}
python=$work/venv/bin/python
version=$(python3 -c 'import sysconfig; print(sysconfig.get_python_version())')

install() { "$python" -m pip install --quiet "$@"; }

# conda-forge's Python for another system, for its headers and library.
foreign_python() {
  test -d "$work/$1" || micromamba create --quiet --yes --prefix "$work/$1" --platform "$1" \
    --channel conda-forge "python=$version"
}

# The wheel is built from an sdist in a scratch folder, so it cannot pick up the checkout's modules.
build_wheel() {
  WORDLESIM_STABLE_ABI=1 "$python" -m build --no-isolation --outdir "$work/out" . >"$work/log" 2>&1 ||
    { cat "$work/log" && exit 1; }
}

linux() {
  install auditwheel patchelf
  # Python's own link command may carry the path of its library.
  LDSHARED="cc -shared -s" build_wheel
  PATH=$work/venv/bin:$PATH auditwheel repair --wheel-dir dist "$work"/out/*.whl
}

macos() {
  install ziglang
  for target in "x86_64 x86_64 osx-64" "arm64 aarch64 osx-arm64"; do
    read -r machine cpu subdir <<<"$target"
    foreign_python "$subdir"
    compiler="$python -m ziglang cc -target $cpu-macos.11.0"
    CC=$compiler CFLAGS="-DNDEBUG -I$work/$subdir/include/python$version" \
      LDSHARED="$compiler -shared -s -undefined dynamic_lookup" \
      _PYTHON_HOST_PLATFORM=macosx-11.0-$machine build_wheel
  done
  cp "$work"/out/*.whl dist
}

windows() {
  foreign_python win-64
  home=$work/win-64
  CC=x86_64-w64-mingw32-gcc CFLAGS="-DNDEBUG -I$home/include" \
    LDSHARED="x86_64-w64-mingw32-gcc -shared -s $home/python3.dll" \
    _PYTHON_HOST_PLATFORM=win-amd64 build_wheel
  cp "$work"/out/*.whl dist

  # This pip reads a dependency's conditions for Linux, so it is told of colorama. NumPy 2 calls
  # a function of the C runtime that Wine 8 lacks.
  install --target "$home/Lib/site-packages" --upgrade --platform win_amd64 --only-binary :all: \
    "$(echo "$work"/out/*.whl)[plot,web,gym]" "numpy<2" colorama hypothesis pytest
  WINEPREFIX=$work/wine WINEDEBUG=-all wine "$home/python.exe" -m pytest "$@" </dev/null 2>&1 | cat
}

[[ ${1:-} =~ ^(linux|macos|windows)$ ]] || { echo "name linux, macos or windows" >&2 && exit 2; }
test -x "$python" || python3 -m venv "$work/venv"
install build "setuptools>=77.0.3" "Cython>=3.2"
rm -rf "$work/out"
mkdir -p dist
"$@"
