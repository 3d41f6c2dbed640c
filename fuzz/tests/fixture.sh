# shellcheck shell=bash
# For the tests of campaigns. They are skipped where the sanitized command was not built.

[[ -x $LOCKSTEP-sanitized ]] || exit 77
# Each kernel is then instrumented once, for all the tests.
shared_cache=${XDG_CACHE_HOME:-}
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../harness/tests/fixture.sh"
export XDG_CACHE_HOME=${shared_cache:-$XDG_CACHE_HOME}
ln -s "$checkout/harness" harness # the suite knows its specs by their paths from the checkout

# await COMMAND...: waits up to two minutes for it to succeed.
await() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    return 1
}

any_file() {
    [[ $(find "$@" -type f -print -quit) ]]
}
