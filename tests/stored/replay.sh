#!/usr/bin/env bash
# replay.sh TRANSCRIPT: runs its `$ ` lines in a copy of files/, with the dlx that is on the path, and prints
# the transcript that results: each command, its standard output, and its exit code unless that is 0.
set -euo pipefail
transcript=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$(dirname "$0")/files/." "$work"
cd "$work"

while IFS= read -r line; do
  printf '%s\n' "$line"
  [[ $line != '$ '* ]] || bash -o pipefail -c "${line#'$ '}" </dev/null 2>/dev/null || echo "[exit $?]"
done < <(grep -E '^(\$|##) ' "$transcript")
