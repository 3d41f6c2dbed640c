# shellcheck shell=bash
# Finds what a build needs and installs what is missing. Sourced by ./run and .ci/run.

missing_packages=()

say() {
    echo "lockstep: $*" >&2
}

give_up() {
    say "$@"
    exit 2
}

have() {
    command -v "$1" >/dev/null
}

# need_command COMMAND PACKAGE
need_command() {
    have "$1" || missing_packages+=("$2")
}

# need_library NAME PACKAGE: the compiler echoes the bare name of a file that it cannot find.
need_library() {
    [[ $("${CC:-cc}" "-print-file-name=$1" 2>/dev/null) == /* ]] || missing_packages+=("$2")
}

need_build_tools() {
    need_command cc gcc
    need_command c++ g++
    need_command cmake cmake
    need_command ninja ninja-build
    need_library libyaml.a libyaml-dev
    need_library libjansson.a libjansson-dev
    need_library libpopt.a libpopt-dev
    need_library libxxhash.a libxxhash-dev
}

need_test_tools() {
    need_command git git
    need_command jq jq
    need_command xmllint libxml2-utils
    need_library libmpfr.so libmpfr-dev
}

# libFuzzer comes with clang on some systems, and in a package of its own on others.
install_fuzzing_tools() {
    need_command clang clang
    install_missing_packages
    local version
    version=$(clang -dumpversion)
    [[ $(clang -print-file-name=libclang_rt.fuzzer.a) == /* ||
        $(clang "-print-file-name=libclang_rt.fuzzer-$HOSTTYPE.a") == /* ]] ||
        missing_packages+=("libclang-rt-${version%%.*}-dev")
    install_missing_packages
}

install_missing_packages() {
    ((${#missing_packages[@]})) || return 0
    local packages="${missing_packages[*]}" as_root=()
    have apt-get || give_up "please install your system's equivalents of: $packages"
    if [[ $(id -u) != 0 ]]; then
        have sudo || give_up "please have this run as root: apt-get install $packages"
        as_root=(sudo)
    fi
    say "installing with apt-get: $packages"
    # One unreachable source fails the update, yet the packages may well be in another.
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y \
        --no-install-recommends "${missing_packages[@]}" >&2 </dev/null ||
        give_up "could not install: $packages"
    missing_packages=()
}

# Looks where cmake/Cuda.cmake does.
have_nvcc() {
    have "${CUDACXX:-nvcc}" || [[ -x ${CUDA_HOME:-/usr/local/cuda}/bin/nvcc ]]
}

have_gpu() {
    [[ $(nvidia-smi -L 2>/dev/null) == GPU* ]]
}
