#!/usr/bin/env bash
# Checks all C++ with clang-format and clang-tidy, and the scripts with ShellCheck.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_packages clang-format clang-tidy shellcheck
configure_release

# Prints the files that match the given tests, outside build folders and hidden ones.
sources() { find . \( -path './build*' -o -path './.*' \) -prune -o \( "$@" \) -print0; }

shellcheck --external-sources .ci/run scripts/*.sh
sources -name '*.cpp' -o -name '*.hpp' | xargs -0 clang-format --dry-run --Werror
sources -name '*.cpp' | xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p build --quiet 2>&1 |
  sed '/^[0-9]* warnings\{0,1\} generated\.$/d'
