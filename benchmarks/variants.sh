# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Generating and solving killers, jigsaws and other variants.

has_the_counts() { cmp -s "$work/out" "$work/counts"; }

# variant_set_row FILE: the time that a peer takes on an empty file is subtracted from its result.
variant_set_row() {
  local index starts=() times=() cells=()
  dlx solve -q "$1" 2>/dev/null | awk '{ print /unsolvable/ ? 0 : /multiple/ ? 2 : 1 }' >"$work/counts" || true
  time_commands "$runs" true /dev/null "${variant_peers[@]#*=}"
  starts=(0 "${best[@]}")
  time_commands "$runs" has_the_counts "$1" 'dlx count -q -j1 --limit 2 "$1" | tr -d + >"$2"' "${variant_peers[@]#*=}"
  for index in "${!best[@]}"; do
    times+=($((best[index] - starts[index])))
    cells+=("$(figure "${times[index]} / 1e6")")
  done
  row "$(basename "$1" .txt)" "$(wc -l <"$1")" "${cells[@]}" \
    ${variant_peers[0]:+"$(figure "$(least "${times[@]:1}") / ${times[0]}")x"}
}

has_unique_puzzles() { (($(dlx count -q "$work/out" | grep -cx 1) == 1000)); }

measure_variants() {
  local variant set
  table "Seconds to generate 1,000 puzzles on two threads" Variant Seconds
  for variant in killer jigsaw anti-knight; do
    time_commands "$cover_runs" has_unique_puzzles "" "dlx generate --seed 0 -q -j2 -n 1000 --variant $variant"' >"$2"'
    row "$variant" "$(figure "${best[0]} / 1e6")"
    cp "$work/out" "$work/generated-$variant.txt"
  done
  table "Seconds to check whether each puzzle has no solution, one or several, on one thread" \
    Set Puzzles dlx "${variant_peers[@]%%=*}" ${variant_peers[0]:+Speed-up}
  for set in "$work"/generated-*.txt "${variant_sets[@]}"; do variant_set_row "$set"; done
}
