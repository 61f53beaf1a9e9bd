# shellcheck shell=bash
# What the other scripts share. They source it from the top of the project.

# one_at_a_time COMMAND... waits for other checks to finish installing, since .ci/run runs two at once.
lock_file=$(realpath "${BASH_SOURCE[0]}")
one_at_a_time() { { flock 9 && "$@" 9<&-; } 9<"$lock_file"; }

# need_packages NAME... installs the Debian packages that are missing.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This step needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi

  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing missing Debian packages: ${missing[*]}" >&2
  one_at_a_time "${as_root[@]}" apt-get update -qq >&2
  one_at_a_time "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}

need_build_packages() {
  need_packages g++ cmake ninja-build pkg-config libboost-program-options-dev \
    libboost-test-dev libfmt-dev libhwy-dev libnauty2-dev libtbb-dev nlohmann-json3-dev \
    libbz2-dev libisal-dev liblzma-dev libzstd-dev
}

need_test_packages() {
  need_packages bc bzip2 parallel unzip xz-utils zip zstd
}

# Makes the one environment of conda-forge's packages, unless it is there with all of them. Delete it to get newer ones.
conda_prefix=$PWD/build-conda
need_conda_packages() {
  if ! command -v micromamba >/dev/null; then
    echo "This step needs micromamba: https://mamba.readthedocs.io" >&2
    return 1
  fi
  one_at_a_time make_conda_environment
}

make_conda_environment() {
  local linters=(mypy=1.20 ruff=0.16)
  local libraries=(fmt libboost-devel libhwy tbb-devel liblzma-devel) # Boost brings liblzma, so its headers must match.
  local wheel_tools=(pip scikit-build-core pybind11 auditwheel patchelf)
  local packages=(python=3.12 numpy=2 pandas pyarrow scipy pytest "${linters[@]}" "${libraries[@]}" "${wheel_tools[@]}")
  [[ -f $conda_prefix/packages && $(<"$conda_prefix/packages") == "${packages[*]}" ]] && return
  rm -rf "$conda_prefix"
  micromamba create --yes --quiet --prefix "$conda_prefix" --override-channels --channel conda-forge "${packages[@]}" &&
    echo "${packages[*]}" >"$conda_prefix/packages"
}

# Build folders that are configured after this call compile through ccache. Paths within the project are
# made relative, so that a copy of it elsewhere finds the same objects.
use_compiler_cache() {
  need_packages ccache
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$PWD
}

# run_tests FOLDER CTEST_ARGUMENT...
run_tests() {
  ctest --test-dir "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure --no-tests=error "${@:2}"
}

cmake_options=()

# Makes the next configuration include the Python package. Only this Python sees Debian's packages.
system_python=/usr/bin/python3
include_python() {
  need_packages pybind11-dev python3-dev python3-numpy
  cmake_options+=(-DDLX_BUILD_PYTHON=ON -DPython_EXECUTABLE="$system_python")
}

# These write build/ and build-sanitized/, and compile nothing.
configure_release() {
  need_build_packages
  cmake --preset release --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR="${CI:-false}" "${cmake_options[@]}" >&2
}

configure_sanitized() {
  need_build_packages
  need_packages clang libclang-rt-dev
  cmake --preset sanitized --log-level=WARNING "${cmake_options[@]}" >&2
}
