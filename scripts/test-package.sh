#!/usr/bin/env bash
# Tests every way of getting dlx. It installs the .deb and removes it again, so run it as root on a machine
# that is meant for testing. The git URL is this repository's, so that step sees only what is committed.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_packages dpkg-dev file git groff-base zsh
configure_release
cmake --build --preset release

project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# run_consumer NAME CMAKE_OPTION...
run_consumer() {
  cmake -S tests/consumer -B "$work/$1" -G Ninja --log-level=WARNING --no-warn-unused-cli "${@:2}"
  cmake --build "$work/$1"
  ctest --test-dir "$work/$1" --output-on-failure --no-tests=error
}

echo "== An installation that has been moved"
cmake --install build --prefix "$work/first" >/dev/null
mv "$work/first" "$work/moved"
run_consumer installed -DCMAKE_PREFIX_PATH="$work/moved"
run_consumer in-memory -DCMAKE_PREFIX_PATH="$work/moved" -DDLX_COMPONENTS=parallel

echo "== pkg-config"
(
  export PKG_CONFIG_PATH=$work/moved/lib/pkgconfig
  [[ "dlx $(pkg-config --modversion dlx)" == "$("$work/moved/bin/dlx" --version | head -n 1)" ]]
  for pair in count_covers:dlx solve_file:dlx-batch; do
    read -ra flags <<<"$(pkg-config --cflags --libs "${pair#*:}")"
    g++ -std=c++20 "tests/consumer/${pair%:*}.cpp" "${flags[@]}" -o "$work/program"
    "$work/program" datasets/minimal.txt >/dev/null
  done
)

echo "== The manual page and the completions"
warnings=$(groff -man -ww -z "$work/moved/share/man/man1/dlx.1" 2>&1)
[[ -z $warnings ]] || { echo "$warnings" && exit 1; }
zsh -n "$work/moved/share/zsh/vendor-completions/_dlx"
(
  # shellcheck source=/dev/null
  source "$work/moved/share/bash-completion/completions/dlx"
  COMP_WORDS=(dlx solve --engine b) COMP_CWORD=3
  _dlx
  [[ ${COMPREPLY[*]} == backtrack ]]
)

echo "== A git URL, without any dependency"
run_consumer fetched -DDLX_URL="file://$project" -DDLX_COMMIT="$(git rev-parse HEAD)" \
  -DCMAKE_DISABLE_FIND_PACKAGE_{Boost,TBB,hwy,fmt,nlohmann_json}=ON

echo "== The source archive"
cpack --config build/CPackSourceConfig.cmake -B "$work/source" >/dev/null
tar -xf "$work"/source/dlx-*.tar.gz -C "$work"
test ! -e "$work"/dlx-*/build
cmake -S "$work"/dlx-*/ -B "$work/unpacked" -G Ninja --log-level=WARNING

echo "== The Debian package"
cpack --config build/CPackConfig.cmake -B "$work/deb" >/dev/null
trap 'one_at_a_time dpkg --purge dlx; rm -rf "$work"' EXIT
one_at_a_time dpkg --install "$work"/deb/dlx_*.deb
dpkg-query --show --showformat='Depends: ${Depends}\n' dlx
run_consumer packaged
cd "$work"
/usr/bin/dlx generate -q -n 1000 --seed 1 -o puzzles.txt.zst
/usr/bin/dlx solve puzzles.txt.zst | /usr/bin/dlx typo -q | grep -cx ok | grep -qx 1000
