# shellcheck shell=bash disable=SC2016,SC2154
# What `dlx typo` does with mistyped puzzles. The results are counts, so they are the same on any machine.

# allow_faults COMMAND...: accepts exit code 1, which only means that some record had a fault.
allow_faults() { "$@" 2>/dev/null || (($? == 1)); }

# slip_row SLIP LABEL FILE FLAG...: a row for `dlx typo --fix FLAG...` on FILE, which holds the puzzles of $work/typed.
slip_row() {
  local typo=(allow_faults dlx typo --format line "$3")
  "${typo[@]}" >"$work/findings"
  "${typo[@]}" --fix "${@:4}" >"$work/fixed"
  allow_faults dlx solve "$work/fixed" | cut -d' ' -f1 >"$work/solved"
  paste -d, <(tr ' ' , <"$work/original") "$work"/{typed,fixed,solved,findings} | awk -F, -v title="$1 | $2" '
    {
      repair = ""
      for (cell = 0; cell < 81; ++cell) {
        from = substr($3, cell + 1, 1); to = substr($1, cell + 1, 1)
        if (from != to) repair = repair " r" int(cell / 9 + 1) "c" cell % 9 + 1 " " from "->" to
      }
      sub(/^(ambiguous|typo)/, "|", $6)
      if ($4 == $1) ++restored
      else if ($4 != $3) $5 == $2 ? ++same : ++another
      else if (index($6 " |", "|" repair " |")) ++listed
      else $6 == "ok" ? ++unseen : $6 == "multiple" ? ++several : ++missed
    }
    END { printf "| %s | %d | %d | %d | %d | %d | %d | %d |\n", title, restored, listed, several, unseen, missed, same, another }'
}

# make_slips SLIP SYMMETRY: leaves correct puzzles in $work/original, and mistyped copies in $work/typed.
# $work/keyed.csv has the mistyped copies with their solutions.
make_slips() {
  dlx generate --seed 0 -q -n 500 --clues 30 --symmetry "$2" --solutions >"$work/original"
  awk -v slip="$1" -f "$project/benchmarks/slip.awk" "$work/original" | tr ' ' , | sed '1i puzzle,solution' >"$work/keyed.csv"
  sed 1d "$work/keyed.csv" | cut -d, -f1 >"$work/typed"
}

measure_slips() {
  local slip
  table "500 puzzles of 30 clues" \
    Typo "Run with" Restored Listed Multiple Ok Missed "Same solution" "Another solution"
  for slip in digit move swap drop; do
    make_slips $slip rotate180
    slip_row $slip "no key" "$work/typed"
    slip_row $slip 'no key, `--guess`' "$work/typed" --guess
    slip_row $slip key "$work/keyed.csv"
    make_slips $slip none
    slip_row "$slip, no symmetry" key "$work/keyed.csv"
  done
  make_slips two-digits rotate180
  slip_row "two digits" "no key" "$work/typed"
  slip_row "two digits" 'no key, `--guess`' "$work/typed" --guess
}
