# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Solving puzzle files: against other solvers, and among our own engines.

# equivalents FILE COUNT: prints the name of a file with COUNT random equivalents of the puzzles in FILE.
equivalents() {
  local made size
  made=$work/$(basename "$1" .txt)-$2.txt
  if [[ ! -e $made ]]; then
    size=$(dlx solve -q --format line "$1" | wc -l)
    # Shuffling separates the equivalents of one puzzle, and undoes any ordering by difficulty.
    dlx augment -q --format line -n $((($2 + size - 1) / size)) "$1" |
      awk 'BEGIN { srand(1) } { printf "%.9f %s\n", rand(), $0 }' | sort | sed -n "1,$2s/.* //p" >"$made"
  fi
  echo "$made"
}

# sized_input FILE ENGINE: the same, with enough puzzles for about half a second of work, up to a million.
sized_input() {
  run_once "dlx solve -j1 --engine $2 \"\$1\" >\"\$2\"" "$(equivalents "$1" 10000)"
  equivalents "$1" "$(least 1000000 $((10000 * (1 + 500000 / microseconds))))"
}

# expect_solutions FILE: writes the solutions that has_solutions compares with. They come from the
# exact-cover engine, which shares no search code with the simd engine.
expect_solutions() {
  expected=$1.solved
  [[ -e $expected ]] || dlx solve -q --engine dlx "$1" -o "$expected"
}

has_solutions() { awk '{ print substr($0, length($0) - 80) }' "$work/out" | cmp -s - "$expected"; }

puzzle_sets() { printf '%s\n' "$project"/datasets/{easy,minimal,hard}.txt "${collections[@]}"; }

# time_on_set FILE ENGINE COMMAND...: times the commands, and leaves the start of a table row in $cells.
time_on_set() {
  local input count time
  input=$(sized_input "$1" "$2")
  count=$(wc -l <"$input")
  expect_solutions "$input"
  time_commands "$runs" has_solutions "$input" "${@:3}"
  cells=("$(basename "$1" .txt)" "$count")
  for time in "${best[@]}"; do cells+=("$(figure "$time / $count")"); done
}

measure_sudoku() {
  local set
  table "Microseconds to solve one puzzle and prove its solution unique" Set Puzzles dlx "${sudoku_peers[@]%%=*}" \
    ${sudoku_peers[0]:+Speed-up}
  while read -r -u 3 set; do
    time_on_set "$set" simd 'dlx solve -j1 "$1" >"$2"' "${sudoku_peers[@]#*=}"
    row "${cells[@]}" ${sudoku_peers[0]:+"$(figure "$(least "${best[@]:1}") / ${best[0]}")x"}
  done 3< <(puzzle_sets)
}

measure_engines() {
  local set name commands=('dlx solve -j1 --engine dlx '{--search=links,}' "$1" >"$2"')
  for name in $(dlx --version | sed -n 's/.*on offer: //p'); do
    commands+=("DLX_SIMD=$name"' dlx solve -j1 "$1" >"$2"')
  done
  # shellcheck disable=SC2046
  table "Microseconds for one puzzle, by engine and instruction set" Set Puzzles links dlx \
    $(dlx --version | sed -n 's/.*on offer: //p')
  while read -r -u 3 set; do
    time_on_set "$set" dlx "${commands[@]}"
    row "${cells[@]}"
  done 3< <(puzzle_sets)
}

# grid_size_row SIZE DISTINCT COPIES [FLAG...]: times a file with COPIES copies of DISTINCT generated puzzles.
grid_size_row() {
  local input=$work/size-$1-$#.txt count=$(($2 * $3)) cells time copy
  dlx generate --seed 0 -q --plain --size "$1" -n "$2" "${@:4}" -o "$input.once"
  for ((copy = 0; copy < $3; ++copy)); do cat "$input.once"; done >"$input"
  expect_solutions "$input"
  # shellcheck disable=SC2317
  is_expected() { cmp -s "$work/out" "$expected"; }
  time_commands "$runs" is_expected "$input" {'dlx solve --engine dlx','DLX_SIMD=avx2 dlx solve','dlx solve'}' -j1 "$1" >"$2"'
  cells=("$1x$1" "${5:-minimal}" "$count")
  for time in "${best[@]}"; do cells+=("$(figure "$time / $count")"); done
  row "${cells[@]}"
}

measure_sizes() {
  table "Microseconds for one generated puzzle, by size" Size Clues Puzzles dlx avx2 default
  grid_size_row 4 20000 50
  grid_size_row 6 10000 50
  grid_size_row 8 10000 25
  grid_size_row 12 4000 5
  grid_size_row 16 1000 2
  grid_size_row 16 1000 40 --clues 125
}

# variant_row VARIANT
variant_row() {
  local count=40000 input=$work/$1.txt flags="-q -j1 --variant $1" solving
  dlx generate --seed 0 -q -n $count --plain --variant "$1" -o "$input"
  expected=$input.solved
  dlx solve -q --engine dlx --variant "$1" "$input" -o "$expected"
  time_commands "$runs" has_solutions "$input" "dlx solve $flags --engine "{simd,dlx}' "$1" >"$2"'
  solving=("$(figure "${best[0]} / $count")" "$(figure "${best[1]} / ${best[0]}")x")
  # shellcheck disable=SC2317
  starts_the_input() { [[ -s $work/out ]] && head -n "$(wc -l <"$work/out")" "$input" | cmp -s - "$work/out"; }
  time_commands "$runs" starts_the_input "$input" \
    "dlx generate --seed 0 --plain $flags -n "{10000,'1000 --engine dlx'}' >"$2"'
  row "$1" "${solving[@]}" "$(figure "${best[0]} / 10000")" "$(figure "10 * ${best[1]} / ${best[0]}")x"
}

measure_houses() {
  table "Microseconds for one minimal puzzle, and the speed-up over \`--engine dlx\`" \
    Variant Solve Speed-up Generate Speed-up
  variant_row diagonal
  variant_row windoku
}

measure_chart() {
  printf '\n```\n'
  dlx bench -q --plot "$project/docs/speed.svg"
  printf '```\n'
}
