# shellcheck shell=bash
# Sourced by the other scripts. `need_packages NAME...` installs the Debian packages that are missing.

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
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}

need_build_packages() {
  need_packages g++ cmake ninja-build pkg-config libarchive-dev libboost-program-options-dev \
    libboost-test-dev libfmt-dev libhwy-dev libtbb-dev nlohmann-json3-dev zlib1g-dev
}

# These write build/ and build-sanitized/, and compile nothing.
configure_release() {
  need_build_packages
  cmake --preset release --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR="${CI:-false}" >&2
}

configure_sanitized() {
  need_build_packages
  need_packages clang libclang-rt-dev
  cmake --preset sanitized --log-level=WARNING >&2
}
