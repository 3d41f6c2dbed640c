# shellcheck shell=bash
# What the script tests share. Sourcing this moves into a scratch folder with a space in its name.

set -u
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d "${TMPDIR:-/tmp}/lockstep test.XXXXXX") || exit
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
cp -r "$checkout/cli/tests/specs" specs
export XDG_CACHE_HOME=$scratch/cache
unset LOCKSTEP_SUITE
met=0
not_met=0
output=

record() {
    if (($1 == 0)); then
        met=$((met + 1))
        return
    fi
    not_met=$((not_met + 1))
    printf '%s:%d: expected %s\n%s\n' "${BASH_SOURCE[2]}" "${BASH_LINENO[1]}" "$2" "$output" >&2
}

# expect COMMAND...
expect() {
    "$@"
    record $? "$*"
}

# expect_exit CODE COMMAND...: keeps both of the command's streams in $output.
expect_exit() {
    output=$("${@:2}" 2>&1 </dev/null)
    local code=$?
    record $((code != $1)) "exit $1, not $code, from: ${*:2}"
}

# expect_output TEXT and expect_no_output TEXT look at the last expect_exit.
expect_output() {
    record "$(grep -qF -- "$1" <<<"$output" && echo 0 || echo 1)" "the output to hold: $1"
}

expect_no_output() {
    record "$(grep -qF -- "$1" <<<"$output" && echo 1 || echo 0)" "the output not to hold: $1"
}

# write_program PATH: makes a bash script of standard input.
write_program() {
    mkdir -p "$(dirname "$1")"
    { echo "#!$BASH" && cat; } >"$1"
    chmod +x "$1"
}

expect_summary() {
    echo "$met met, $not_met not met"
    ((not_met == 0 && met > 0))
}
