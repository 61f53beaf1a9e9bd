# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Boards and pieces.

has_expected_tiling() { [[ $(tr -cd '[:alnum:]' <"$work/out") =~ ^$expected$ ]]; }

# tiling_row NAME PATTERN COMMAND: the letters and digits of the output must match the pattern.
tiling_row() {
  local expected=$2
  time_commands "$cover_runs" has_expected_tiling "$project/datasets" "$3 >\"\$2\""
  row "$1" "$(figure "${best[0]} / 1e6")"
}

measure_tilings() {
  local classes='--count --up-to-symmetry --threads 1'
  build_python_package
  table "Seconds on one thread" Puzzle dlx
  tiling_row "The 2,339 pentomino tilings of 6x10" 2339 "dlx tile --board 6x10 --pieces pentominoes $classes"
  tiling_row "The 19,186 solutions of the Bedlam cube" 19186 "dlx tile \"\$1/bedlam.txt\" $classes"
  tiling_row "One packing of the 35 hexominoes" '.{210}' 'dlx tile "$1/hexominoes.txt"'
  PYTHONPATH=$project/build/python "$system_python" "$project/benchmarks/calendar_dates.py" "$cover_runs" "$project/datasets/calendar.txt"
}
