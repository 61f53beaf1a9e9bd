#!/usr/bin/env bash
# Tests every way of getting the Python package, with conda-forge's tools. It sees only what is committed.
# This Python has NumPy 2 and pyarrow; scripts/test.sh uses Debian's, which has NumPy 1 and no pyarrow.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_build_packages
need_packages git
need_conda_packages
use_compiler_cache

# Some tests also run the command.
include_python
configure_release
cmake --build build --target dlx_command

project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# pip's builds find each other's objects in the cache, and those of the release build, because each
# has the same flags and is made in a folder named build at the top of its source.
git clone --quiet "$project" checkout
export CXX=${CXX:-c++} # Otherwise pip asks for the compiler by another name.
export TMPDIR=$work CCACHE_BASEDIR=$work SKBUILD_BUILD_DIR=build
export CMAKE_ARGS=-DCMAKE_COMPILE_WARNING_AS_ERROR=${CI:-false} PIP_NO_INDEX=1 PIP_ROOT_USER_ACTION=ignore
python=$conda_prefix/bin/python
pip=("$python" -m pip --quiet)

# expect_package FOLDER
expect_package() {
  PYTHONPATH=$1 "$python" -c 'import dlx, sys
assert dlx.__file__.startswith(sys.argv[1])
assert dlx.Problem([[1], [2], [1, 2]]).count() == 2 and dlx.sudoku.count("." * 16).count == 288' "$1"
  test -e "$1/dlx/py.typed"
}

echo "== pip install ."
(cd checkout && "${pip[@]}" install --no-build-isolation --no-deps --target "$work/from-folder" .)
expect_package "$work/from-folder"

echo "== pip install git+file://..."
"${pip[@]}" install --no-build-isolation --no-deps --target "$work/from-git" "git+file://$project"
expect_package "$work/from-git"

echo "== A wheel that brings its libraries"
"${pip[@]}" wheel --no-build-isolation --no-deps --wheel-dir built ./checkout
PATH=$conda_prefix/bin:$PATH auditwheel repair --wheel-dir repaired built/*.whl
"${pip[@]}" install --no-deps --target "$work/from-wheel" repaired/*.whl
export PYTHONPATH=$work/from-wheel
"$python" -c 'import dlx, re
assert re.search(r"/dlx_solver\.libs/libtbb", open("/proc/self/maps").read())'
"$python" -m pytest -q checkout/tests/python/test_{formats,problem,processes,sudoku,variants}.py

# These run apart, since reading Parquet starts a pool of threads, and the tests above count threads and fork.
"$python" -c 'import pyarrow.parquet' # Without it, the tests of Parquet would be skipped.
PATH=$project/build/bin:$PATH "$python" -m pytest -q checkout/tests/python/test_{binary_files,data_set}.py
