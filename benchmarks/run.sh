#!/usr/bin/env bash
# Measures the figures in docs/performance.md and benchmarks/README.md, and prints them as Markdown tables.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: benchmarks/run.sh [OPTION...] [PART...]

Runs the named parts of the benchmarks, or all of them. The programs take turns, their
answers are checked, and the best time of each is printed. Run nothing else meanwhile.

Parts (benchmarks/README.md describes them):
  sudoku engines sizes houses variants cover structure first cheapest tilings growth
  difficulty jobs slips data files scaling python chart

Options:
  --runs N                    How often each command is timed (default: 5; for long jobs, 3)
  --collection FILE           Also time these puzzles, which must have one solution each
  --sudoku-peer NAME=COMMAND  Also time this solver. It reads the file "$1", which has 81 cells
                              on each line, and writes "$2", where each line ends in a solution
  --variant-set FILE          Also time these variant puzzles, one on each line
  --variant-peer NAME=COMMAND Also time this solver. It reads such a file "$1", and writes
                              "$2", where each line is a count of solutions: 0, 1 or 2
  --cover-peer NAME=COMMAND   Also time this exact-cover solver. It reads the problem "$1", and
                              prints the count anywhere on standard output or standard error
  --sat-peer NAME=COMMAND     Also time this SAT solver. It reads the CNF file "$1", and prints
                              "satisfiable" or "unsatisfiable" in the same way
  --cheapest-peer NAME=COMMAND
                              Also time this optimiser. It reads the MPS file "$1", and prints
                              the lowest cost or "infeasible" in the same way
  --model FILE=COST           Also time this MPS file, whose lowest cost is COST
  --rating-peer NAME=COMMAND  Also time and compare this rater. It reads the file "$1", and
                              writes "$2", where each line starts with a rating
  --rated FILE                Also compare ratings on this file. Each line has a puzzle, a
                              space, and Sudoku Explainer's rating of it
TEXT
}

runs=5 cover_runs=3
collections=() sudoku_peers=() cover_peers=() cheapest_peers=() models=() rating_peers=() rated_sets=() parts=()
variant_sets=() variant_peers=() sat_peers=()
while (($# > 0)); do
  case $1 in
    --runs) runs=$2 cover_runs=$2 && shift ;;
    --collection) collections+=("$2") && shift ;;
    --sudoku-peer) sudoku_peers+=("$2") && shift ;;
    --variant-set) variant_sets+=("$2") && shift ;;
    --variant-peer) variant_peers+=("$2") && shift ;;
    --cover-peer) cover_peers+=("$2") && shift ;;
    --sat-peer) sat_peers+=("$2") && shift ;;
    --cheapest-peer) cheapest_peers+=("$2") && shift ;;
    --model) models+=("$2") && shift ;;
    --rating-peer) rating_peers+=("$2") && shift ;;
    --rated) rated_sets+=("$2") && shift ;;
    sudoku | engines | sizes | houses | variants | cover | structure | first | cheapest | tilings | growth | difficulty | jobs | slips | data | files | scaling | python | chart) parts+=("$1") ;;
    --help | -h) usage && exit ;;
    *) usage >&2 && exit 2 ;;
  esac
  shift
done
((${#parts[@]} > 0)) || parts=(sudoku engines sizes houses variants cover structure first cheapest tilings growth difficulty jobs slips data files scaling python chart)

project=$(cd "$(dirname "$0")/.." && pwd)
source "$project/scripts/packages.sh"
need_packages time
"$project/scripts/build.sh"
export PATH=$project/build/bin:$PATH LC_ALL=C

# Files are kept in memory where the system allows, so that no disk is timed.
work=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
trap 'rm -rf "$work"' EXIT

source "$project/benchmarks/timing.sh"
source "$project/benchmarks/puzzles.sh"
source "$project/benchmarks/variants.sh"
source "$project/benchmarks/cover.sh"
source "$project/benchmarks/cheapest.sh"
source "$project/benchmarks/first.sh"
source "$project/benchmarks/tilings.sh"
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
