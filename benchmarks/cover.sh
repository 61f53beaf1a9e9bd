# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Counting exact covers.

cover_time_limit=15 # A solver is stopped after this many seconds.

# with_time_limit COMMAND PROBLEM OUTPUT
with_time_limit() {
  timeout "$cover_time_limit" bash -c "$1" bash "$2" >"$3" 2>&1 || (($? != 124)) || echo "out of time" >"$3"
}

has_count() { grep -qw -e "$count" -e "out of time" "$work/out"; }

cover_row() {
  local name count note command time commands=() cells=() speedup=()
  read -r _ name count _ note <"$1"
  for command in 'dlx cover -q --count '{--no-memo\ -j1,-j1,--no-memo\ -j2}' "$1"' "${cover_peers[@]#*=}"; do
    commands+=("with_time_limit $(printf %q "$command")"' "$1" "$2"')
  done
  time_commands "$cover_runs" has_count "$1" "${commands[@]}"
  for time in "${best[@]}"; do
    if ((time < cover_time_limit * 1000000)); then
      cells+=("$(figure "$time / 1e6")")
    else
      cells+=(">$cover_time_limit")
    fi
  done
  ((${#cover_peers[@]} == 0)) || speedup=("$(figure "$(least "${best[@]:3}") / ${best[0]}")x")
  row "${name%:}${note:+ $note}" "${cells[@]}" "${speedup[@]}"
}

measure_cover() {
  local problem
  cmake --build "$project/build" --target make_cover_problems >&2
  make_cover_problems "$work/problems"
  table "Seconds to count every solution" Problem dlx "With the memo" "Two threads" "${cover_peers[@]%%=*}" \
    ${cover_peers[0]:+Speed-up}
  for problem in "$work"/problems/*.dlx; do cover_row "$problem"; done
}
