#!/usr/bin/env bash
# Builds the command, then solves and typo-checks files from datasets/.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/build.sh

show() {
  printf '\n$ dlx %s\n' "$*"
  build/bin/dlx "$@"
}

show solve datasets/minimal.txt
# Exit code 1 says that typos were found.
show typo --format line datasets/typos.txt || (($? == 1))
