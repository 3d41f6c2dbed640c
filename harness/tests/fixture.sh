# shellcheck shell=bash
# For the tests that put mine.c on trial. Their first argument is the suite made from specs/.

# shellcheck source=cli/tests/expect.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cli/tests/expect.sh"
export LOCKSTEP_SUITE=$1

# build_mine [FLAG...]: makes mine.so, with $compiler if that is set.
build_mine() {
    expect "${compiler:-cc}" -O1 -shared -fPIC -I"$checkout/specs/abi" "$@" \
        "$checkout/harness/tests/mine.c" -o mine.so
}

# build_from FLAG...: makes mine.so of the C on standard input.
build_from() {
    { printf '#include <%s.h>\n' fenv pthread semaphore stdint stdlib string lockstep/error && cat; } >mine.c
    expect "${compiler:-cc}" -O1 -shared -fPIC -w -I"$checkout/specs/abi" mine.c -o mine.so -lm "$@"
}

# build_copy STATEMENTS [FLAG...]: makes mine.so, whose `copy` runs these and then does its job.
build_copy() {
    build_from "${@:2}" <<<"${prelude:-}
lockstep_error copy(int32_t *to, int32_t *from, int64_t n) {
    $1;
    memmove(to, from, 4 * n);
    return lockstep_success();
}"
}

# holds FILE FILTER: whether jq's filter is true of the file.
holds() {
    jq -e "$2" "$1" >/dev/null
}

# has_files COUNT PATH...
has_files() {
    [[ $(find "${@:2}" -maxdepth 0 2>/dev/null | wc -l) == "$1" ]]
}
