# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Timing, checking and table output for the other scripts. A command is a string of shell code, which finds
# the name of its input file in "$1" and that of its output file in "$2".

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
  # Exit code 1 means that the run finished, though some record had a fault.
  ((status <= 1)) || fail "'$command' failed: $(cat "$work/messages")"
}

# time_commands RUNS CHECK INPUT COMMAND...: leaves each command's best time, in microseconds, in the array $best.
# The commands take turns. CHECK is a function that checks $work/out after each command's first run.
time_commands() {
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

# figure EXPRESSION: prints its value, to three significant digits.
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
