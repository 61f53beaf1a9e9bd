#!/usr/bin/env bash
# Builds the command against conda-forge's newest {fmt}, Boost, TBB and Highway, and runs the tests that use threads.
# The same build has ThreadSanitizer where the machine allows, which saves a build of its own. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_build_packages
need_test_packages
need_packages clang libclang-rt-dev
need_conda_packages
micromamba list --prefix "$conda_prefix" | grep -E '^ *(fmt|libboost|libhwy|tbb) '

build=$PWD/build-newest
mkdir -p "$build"

# ThreadSanitizer's runtime does not start in every kernel's layout of memory.
sanitizer=-fsanitize=thread
clang++ "$sanitizer" -x c++ -o "$build/probe" - <<<'int main() {}'
for _ in {1..20}; do "$build/probe" 2>/dev/null || sanitizer=''; done
[[ -n $sanitizer ]] || echo "ThreadSanitizer does not run on this machine, so races go unchecked." >&2

# The libraries need the newer libstdc++ that comes with them.
cmake --preset newest --log-level=WARNING -DCMAKE_PREFIX_PATH="$conda_prefix" -DCMAKE_CXX_FLAGS_NEWEST="$sanitizer" \
  -DCMAKE_EXE_LINKER_FLAGS_NEWEST="-L'$conda_prefix/lib'"
cmake --build --preset newest --target dlx_command test_threads

# Highway has code of its own for each instruction set. The dlx engine uses none of it.
dlx=$build/bin/dlx
"$dlx" solve -q --engine dlx datasets/minimal.txt >"$build/solutions"
read -ra instruction_sets < <("$dlx" --version | sed -n '$s/.*: //p')
for name in "${instruction_sets[@]}"; do
  DLX_SIMD=$name "$dlx" solve -q datasets/minimal.txt | cmp - "$build/solutions"
  echo "$name: the same answers"
done

# Reports go to files, since a test may look at neither the messages nor the exit code of a command.
rm -f "$build"/race.*
status=0
TSAN_OPTIONS="log_path='$build/race' suppressions='$PWD/tests/races.supp'" \
  run_tests "$build" --tests-regex '^(threads|stored)/' "$@" || status=$?
if compgen -G "$build/race.*"; then
  cat "$build"/race.*
  exit 1
fi
exit $status
