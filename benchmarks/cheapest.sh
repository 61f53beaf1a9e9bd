# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Finding the cheapest cover, and proving that there is none.

cheapest_time_limit=10 # A solver is stopped after this many CPU seconds.

# cpu_seconds COMMAND PROBLEM ANSWER: prints the CPU time, or nothing if the command reached the limit.
# The output must have a whole word that matches ANSWER, an extended regular expression.
cpu_seconds() {
  local TIMEFORMAT='%3U + %3S' status=0
  { time (ulimit -t "$cheapest_time_limit" && bash -c "$1" bash "$2" >"$work/out" 2>&1); } 2>"$work/time" || status=$?
  ((status != 128 + $(kill -l KILL))) || return 0
  grep -Eqiw "$3" "$work/out" || fail "'$1' gave a wrong answer for $2"
  figure "$(tail -1 "$work/time")"
}

# cheapest_speedup OURS THEIRS: a time is empty if that solver reached the limit.
cheapest_speedup() {
  [[ -n $1$2 ]] || return 0
  [[ -n $1 ]] || printf '<'
  [[ -n $2 ]] || printf '>'
  echo "$(figure "${2:-$cheapest_time_limit} / ${1:-$cheapest_time_limit}")x"
}

# race_row NAME FLAGS FILE ANSWER PEER_FILE PEER_ANSWER PEER...: the best time of `dlx cover FLAGS`, and one
# time of each peer.
race_row() {
  local run peer time ours='' cells=()
  for ((run = 0; run < cover_runs; ++run)); do
    time=$(cpu_seconds "exec dlx cover -j1 $2"' "$1"' "$3" "$4")
    [[ -n $time ]] || break
    ours=$(least "$time" "${ours:-$time}")
  done
  cells=("${ours:->$cheapest_time_limit}")
  for peer in "${@:7}"; do
    time=$(cpu_seconds "$peer" "$5" "$6")
    cells+=("${time:->$cheapest_time_limit}" "$(cheapest_speedup "$ours" "$time")")
  done
  row "$1" "${cells[@]}"
}

# cheapest_row FILE COST, where the cost may be "none".
cheapest_row() {
  local answer=${2/none/no solution|infeasible}
  race_row "$(basename "$1" .mps)" '--cheapest 1' "$1" "$answer" "$1" "$answer" "${cheapest_peers[@]#*=}"
}

measure_cheapest() {
  local problem least peer columns=()
  cmake --build "$project/build" --target make_costed_problems >&2
  make_costed_problems "$work/costed"
  for peer in "${cheapest_peers[@]%%=*}"; do columns+=("$peer" Speed-up); done
  table "CPU seconds to prove the lowest cost, or that there is no solution" Problem dlx "${columns[@]}"
  for problem in "$work"/costed/*.mps; do
    read -r _ _ least <"$problem"
    cheapest_row "$problem" "$least"
  done
  for problem in "${models[@]}"; do cheapest_row "${problem%=*}" "${problem##*=}"; done
}
