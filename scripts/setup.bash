# shellcheck shell=bash
# What ./dev and its scripts share: installing packages, and building a preset.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The Debian 12 packages of a group.
packages_of() {
  case $1 in
    build)
      echo g++ ccache cmake ninja-build pkg-config libhwy-dev libtomlplusplus-dev libcli11-dev \
        nlohmann-json3-dev libpng-dev zlib1g-dev libcgif-dev libwebp-dev libstb-dev \
        libcpp-httplib-dev libjs-codemirror libutf8proc-dev libsdl2-dev fonts-dejavu-core \
        libfreetype-dev libharfbuzz-dev fonts-tuffy libpugixml-dev libzip-dev
      ;;
    test)
      echo libgtest-dev libgmock-dev librapidcheck-dev libcairo2-dev libgif-dev librlottie-dev \
        ffmpeg webp zip unzip locales git file dpkg-dev libegl-dev libgles-dev libegl-mesa0 \
        love luajit xvfb xauth python3 libgl1-mesa-dri fonts-cantarell
      [[ -n ${CHROMIUM:-} ]] || command -v google-chrome >/dev/null || echo chromium
      ;;
    node) command -v npm >/dev/null || echo nodejs npm ;;
    package) echo file dpkg-dev ;;
    bench) echo libagg-dev libtweeny-dev qtbase5-dev libcairo2-dev librlottie-dev time ;;
    clang) echo clang-19 libclang-rt-19-dev llvm-19 ;;
    lint) echo clang-format-19 clang-tidy-22 shellcheck git ;;
    wasm) echo emscripten ;;
    web)
      echo lld-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 \
        libclang-rt-19-dev-wasm32 binaryen
      ;;
    aarch64) echo g++-aarch64-linux-gnu qemu-user ;;
    cortex-m7)
      echo gcc-arm-none-eabi libstdc++-arm-none-eabi-newlib libnewlib-arm-none-eabi qemu-system-arm
      ;;
    windows) echo g++-mingw-w64-x86-64-posix ;;
  esac
}

# The system that the package names, and the freedom from compiler warnings, are known to hold for.
on_debian_12() {
  local release=${OS_RELEASE:-/etc/os-release}
  grep -qsx 'ID=debian' "$release" && grep -qsx 'VERSION_ID="12"' "$release"
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]; }

is_offered() { [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) == *'Candidate: '[0-9]* ]]; }

# What another system with apt may call a package of Debian 12.
other_name_of() {
  case $1 in
    chromium) echo chromium-browser ;;
    g++-mingw-w64-x86-64-posix) echo g++-mingw-w64-x86-64 ;;
    pkg-config) echo pkgconf ;;
    *) echo "$1" ;;
  esac
}

# Says which of those packages this system offers, and which it lacks. It installs nothing.
name_missing() {
  local package other offered=() absent=()
  for package; do
    other=$(other_name_of "$package")
    if is_installed "$other"; then
      continue
    elif is_offered "$package"; then
      offered+=("$package")
    elif is_offered "$other"; then
      offered+=("$other")
    else
      absent+=("$package")
    fi
  done
  if ((${#offered[@]})); then
    echo "dev: packages are installed for you only on Debian 12. If this fails, run:"
    echo "  sudo apt-get install ${offered[*]}"
  fi
  if ((${#absent[@]})); then
    echo "dev: apt knows none of these here, unless \`apt-get update\` is due: ${absent[*]}"
    echo "  Get what they hold in another way; CMAKE_PREFIX_PATH says where libraries are."
  fi
}

install_missing() {
  local package missing=() sudo=()
  if ! command -v apt-get >/dev/null; then
    echo "dev: if this fails, install your system's equivalents of these Debian packages: $*"
    return
  fi
  for package; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  if ! on_debian_12; then
    name_missing "${missing[@]}"
    return
  fi
  ((EUID == 0)) || sudo=(sudo)
  echo "dev: installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need GROUP...: installs those groups; `node` brings the npm packages too.
need() {
  local group wanted=() more
  for group; do
    read -ra more <<<"$(packages_of "$group" | tr '\n' ' ')"
    wanted+=(${more[@]+"${more[@]}"})
  done
  if ((${#wanted[@]})); then install_missing "${wanted[@]}" >&2; fi
  if [[ " $* " == *" node "* ]] &&
    ! cmp -s "$root/package-lock.json" "$root/node_modules/.installed"; then
    (cd "$root" && npm ci --no-audit --no-fund --loglevel=error >&2)
    cp "$root/package-lock.json" "$root/node_modules/.installed"
  fi
}

cores() { getconf _NPROCESSORS_ONLN; }

# The folders in build/ share their objects through ccache. It sees each path from the build folder,
# so folders that lie equally deep, and have the same flags, compile a file once between them.
share_objects() {
  command -v ccache >/dev/null || return 0
  export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER:-ccache}
  export CCACHE_DIR=${CCACHE_DIR:-$root/build/ccache} CCACHE_BASEDIR=$root CCACHE_DEPEND=1
  # Without these it keeps nothing that uses a precompiled header.
  export CCACHE_SLOPPINESS=pch_defines,time_macros
}

# Warnings are errors for every preset or for none, since objects could not be shared otherwise.
configure() {
  local strict=OFF
  share_objects
  [[ ! -f $root/build/$1/build.ninja ]] || return 0
  if on_debian_12; then strict=ON; fi
  (cd "$root" && cmake --preset "$1" -DANIMA_WERROR=$strict -DANIMA_UNITY=ON \
    --log-level=WARNING >&2)
}

# build PRESET [TARGET...]: says nothing on standard output.
build() {
  local preset=$1 quiet=()
  shift
  configure "$preset"
  [[ -t 2 ]] || quiet=(--quiet)
  ninja -C "$root/build/$preset" -j "$(cores)" ${quiet[@]+"${quiet[@]}"} "$@" >&2
}
