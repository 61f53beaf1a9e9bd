# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# The other commands, and other kinds of input, on one thread.

# mistyped: changes one given of each line to another digit.
mistyped() { awk -f "$project/datasets/mistype.awk"; }

# without_first_clue: leaves a minimal puzzle with several solutions.
without_first_clue() { sed 's/[1-9]/./'; }

# job NAME COUNT INPUT ARGUMENTS CHECK: a row for `dlx ARGUMENTS`. CHECK is shell text that reads the
# output, and prints a line for each right answer.
job() {
  local count=$2 right_answers=$5
  # shellcheck disable=SC2317
  all_right() { (($(eval "$right_answers" <"$work/out" | wc -l) == count)); }
  race "$runs" all_right "$3" "dlx $4 -q -j1"' ${1:+"$1"} >"$2"'
  row "$1" "$count" "$(figure "${best[0]} / 1e6")" "$(figure "$count * 1e6 / ${best[0]}")"
}

measure_jobs() {
  local easy minimal solution='grep -Ex "[1-9]{81}"'
  easy=$(images "$project/datasets/easy.txt" 1000000)
  minimal=$(images "$project/datasets/minimal.txt" 100000)
  expect_solutions "$easy"
  paste -d, <(tr . 0 <"$easy") "$expected" | sed '1i quizzes,solutions' >"$work/table.csv"
  mistyped <"$expected" >"$work/grids"
  mistyped <"$minimal" >"$work/mistyped"
  without_first_clue <"$minimal" >"$work/loose"
  sed -n 1p "$project/datasets/hard.txt" >"$work/one"

  table "Whole commands on one thread" Job Records Seconds "Records a second"
  job "solve, easy lines" 1000000 "$easy" solve "$solution"
  job "solve, the same as \`quizzes,solutions\`" 1000000 "$work/table.csv" "solve --format line" "$solution"
  job "solve, several solutions each" 100000 "$work/loose" solve "grep ' multiple$'"
  job "solve, one hard puzzle" 1 "$work/one" solve "$solution"
  job "check, \`quizzes,solutions\`" 1000000 "$work/table.csv" "check --format line" "grep -x ok"
  job "typo, full grids with one typo" 1000000 "$work/grids" typo "grep ^typo"
  job "typo, mistyped minimal puzzles" 100000 "$work/mistyped" typo "grep -E '^(ok|typo|ambiguous|multiple)'"
  job "generate, minimal puzzles" 20000 "" "generate -n 20000" "dlx solve -q --engine dlx | $solution"
  job "canon, minimal puzzles" 100000 "$minimal" canon "paste - <(dlx augment -q $minimal | dlx canon -q) |
    awk '\$1 == \$2'"
}
