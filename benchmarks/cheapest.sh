# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Finding the cheapest cover, and proving that there is none.

cheapest_patience=10 # Seconds of processor time, after which a solver is stopped.

# cpu_seconds COMMAND PROBLEM ANSWER: prints the processor time, or nothing if that ran out.
# The output must hold ANSWER, an extended regular expression, as a word.
cpu_seconds() {
  local TIMEFORMAT='%3U + %3S' status=0
  { time (ulimit -t "$cheapest_patience" && bash -c "$1" bash "$2" >"$work/out" 2>&1); } 2>"$work/time" || status=$?
  ((status != 128 + $(kill -l KILL))) || return 0
  grep -Eqiw "$3" "$work/out" || fail "'$1' gave a wrong answer for $2"
  figure "$(tail -1 "$work/time")"
}

# cheapest_lead OURS THEIRS, where a time that ran out is empty.
cheapest_lead() {
  [[ -n $1$2 ]] || return 0
  [[ -n $1 ]] || printf '<'
  [[ -n $2 ]] || printf '>'
  echo "$(figure "${2:-$cheapest_patience} / ${1:-$cheapest_patience}")x"
}

# cheapest_row FILE COST, where the cost may be "none".
cheapest_row() {
  local answer=${2/none/no solution|infeasible} run peer time ours='' cells=()
  for ((run = 0; run < cover_runs; ++run)); do
    time=$(cpu_seconds 'exec dlx cover -j1 --cheapest 1 "$1"' "$1" "$answer")
    [[ -n $time ]] || break
    ours=$(least "$time" "${ours:-$time}")
  done
  cells=("${ours:->$cheapest_patience}")
  for peer in "${cheapest_peers[@]#*=}"; do
    time=$(cpu_seconds "$peer" "$1" "$answer")
    cells+=("${time:->$cheapest_patience}" "$(cheapest_lead "$ours" "$time")")
  done
  row "$(basename "$1" .mps)" "${cells[@]}"
}

measure_cheapest() {
  local problem least peer columns=()
  cmake --build "$project/build" --target make_costed_problems >&2
  make_costed_problems "$work/costed"
  for peer in "${cheapest_peers[@]%%=*}"; do columns+=("$peer" Lead); done
  table "Processor seconds to prove the least cost, or that there is no solution" Problem dlx "${columns[@]}"
  for problem in "$work"/costed/*.mps; do
    read -r _ _ least <"$problem"
    cheapest_row "$problem" "$least"
  done
  for problem in "${models[@]}"; do cheapest_row "${problem%=*}" "${problem##*=}"; done
}
