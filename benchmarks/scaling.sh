# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# More threads, and more input.

# Two processes each solve half of the file. Two threads can hardly do better than that.
two_processes() {
  dlx solve -q -j1 "$work/halfaa" >"$1" &
  dlx solve -q -j1 "$work/halfab" >"$1.rest"
  wait
}

has_solutions_in_halves() {
  [[ ! -e $work/out.rest ]] || { cat "$work/out.rest" >>"$work/out" && rm "$work/out.rest"; }
  has_solutions
}

# Writing is the only serial stage that matters. The time to copy the finished output is a slight overestimate of it.
threads_row() {
  local input
  input=$(equivalents "$project/datasets/$1.txt" "$2")
  expect_solutions "$input"
  split -n l/2 "$input" "$work/half"
  rm -f "$work/out.rest"
  time_commands "$((2 * runs))" has_solutions_in_halves "$input" 'dlx solve -q -j'{1,2}' "$1" >"$2"' \
    'two_processes "$2"' 'dd if="$expected" of="$2" bs=328K'
  row "$2 $1" "$(figure "${best[0]} / 1e6")" "$(figure "${best[1]} / 1e6")" "$(figure "${best[2]} / 1e6")" \
    "$(figure "100 * ${best[2]} / ${best[1]}")%" "$(figure "100 * ${best[3]} / ${best[0]}")%" \
    "$((best[0] / best[3]))"
}

size_row() {
  local copies=$1 input
  input=$(equivalents "$project/datasets/easy.txt" 1000000)
  # shellcheck disable=SC2317
  has_every_line() { (($(cat "$work/out") == copies * 1000000)); }
  time_commands "$runs" has_every_line "$input" \
    "for _ in {1..$copies}; do cat \"\$1\"; done | env time -f %M -o $work/peak dlx solve -q -j2 | wc -l >\"\$2\""
  row "$copies million" "$(figure "${best[0]} / 1e6")" "$(figure "$(cat "$work/peak") / 1024")"
}

measure_scaling() {
  table "Seconds to solve a file to standard output" Puzzles "One thread" "Two threads" "Two processes" \
    "Thread efficiency" "Serial share" "Cores kept busy"
  threads_row easy 1000000
  threads_row minimal 400000
  threads_row hard 12000
  table "Easy puzzles from a pipe to a pipe, on two threads" Puzzles Seconds "Peak megabytes"
  size_row 1
  size_row 10
}
