#!/usr/bin/env bash
# Leaves a release build of the command at build/bin/dlx. Installs any missing Debian packages first.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

configure_release
cmake --build --preset release --target batch/all >&2
