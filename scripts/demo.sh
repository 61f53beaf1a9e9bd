#!/usr/bin/env bash
# Builds the command, solves and typo-checks files from datasets/, then makes and solves a million puzzles.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/build.sh

PATH=$PWD/build/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ln -s "$PWD/datasets" "$work"
cd "$work"

# Prints a title and a command line, and runs it.
show() {
  printf '\n# %s\n$ %s\n' "$1" "$2"
  eval "$2"
}

show 'Solve a puzzle' 'head -n 1 datasets/hard.txt | dlx solve --format grid --quiet'
show 'Solve a file, and prove each solution unique' 'dlx solve datasets/hard.txt -o solved.txt && head -n 3 solved.txt'
# Exit code 1 says that typos were found. The messages would repeat the results.
show 'Find typos' 'dlx typo datasets/typos.txt -o found.txt 2>log || [ $? = 1 ]; tail -n 1 log; head -n 4 found.txt'
show 'Make a million minimal puzzles' 'dlx generate -n 1000000 -o million.txt'
show 'Solve them' 'dlx solve million.txt -o solved.txt'
