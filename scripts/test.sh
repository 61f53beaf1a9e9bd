#!/usr/bin/env bash
# Builds everything and runs every test. Arguments go to ctest, as in `scripts/test.sh -R cover`.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_test_packages
need_packages python3-pytest python3-pandas python3-scipy python3-dask python3-distributed
include_python
configure_release
cmake --build --preset release
run_tests build "$@"
