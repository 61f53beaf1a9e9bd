# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Each command on one thread, and reading and writing compressed files on two.

# mistyped: changes one clue of each line to another digit.
mistyped() { awk -f "$project/datasets/mistype.awk"; }

# without_first_clue: removes one clue, which gives a minimal puzzle several solutions.
without_first_clue() { sed 's/[1-9]/./'; }

# job NAME COUNT INPUT ARGUMENTS CHECK: a row for `dlx ARGUMENTS`. CHECK is shell code that reads the
# output, and prints a line for each right answer.
job() {
  local count=$2 right_answers=$5
  # shellcheck disable=SC2317
  all_right() { (($(eval "$right_answers" <"$work/out" | wc -l) == count)); }
  time_commands "$runs" all_right "$3" "dlx $4 -q -j1"' ${1:+"$1"} >"$2"'
  row "$1" "$count" "$(figure "${best[0]} / 1e6")" "$(figure "$count * 1e6 / ${best[0]}")"
}

measure_jobs() {
  local easy minimal solution='grep -Ex "[1-9]{81}"'
  easy=$(equivalents "$project/datasets/easy.txt" 1000000)
  minimal=$(equivalents "$project/datasets/minimal.txt" 100000)
  expect_solutions "$easy"
  paste -d, <(tr . 0 <"$easy") "$expected" | sed '1i quizzes,solutions' >"$work/table.csv"
  mistyped <"$expected" >"$work/grids"
  mistyped <"$minimal" >"$work/mistyped"
  without_first_clue <"$minimal" >"$work/multiple"
  sed -n 1p "$project/datasets/hard.txt" >"$work/one"

  table "Commands on one thread" Job Records Seconds "Records a second"
  job "solve, easy lines" 1000000 "$easy" solve "$solution"
  job "solve, the same as \`quizzes,solutions\`" 1000000 "$work/table.csv" "solve --format line" "$solution"
  job "solve, several solutions each" 100000 "$work/multiple" solve "grep ' multiple$'"
  job "solve, one hard puzzle" 1 "$work/one" solve "$solution"
  job "check, \`quizzes,solutions\`" 1000000 "$work/table.csv" "check --format line" "grep -x ok"
  job "typo, full grids with one typo" 1000000 "$work/grids" typo "grep ^typo"
  job "typo, mistyped minimal puzzles" 100000 "$work/mistyped" typo "grep -E '^(ok|typo|ambiguous|multiple)'"
  job "generate, minimal puzzles" 20000 "" "generate --seed 0 -n 20000" "dlx solve -q --engine dlx | $solution"
  job "canon, minimal puzzles" 100000 "$minimal" canon "paste - <(dlx augment -q $minimal | dlx canon -q) |
    awk '\$1 == \$2'"
  sed -n 1,100000p "$expected" >"$work/full"
  job "canon, full grids" 100000 "$work/full" canon "paste - <(dlx augment -q $work/full | dlx canon -q) |
    awk '\$1 == \$2'"
}

# decompressed FILE: prints the content of a plain, gzip, zip or zstd file.
decompressed() { zcat -f <"$1" | zstd -dcf; }

# writing_to NAME: prints a command for `time_commands` that solves into a file of that name.
writing_to() { echo "dlx solve -q -j2 \"\$1\" -o \"\$work/$1\" && mv \"\$work/$1\" \"\$2\""; }

# against_plain NAME INDEX [COLUMN...]: a row for command INDEX of the last `time_commands`, whose
# command 0 used plain text.
against_plain() {
  row "$1" "$(figure "${best[$2]} / 1e6")" "$(figure "${best[$2]} / ${best[0]}")x" "${@:3}"
}

compressed_input_rows() {
  # shellcheck disable=SC2317
  all_ok() { (($(grep -cx ok "$work/out") == 1000000)); }
  time_commands "$runs" all_ok "$work/k.csv" 'dlx check -q -j2 --format line >"$2" "$1"'{,.gz,.zip}
  against_plain "check, from plain text" 0 ""
  against_plain "check, from gzip" 1 ""
  against_plain "check, from zip" 2 ""
}

# size_against NAME COMPRESSOR: prints the size of our output as a share of COMPRESSOR's, for a tenth of the rows.
size_against() {
  dlx solve -q "$work/tenth.csv" -o "$work/$1"
  echo "$(figure "100 * $(wc -c <"$work/$1") / $(dlx solve -q "$work/tenth.csv" | "$2" | wc -c)")% of \`$2\`"
}

