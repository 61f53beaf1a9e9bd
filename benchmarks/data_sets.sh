# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Filtering, splitting and scoring: time and memory as the records grow in number, and as the replies grow in length.

# usage_row NAME FILE RECORDS SUMMARY ARGUMENT...: a row with the time and memory of `dlx ARGUMENT... FILE`.
# Its closing summary must match the regular expression SUMMARY.
usage_row() {
  local run user system peak
  for ((run = 0; run < runs; ++run)); do
    env time -q -f '%U %S %M' -o "$work/usage" dlx "${@:5}" "$2" -j1 -o /dev/null 2>"$work/messages" || (($? == 1))
    grep -Eq "$4" "$work/messages" || fail "'dlx ${*:5}' gave a wrong answer for $2"
    cat "$work/usage"
  done >"$work/usages"
  read -r user system peak < <(sort -n "$work/usages")
  row "$1" "$3" "$(figure "$user + $system")" "$(figure "$peak / 1024")"
}

# replies COUNT LENGTH: prints records whose reply has LENGTH rows of unrelated digits, and then the right answer.
replies() {
  dlx generate --seed 0 -q -n 100 --clues 34 --solutions | dlx augment -q -n $(($1 / 100)) | awk -v rows="$2" '
    BEGIN { while (rows-- > 0) work = work "1 2 3 4 5 6 7 8 9\\n" }
    {
      gsub(/........./, "&\\n", $2)
      printf "{\"puzzle\":\"%s\",\"reply\":\"Let me see.\\n%sSo:\\n<answer>\\n%s</answer>\"}\n", $1, work, $2
    }'
}

# extract_row NAME COUNT LENGTH
extract_row() {
  replies "$2" "$3" >"$work/replies"
  usage_row "$1" "$work/replies" "$2" ': [0-9,]+ ok$' check --prediction reply --extract
}

measure_data() {
  local count side grade
  table "Data sets on one thread" Job Records "CPU seconds" "Peak megabytes"
  for side in puzzle solution; do
    for count in 100000 1000000; do
      usage_row "split --disjoint $side" "$(equivalents "$project/datasets/minimal.txt" $count)" $count \
        'train, .* test$' split --test 0.1 --disjoint $side --test-output /dev/null
    done
  done
  dlx generate -q -n 1000000 --seed 0 -o "$work/distinct"
  usage_row split "$work/distinct" 1000000 'train, .* test$' split --test 0.1 --test-output /dev/null
  dlx solve -q --format csv "$work/distinct" | cut -d , -f 1,3 | sed 1s/dlx_// >"$work/table"
  usage_row check "$work/table" 1000000 ': [0-9,]+ ok$' check
  usage_row filter "$work/table" 1000000 '^Kept 1,000,000,' filter
  head -n 20001 "$work/table" >"$work/part"
  usage_row rate "$work/part" 20000 ': [0-9,]+ unique$' rate
  for grade in medium diabolical; do usage_row "filter --grade $grade" "$work/part" 20000 '^Kept [1-9]' filter --grade $grade; done
  for count in 100000 1000000; do extract_row "check --extract, replies of 0.2 kB" $count 3; done
  extract_row "check --extract, replies of 9.6 kB" 10000 500
  extract_row "check --extract, replies of 950 kB" 100 50000
}
