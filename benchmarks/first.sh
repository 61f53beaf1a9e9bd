# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Finding one solution, or proving that there is none.

# first_row FILE: beside the file is the same problem as CNF.
first_row() {
  local name answer verdict=satisfiable
  read -r _ name answer <"$1"
  [[ $answer != "no solution" ]] || verdict=unsatisfiable
  race_row "${name%:}" '' "$1" "$answer" "${1%.dlx}.cnf" "$verdict" "${sat_peers[@]#*=}"
}

measure_first() {
  local problem peer columns=()
  cmake --build "$project/build" --target make_cover_problems >&2
  make_cover_problems "$work/problems"
  for peer in "${sat_peers[@]%%=*}"; do columns+=("$peer" Speed-up); done
  table "CPU seconds to find one solution, or to prove that there is none" Problem dlx "${columns[@]}"
  for problem in "$work"/problems/first/*.dlx; do first_row "$problem"; done
}
