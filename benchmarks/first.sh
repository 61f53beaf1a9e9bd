# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Finding one solution, or proving that there is none.

# first_row FILE: beside the file is the same problem as CNF.
first_row() {
  local name answer ours='' run time peer cells
  read -r _ name answer <"$1"
  for ((run = 0; run < cover_runs; ++run)); do
    time=$(cpu_seconds 'exec dlx cover -j1 "$1"' "$1" "$answer")
    [[ -n $time ]] || break
    ours=$(least "$time" "${ours:-$time}")
  done
  cells=("${ours:->$cheapest_time_limit}")
  [[ $answer == "no solution" ]] && answer=unsatisfiable || answer=satisfiable
  for peer in "${sat_peers[@]#*=}"; do
    time=$(cpu_seconds "$peer" "${1%.dlx}.cnf" "$answer")
    cells+=("${time:->$cheapest_time_limit}" "$(cheapest_speedup "$ours" "$time")")
  done
  row "${name%:}" "${cells[@]}"
}

measure_first() {
  local problem peer columns=()
  cmake --build "$project/build" --target make_cover_problems >&2
  make_cover_problems "$work/problems"
  for peer in "${sat_peers[@]%%=*}"; do columns+=("$peer" Speed-up); done
  table "CPU seconds to find one solution, or to prove that there is none" Problem dlx "${columns[@]}"
  for problem in "$work"/problems/first/*.dlx; do first_row "$problem"; done
}
