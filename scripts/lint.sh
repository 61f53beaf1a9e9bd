#!/usr/bin/env bash
# Checks all C++ with clang-format and clang-tidy, the scripts with ShellCheck, and Python with ruff and mypy.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_packages clang-format clang-tidy shellcheck
include_python
configure_sanitized
need_conda_packages

# Prints the files that match the given tests, outside build folders and hidden ones.
sources() { find "$PWD" \( -path "$PWD/build*" -o -path "$PWD/.*" \) -prune -o \( "$@" \) -print; }
each() { xargs --delimiter='\n' "$@"; }

sources -name '*.sh' | each shellcheck --external-sources .ci/run
sources -name '*.cpp' -o -name '*.hpp' | each clang-format --dry-run --Werror
"$conda_prefix/bin/ruff" check --no-cache
"$conda_prefix/bin/ruff" format --no-cache --check
"$conda_prefix/bin/mypy" --cache-dir build-sanitized/mypy

# Most of clang-tidy's time goes on system headers, so it reads each target as the one unit that the
# sanitized build makes of it, and then whichever sources are in no such unit.
units=$(sed -n 's/^ *"file": "\(.*\/Unity\/.*\)".*/\1/p' build-sanitized/compile_commands.json)
in_units=$(each sed -n 's/^#include "\(.*\)"/\1/p' <<<"$units")
{ echo "$units" && sources -name '*.cpp' | grep -vxF "$in_units"; } |
  each -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p build-sanitized --quiet 2>&1 |
  sed '/^[0-9]* warnings\{0,1\} generated\.$/d'
