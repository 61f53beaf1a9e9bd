#!/usr/bin/env bash
# Builds everything and runs every test. Arguments go to ctest, as in `scripts/test.sh -R cover`.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_packages bc parallel
configure_release
cmake --build --preset release
ctest --preset release --parallel "$(getconf _NPROCESSORS_ONLN)" --no-tests=error "$@"
