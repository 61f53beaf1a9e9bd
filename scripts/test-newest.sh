#!/usr/bin/env bash
# Builds against conda-forge's newest {fmt}, Boost, TBB and Highway, and runs the tests. The same build has
# ThreadSanitizer where the machine allows, which saves a build of its own. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

need_build_packages
need_test_packages
need_packages clang libclang-rt-dev

build=$PWD/build-newest
libraries=$build/libraries # Delete it to get newer ones.
need_conda_packages "$libraries" \
  fmt libboost-devel libhwy tbb-devel liblzma-devel # Boost brings liblzma, so its headers should match.
micromamba list --prefix "$libraries" | grep -E '^ *(fmt|libboost|libhwy|tbb) '

# Its runtime does not start in every kernel's layout of memory.
sanitizer=-fsanitize=thread
clang++ "$sanitizer" -x c++ -o "$build/probe" - <<<'int main() {}'
for _ in {1..20}; do "$build/probe" 2>/dev/null || sanitizer=''; done
[[ -n $sanitizer ]] || echo "ThreadSanitizer does not run on this machine, so races go unchecked." >&2

# The libraries need the newer libstdc++ that comes with them.
cmake --preset newest --log-level=WARNING -DCMAKE_PREFIX_PATH="$libraries" -DCMAKE_CXX_FLAGS_NEWEST="$sanitizer" \
  -DCMAKE_EXE_LINKER_FLAGS_NEWEST="-L'$libraries/lib'"
cmake --build --preset newest

# Reports go to files, since a test may look at neither the messages nor the exit code of a command.
rm -f "$build"/race.*
status=0
TSAN_OPTIONS="log_path='$build/race' suppressions='$PWD/tests/races.supp'" \
  ctest --preset newest --parallel "$(getconf _NPROCESSORS_ONLN)" --no-tests=error "$@" || status=$?
if compgen -G "$build/race.*"; then
  cat "$build"/race.*
  exit 1
fi
exit $status
