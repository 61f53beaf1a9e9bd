# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Counting exact covers.

cover_time_limit=15 # A solver is stopped after this many seconds.

# with_time_limit COMMAND PROBLEM OUTPUT
with_time_limit() {
  timeout "$cover_time_limit" bash -c "$1" bash "$2" >"$3" 2>&1 || (($? != 124)) || echo "out of time" >"$3"
}

# Knuth's programs say so if a count does not fit in 64 bits.
has_count() { grep -qw -e "$count" -e "out of time" -e overflowed "$work/out"; }

# time_counts PROBLEM COMMAND...: leaves each command's seconds in the array $cells, and its best time in $best.
time_counts() {
  local command time commands=()
  for command in "${@:2}"; do commands+=("with_time_limit $(printf %q "$command")"' "$1" "$2"'); done
  time_commands "$cover_runs" has_count "$1" "${commands[@]}"
  cells=()
  for time in "${best[@]}"; do
    if ((time < cover_time_limit * 1000000)); then
      cells+=("$(figure "$time / 1e6")")
    else
      cells+=(">$cover_time_limit")
    fi
  done
}

cover_row() {
  local name count note cells speedup=()
  read -r _ name count _ note <"$1"
  time_counts "$1" 'dlx cover -q --count --no-memo '{-j1,-j2}' "$1"' "${cover_peers[@]#*=}"
  ((${#cover_peers[@]} == 0)) || speedup=("$(figure "$(least "${best[@]:2}") / ${best[0]}")x")
  row "${name%:}${note:+ $note}" "${cells[@]}" "${speedup[@]}"
}

measure_cover() {
  local problem
  cmake --build "$project/build" --target make_cover_problems >&2
  make_cover_problems "$work/problems"
  table "Seconds to count every solution" Problem dlx "Two threads" "${cover_peers[@]%%=*}" \
    ${cover_peers[0]:+Speed-up}
  for problem in "$work"/problems/*.dlx; do cover_row "$problem"; done
}

# The peers count every solution, so they do not run where classes are counted.
structure_row() {
  local name count unit cells
  read -r _ name count unit <"$1"
  if [[ $unit == classes ]]; then
    time_counts "$1" 'dlx cover -q -j1 --count --up-to-symmetry "$1"'
  else
    time_counts "$1" 'dlx cover -q -j1 --count "$1"' "${cover_peers[@]#*=}"
  fi
  row "${name%:}" "$(awk "BEGIN { printf($count < 1e6 ? \"%d\" : \"%.1e\", $count) }")" "${cells[@]}"
}

measure_structure() {
  local problem cover_time_limit=5
  cmake --build "$project/build" --target make_cover_problems >&2
  make_cover_problems "$work/problems"
  table "Seconds to count by structure and symmetry" Problem Count dlx "${cover_peers[@]%%=*}"
  for problem in "$work"/problems/structure/*.dlx; do structure_row "$problem"; done
}
