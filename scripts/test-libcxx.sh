#!/usr/bin/env bash
# With Clang 19 and libc++, which is the standard library of macOS: compiles everything, and tests dlx::dlx and
# dlx::sudoku. Debian's Boost and {fmt} are built for libstdc++, so the command cannot be linked.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_build_packages
need_packages clang-19 libc++-19-dev libc++abi-19-dev
include_python
cmake --preset libcxx --log-level=ERROR "${cmake_options[@]}"
cmake --build --preset libcxx
run_tests build-libcxx "$@"
