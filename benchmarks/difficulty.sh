# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Rating, explaining, and generating puzzles of a given grade.

# agreement_row NAME COMMAND FILE: each line of FILE is a puzzle and Sudoku Explainer's rating of it.
agreement_row() {
  cut -d' ' -f1 "$3" >"$work/unrated.txt"
  run_once "$2" "$work/unrated.txt"
  cut -d' ' -f2 "$3" | paste -d' ' - "$work/out" | awk -v name="$1" -v set="$(basename "$3" .txt)" '
    { gap = $1 - $2; equal += gap == 0; near += gap * gap < 0.05 }
    $1 <= 4.4 { ++low; low_equal += gap == 0 }
    END { printf "| %s | %s | %d | %d of %d | %.1f%% | %.1f%% |\n", set, name, NR, low_equal, low, 100 * equal / NR, 100 * near / NR }'
}

has_a_rating_each() { (($(grep -cE '^(Rating: )?[0-9]+\.[0-9]' "$work/out") == count)); }

measure_agreement() {
  local set peer
  table "Agreement with Sudoku Explainer" Set Rater Puzzles \
    "Equal, among puzzles rated up to 4.4" Equal "Within 0.2"
  for set in "$project/tests/sudoku/rate/rated.txt" "${rated_sets[@]}"; do
    for peer in 'dlx=dlx rate -q "$1" >"$2"' "${rating_peers[@]}"; do
      agreement_row "${peer%%=*}" "${peer#*=}" "$set"
    done
  done
}

measure_rating_speed() {
  local count=5000 time cells=()
  dlx generate -q -n "$count" --seed 1 -o "$work/to-rate.txt"
  table "Microseconds for each of $count minimal puzzles, on one thread" "dlx explain" "dlx rate" \
    "${rating_peers[@]%%=*}" ${rating_peers[0]:+"Speed-up of \`rate\`"}
  time_commands "$runs" has_a_rating_each "$work/to-rate.txt" 'dlx explain -q -j1 "$1" | grep ^Rating >"$2"' \
    'dlx rate -q -j1 "$1" >"$2"' "${rating_peers[@]#*=}"
  for time in "${best[@]}"; do cells+=("$(figure "$time / $count")"); done
  row "${cells[@]}" ${rating_peers[0]:+"$(figure "$(least "${best[@]:2}") / ${best[1]}")x"}
}

measure_rating_scale() {
  local count
  table "Seconds to rate minimal puzzles" Puzzles "One thread" "Two threads" "Peak megabytes"
  for count in 10000 100000; do
    dlx generate -q -n "$count" --seed 1 -o "$work/to-rate.txt"
    time_commands "$runs" has_a_rating_each "$work/to-rate.txt" \
      "env time -f %M -o $work/peak dlx rate -q -j"{1,2}' "$1" >"$2"'
    row "$count" "$(figure "${best[0]} / 1e6")" "$(figure "${best[1]} / 1e6")" "$(figure "$(cat "$work/peak") / 1024")"
  done
}

has_the_grade() { (($(dlx rate -q --format csv "$work/out" | grep -c ",$grade,") == 1000)); }

measure_grades() {
  local grade
  table "Seconds to generate 1,000 puzzles with \`--symmetry rotate180\`, on one thread" Grade Seconds
  for grade in easy medium hard diabolical; do
    time_commands "$runs" has_the_grade "" \
      "dlx generate --seed 0 -q -j1 -n 1000 --symmetry rotate180 --grade $grade"' >"$2"'
    row "$grade" "$(figure "${best[0]} / 1e6")"
  done
}

measure_difficulty() {
  measure_agreement
  measure_rating_speed
  measure_rating_scale
  measure_grades
}
