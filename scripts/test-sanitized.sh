#!/usr/bin/env bash
# Builds with Clang under AddressSanitizer and UndefinedBehaviorSanitizer, and runs the tests.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_test_packages
configure_sanitized
cmake --build --preset sanitized
ctest --preset sanitized --parallel "$(getconf _NPROCESSORS_ONLN)" --no-tests=error "$@"
