#!/usr/bin/env bash
# run_page.sh PAGE COMPILE_COMMAND...: runs what a Markdown page shows, top to bottom, in one empty folder
# that has datasets/. The source file and the program's name take the places of SOURCE and PROGRAM.
#
#   ```console   The `$ ` lines run, and must print the other lines.
#   ```sh        Runs; each command must exit with 0, or with 1 if its comment says "exits with 1".
#   ```cpp       A whole program, which is compiled and must exit with 0.
#
# `<!-- not run: REASON -->` on the line before a block skips it.
# shellcheck disable=SC2317 # The run_ functions are called by name.
set -euo pipefail
page=$1
compile=("${@:2}")
project=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/folder"
cp -r "$project/datasets" "$work/folder"
cd "$work/folder"

run_console() {
  diff <(grep -v '^\$ ' "$1") <(bash <(sed -n 's/^\$ //p' "$1") 2>&1 </dev/null)
}

run_sh() {
  local script
  script=$(sed -E 's/^(.*) # .*exits with 1\b.*/code=0; \1 || code=$?; ((code == 1))/' "$1")
  bash -e -o pipefail -c "$script" >/dev/null </dev/null
}

run_cpp() {
  local command=("${compile[@]/#SOURCE/$1}")
  "${command[@]/#PROGRAM/$work/program}" && "$work/program" <datasets/minimal.txt >/dev/null
}

check_block() {
  [[ $comment == '<!-- not run: '* || ! $language =~ ^(console|sh|cpp)$ ]] || "run_$language" "$block"
}

# Every relative link leads to a file.
while read -r target; do
  [[ -e $(dirname "$page")/$target ]] || { echo "$page: no file $target" && exit 1; }
done < <(grep -oP '\]\(\K(?!https?:)[^)#]+(?=[)#])' "$page" | grep -v ' ')

block='' previous='' number=0 status=0
while IFS= read -r -u 3 line; do
  ((++number))
  if [[ -z $block && $line == '```'* ]]; then
    language=${line#'```'} comment=$previous block=$work/line-$number.${line#'```'}
    : >"$block"
  elif [[ $line == '```' ]]; then
    check_block || { echo "$page:$number: this example fails" && status=1; }
    block=''
  elif [[ -n $block ]]; then
    printf '%s\n' "$line" >>"$block"
  fi
  previous=$line
done 3<"$page"
exit $status
