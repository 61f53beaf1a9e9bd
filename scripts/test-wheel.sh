#!/usr/bin/env bash
# Tests every way of getting the Python package, with conda-forge's tools. It sees only what is committed.
# The libraries are compiled once: ccache serves pip's later builds.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_build_packages
need_packages ccache git

project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

need_conda_packages "$work/tools" python=3.12 numpy pip scikit-build-core pybind11 auditwheel patchelf
# Both copies of the source lie right under $work, and are built in a folder of the same name.
git clone --quiet "$project" checkout
export TMPDIR=$work CCACHE_BASEDIR=$work CMAKE_CXX_COMPILER_LAUNCHER=ccache
export SKBUILD_BUILD_DIR=build PIP_NO_INDEX=1 PIP_ROOT_USER_ACTION=ignore
pip=("$work/tools/bin/python" -m pip --quiet)

# expect_package FOLDER
expect_package() {
  PYTHONPATH=$1 tools/bin/python -c 'import dlx, sys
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
PATH=$work/tools/bin:$PATH auditwheel repair --wheel-dir repaired built/*.whl

for numpy in 1 2; do
  echo "== That wheel in a fresh environment, with NumPy $numpy"
  need_conda_packages "$work/numpy-$numpy" python=3.12 "numpy=$numpy" pip pandas scipy pytest
  python=$work/numpy-$numpy/bin/python
  "$python" -m pip --quiet install repaired/*.whl
  "$python" -c 'import dlx, re
assert re.search(r"/dlx_solver\.libs/libtbb", open("/proc/self/maps").read())'
  "$python" -m pytest -q checkout/tests/python/test_{forms,problem,processes,sudoku,variants}.py
done
