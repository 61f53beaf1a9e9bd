#!/usr/bin/env bash
# Measures every figure in docs/performance.md, and prints them as Markdown tables.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: benchmarks/run.sh [OPTION...] [sudoku|engines|houses|variants|cover|cheapest|growth|difficulty|jobs|slips|data|files|scaling|python|chart]...

Runs the named parts, or all of them. Commands take turns, their answers are checked,
and the best time of each counts. Run nothing else meanwhile.

  --runs N                    How often each command is timed (default: 5; for long jobs, 3)
  --collection FILE           Also time these puzzles, which must have one solution each
  --sudoku-peer NAME=COMMAND  Also time this solver. It reads the file "$1", with 81 cells
                              a line, and writes the file "$2", each line ending in a solution
  --variant-set FILE          Also time these puzzles, one a line in the notation of variants
  --variant-peer NAME=COMMAND Also time this solver. It reads such a file "$1", and writes the
                              file "$2", each line a count of solutions up to 2
  --cover-peer NAME=COMMAND   Also time this counter. It reads the problem "$1" and prints
                              the count, among any other words, to either stream
  --cheapest-peer NAME=COMMAND
                              Also time this optimiser. It reads the MPS file "$1" and prints
                              the least cost, or "infeasible", likewise
  --model FILE=COST           Also time this MPS file, which has this least cost
  --rating-peer NAME=COMMAND  Also time and compare this rater. It reads the file "$1", and
                              writes the file "$2", each line starting with a rating
  --rated FILE                Also compare on these lines: a puzzle, a space, and its rating
                              by Sudoku Explainer
TEXT
}

runs=5 cover_runs=3
collections=() sudoku_peers=() cover_peers=() cheapest_peers=() models=() rating_peers=() rated_sets=() parts=()
variant_sets=() variant_peers=()
while (($# > 0)); do
  case $1 in
    --runs) runs=$2 cover_runs=$2 && shift ;;
    --collection) collections+=("$2") && shift ;;
    --sudoku-peer) sudoku_peers+=("$2") && shift ;;
    --variant-set) variant_sets+=("$2") && shift ;;
    --variant-peer) variant_peers+=("$2") && shift ;;
    --cover-peer) cover_peers+=("$2") && shift ;;
    --cheapest-peer) cheapest_peers+=("$2") && shift ;;
    --model) models+=("$2") && shift ;;
    --rating-peer) rating_peers+=("$2") && shift ;;
    --rated) rated_sets+=("$2") && shift ;;
    sudoku | engines | houses | variants | cover | cheapest | growth | difficulty | jobs | slips | data | files | scaling | python | chart) parts+=("$1") ;;
    --help | -h) usage && exit ;;
    *) usage >&2 && exit 2 ;;
  esac
  shift
done
((${#parts[@]} > 0)) || parts=(sudoku engines houses variants cover cheapest growth difficulty jobs slips data files scaling python chart)

project=$(cd "$(dirname "$0")/.." && pwd)
source "$project/scripts/packages.sh"
need_packages time
"$project/scripts/build.sh"
export PATH=$project/build/bin:$PATH LC_ALL=C

# In memory where the system allows, so that no figure measures a disk.
work=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
trap 'rm -rf "$work"' EXIT

source "$project/benchmarks/race.sh"
source "$project/benchmarks/puzzles.sh"
source "$project/benchmarks/variants.sh"
source "$project/benchmarks/cover.sh"
source "$project/benchmarks/cheapest.sh"
source "$project/benchmarks/growth.sh"
source "$project/benchmarks/difficulty.sh"
source "$project/benchmarks/jobs.sh"
source "$project/benchmarks/slips.sh"
source "$project/benchmarks/data_sets.sh"
source "$project/benchmarks/python.sh"
source "$project/benchmarks/scaling.sh"

compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$project/build/CMakeCache.txt")
echo "- Processor: $(lscpu | sed -n 's/^Model name: *//p'), $(nproc) cores"
echo "- Compiler: $("$compiler" --version | sed -n 1p)"
echo "- $(dlx --version | sed -n 2p)"
for part in "${parts[@]}"; do "measure_$part"; done
