#!/usr/bin/env bash
# Builds with Clang under AddressSanitizer and UndefinedBehaviorSanitizer, and runs the tests.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_test_packages
configure_sanitized
cmake --build --preset sanitized --target tests/all dlx/examples/all

# Recording a stack for each allocation takes much of the time. To see whole stacks, set ASAN_OPTIONS to nothing.
export ASAN_OPTIONS=${ASAN_OPTIONS-malloc_context_size=2:quarantine_size_mb=16}
run_tests build-sanitized --label-exclude 'docs|python' "$@"
