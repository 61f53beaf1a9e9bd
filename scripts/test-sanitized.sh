#!/usr/bin/env bash
# Builds with Clang under AddressSanitizer and UndefinedBehaviorSanitizer, and runs the tests.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_test_packages
configure_sanitized
cmake --build --preset sanitized
run_tests build-sanitized --label-exclude 'docs|python' "$@"
