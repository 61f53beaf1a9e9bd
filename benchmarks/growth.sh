# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# How the time of `dlx cover` grows with the size of an easy problem.

# large_problem KIND OPTIONS
large_problem() {
  awk -v kind="$1" -v options="$2" '
    function items(  i) { for (i = 0; i < options / 2; ++i) printf "i%d ", i }
    BEGIN {
      if (kind == "shared-colour") {
        items(); print "| x"
        for (i = 0; i < options / 2; ++i) printf "i%d x:a\ni%d x:b\n", i, i
      } else if (kind == "one-item") {
        print "a"
        for (i = 0; i < options; ++i) printf "a |%d\n", i * 7919 % 1000003
      } else if (kind == "independent") {
        items(); print ""
        for (i = 0; i < options / 2; ++i) printf "i%d |1\ni%d |2\n", i, i
      } else {
        print "a b"
        for (i = 0; i < options / 2; ++i) print "a |3\nb |4"
      }
    }'
}

# Prints the number of solutions, or its last nine digits if it is too large for awk.
expected_count() {
  case $kind in
    shared-colour) echo 2 ;;
    one-item) echo "$options" ;;
    independent) awk -v n=$((options / 2)) 'BEGIN { for (x = 1; n-- > 0;) x = 2 * x % 1e9; printf "%09d\n", x }' ;;
    two-items) echo $((options * options / 4)) ;;
  esac
}

has_large_answer() {
  local lines=$((options / 2))
  [[ $kind != one-item ]] || lines=1
  [[ $kind != two-items ]] || lines=2
  if [[ $flag == --count ]]; then grep -q "$(expected_count)\$" "$work/out"; else (($(wc -l <"$work/out") == lines)); fi
}

# best_cpu_time COMMAND: leaves the best CPU time of several runs on $work/large.dlx in $seconds.
best_cpu_time() {
  local run times=() TIMEFORMAT='%3U + %3S'
  for ((run = 0; run < cover_runs; ++run)); do
    { time run_once "$1" "$work/large.dlx"; } 2>"$work/time"
    has_large_answer || fail "'$1' gave a wrong answer for $kind"
    times+=("$(figure "$(<"$work/time")")")
  done
  seconds=$(least "${times[@]}")
}

# growth_row KIND FLAG PROBLEM TASK: the last two are the row's labels.
growth_row() {
  local kind=$1 flag=$2 options seconds first second cells=()
  for options in 10000 100000 1000000; do
    large_problem "$kind" "$options" >"$work/large.dlx"
    best_cpu_time "dlx cover -q $flag"' "$1" >"$2"'
    cells+=("$seconds")
  done
  first="${cells[1]} / ${cells[0]}" second="${cells[2]} / ${cells[1]}"
  row "$3" "$4" "${cells[@]}" "$(figure "($first > $second ? $first : $second)")x"
}

# growth_rows KIND LABEL
growth_rows() {
  growth_row "$1" "" "$2" first
  growth_row "$1" --count "" count
  growth_row "$1" --cheapest=1 "" cheapest
}

measure_growth() {
  table "CPU seconds for an easy problem, by its number of options" Problem Task 10,000 100,000 1,000,000 "Worst growth"
  growth_rows shared-colour "Items that share one colour"
  growth_rows one-item "One item"
  growth_rows independent "Independent items, two options each"
  growth_rows two-items "Two independent items"
}
