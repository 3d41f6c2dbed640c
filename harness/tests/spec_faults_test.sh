#!/usr/bin/env bash
# A mistake in a spec is blamed on the spec, at its line.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"

# blames KIND TEXT EDIT [FLAG...]
blames() {
    sed "$3" "$checkout/harness/tests/specs/lookup.yml" >spec.yml
    expect_exit 1 "$LOCKSTEP" check spec.yml --only reference "${@:4}"
    expect_output "fault of the spec [$1]"
    expect_output "$2"
}
blames definition "spec.yml:22: subscript" 's/index\[i\] < count/index[i] <= count/'
blames requires "spec.yml:12: \`count > 0\` does not hold" 's/count >= 0/count > 0/'
blames given "spec.yml:15:" 's/count = draw_length()/count = [1, 2][length]/'
blames ensures "spec.yml:24:" 's/(result\[i\] > 0)/(result[i] > 1)/'
blames test "is listed as -7.0" 's/\[-6, -6/[-6, -7/'
blames definition "of \`result\` is read, but nothing has written it" 's/\] \* 2$/] * 2 + result[i] * 0/; /^ensures/,+1d' --no-tests
blames dropped "over their budget" 's/count = draw_length()/count = 1 << 40/'
blames dropped "made no array of 5000 elements" 's/= draw_length()/= 3/' --elements 5000
expect_summary
