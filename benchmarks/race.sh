# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Timing, checking and table output for the other scripts. Commands are shell text, and find their input
# file in "$1" and the name for their output in "$2".

fail() {
  echo "benchmarks: $*" >&2
  exit 1
}

# run_once COMMAND INPUT: leaves the command's output in $work/out, and its time in $microseconds.
run_once() {
  local command=$1 start status=0
  set -- "$2" "$work/out"
  rm -f "$2"
  start=${EPOCHREALTIME/./}
  eval "$command" 2>"$work/messages" || status=$?
  microseconds=$((${EPOCHREALTIME/./} - start))
  # 1 only says that some record was not fine.
  ((status <= 1)) || fail "'$command' failed: $(cat "$work/messages")"
}

# race RUNS CHECK INPUT COMMAND...: leaves each command's best time, in microseconds, in the array $best.
# CHECK is a function that judges $work/out after each command's first run.
race() {
  local rounds=$1 check=$2 input=$3 run index
  local commands=("${@:4}")
  best=()
  for ((run = 0; run < rounds; ++run)); do
    for index in "${!commands[@]}"; do
      run_once "${commands[index]}" "$input"
      ((run > 0)) || "$check" || fail "'${commands[index]}' gave a wrong answer for $input"
      ((run > 0 && best[index] <= microseconds)) || best[index]=$microseconds
    done
  done
}

# figure EXPRESSION: its value, to three significant digits.
figure() {
  awk "BEGIN { x = $1; printf(x >= 99.95 ? \"%.0f\" : \"%#.3g\", x) }"
}

least() { printf '%s\n' "$@" | sort -n | sed -n 1p; }

row() {
  printf '| %s ' "$@"
  echo '|'
}

# table TITLE COLUMN...
table() {
  printf '\n%s\n\n' "$1"
  shift
  row "$@"
  printf '|---'
  printf '|--:%.0s' "${@:2}"
  echo '|'
}
