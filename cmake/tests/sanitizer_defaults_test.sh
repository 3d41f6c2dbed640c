#!/usr/bin/env bash
# A sanitized build looks for leaks, without the guess that crashes the search (see Settings.cmake).
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"

# setting NAME: what ASan's help says of it.
setting() {
    ASAN_OPTIONS=help=1 "$LOCKSTEP" --version 2>&1 | grep -A1 -x "[[:space:]]*$1"
}

expect_exit 0 setting intercept_tls_get_addr
expect_output "Current Value: false"
expect_exit 0 setting detect_leaks
expect_output "Current Value: true"
expect grep -q "Type: *EXEC" <(readelf -h "$LOCKSTEP")
expect_summary
