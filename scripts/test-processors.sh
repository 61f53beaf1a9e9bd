#!/usr/bin/env bash
# On an x86-64 machine: checks under QEMU that older x86 processors, and aarch64, give the same bytes.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_packages qemu-user g++-aarch64-linux-gnu
configure_release
cmake --build --preset release --target print_answers dlx_command

# Only the headers of Highway and nlohmann/json are used, and those serve every architecture.
cmake -S tests/portability -B build-aarch64 -G Ninja --log-level=WARNING \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O1 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
  -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DCMAKE_EXE_LINKER_FLAGS=-static \
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
  -Dhwy_DIR="$(sed -n 's/^hwy_DIR:PATH=//p' build/CMakeCache.txt)"
cmake --build build-aarch64

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cat datasets/minimal.txt datasets/hard.txt >"$work/puzzles"
build/tests/bin/print_answers <"$work/puzzles" >"$work/native"
build/bin/dlx solve -q "$work/puzzles" >"$work/solutions"

# expect_same INSTRUCTION_SET COMMAND...
expect_same() {
  "${@:2}" <"$work/puzzles" 2>"$work/messages" | cmp - "$work/native"
  grep -qx "$1" "$work/messages"
  echo "$1: the same answers"
}

expect_same neon qemu-aarch64 build-aarch64/tests/bin/print_answers
expect_same scalar qemu-aarch64 build-aarch64/tests/bin/print_answers scalar
for pair in sse4:Nehalem ssse3:core2duo scalar:qemu64; do
  emulator=(qemu-x86_64 -cpu "${pair#*:}")
  expect_same "${pair%:*}" "${emulator[@]}" build/tests/bin/print_answers
  # The exact-cover library picks its instructions at run time too.
  "${emulator[@]}" build/bin/dlx solve -q --engine dlx datasets/minimal.txt 2>/dev/null |
    cmp - <(head -n "$(wc -l <datasets/minimal.txt)" "$work/solutions")
done