compressed_output_rows() {
  sed -E '1s/$/,dlx_status,dlx_solution/; 1!s/,(.*)/,\1,unique,\1/' "$work/tenth.csv" | tenfold >"$work/solved.csv"
  # shellcheck disable=SC2317
  is_solved() { decompressed "$work/out" | cmp -s - "$work/solved.csv"; }
  time_commands "$runs" is_solved "$work/k.csv" "$(writing_to o.csv)" "$(writing_to o.gz)" "$(writing_to o.zip)" \
    "$(writing_to o.zst)"
  against_plain "solve, to plain text" 0 ""
  against_plain "solve, to gzip" 1 "$(size_against o.gz gzip)"
  against_plain "solve, to zip" 2 "$(size_against o.zip gzip)"
  against_plain "solve, to zstd" 3 "$(size_against o.zst zstd)"
}

# slow_compressor_row EXTENSION COMMAND
slow_compressor_row() {
  local compressor=$2
  head -n 16001 "$work/k.csv" >"$work/few.csv"
  # shellcheck disable=SC2317
  is_solved() { "$compressor" -dc <"$work/out" | cmp -s - <(head -n 16001 "$work/solved.csv"); }
  time_commands 1 is_solved "$work/few.csv" "$(writing_to "o.$1" | sed s/-j2/-j1/)" "$(writing_to "o.$1")"
  row ".$1" "$(figure "${best[0]} / 1e6")" "$(figure "${best[1]} / 1e6")"
}

# memory_row EXTENSION: the input is ten compressed streams of a million puzzles each.
memory_row() {
  dlx augment -q -n 1000 "$project/datasets/easy.txt" -o "$work/million.$1"
  for _ in {1..10}; do cat "$work/million.$1"; done |
    env time -f %M -o "$work/peak" dlx solve -j2 -o "$work/o.$1" 2>"$work/messages"
  grep -q ': 10,000,000 unique$' "$work/messages" || fail "not every puzzle from .$1 was solved"
  row ".$1" "$(figure "$(cat "$work/peak") / 1024")"
  rm "$work/o.$1"
}

# serial_row NAME INPUT OUTPUT
serial_row() {
  local whole serial
  read -r whole serial < <(for ((run = 0; run < runs; ++run)); do
    rm -f "$work/$3"
    "$project/build/bin/serial_share" "$2" "$work/$3"
  done | sort -n | sed -n 1p)
  row "$1" "$(figure "$whole / 1e6")" "$(figure "100 * $serial / $whole")%" "$((whole / serial))"
}

# tenfold: repeats the rows of a table ten times. The copies are too far apart for a compressor to notice.
tenfold() {
  tee "$work/rows" && for _ in {2..10}; do tail -n +2 "$work/rows"; done
}

measure_files() {
  local easy
  need_packages bzip2 xz-utils zip zstd
  easy=$(equivalents "$project/datasets/easy.txt" 100000)
  expect_solutions "$easy"
  paste -d, <(tr . 0 <"$easy") "$expected" | sed '1i quizzes,solutions' >"$work/tenth.csv"
  tenfold <"$work/tenth.csv" >"$work/k.csv"
  gzip -kf "$work/k.csv" &
  zip -qj "$work/k.csv.zip" "$work/k.csv"
  wait $!

  table "A million rows of \`quizzes,solutions\` on two threads" Job Seconds "Relative to plain text" Size
  compressed_input_rows
  compressed_output_rows
  table "Seconds to solve 16,000 of those rows and write them" Format "One thread" "Two threads"
  slow_compressor_row xz xz
  slow_compressor_row bz2 bzip2
  table "Ten million easy puzzles, with compressed input and output, on two threads" Format "Peak megabytes"
  memory_row gz
  memory_row zst
  for _ in {1..10}; do cat "$easy"; done >"$work/easy.txt"
  table "A million easy puzzles with \`-o\`" Job "Seconds on one thread" "Serial share" "Cores kept busy"
  serial_row "Lines, to plain text" "$work/easy.txt" o.txt
  serial_row "A table, to plain text" "$work/k.csv" o.csv
  serial_row "A table, to gzip" "$work/k.csv" o.gz
}
