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

# holds FILE FILTER: whether jq's filter is true of the file.
holds() {
    jq -e "$2" "$1" >/dev/null
}

# has_files COUNT PATH...
has_files() {
    [[ $(find "${@:2}" -maxdepth 0 2>/dev/null | wc -l) == "$1" ]]
}
