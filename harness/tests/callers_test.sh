#!/usr/bin/env bash
# A library is called as real callers call it, and what that finds is saved so that it replays.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"
cp "$checkout/harness/tests/specs/copy.yml" .
spec=copy.yml
against=(--only against --against mine.so)

# finds TEXT [FLAG...]: and the saved case shows it again.
finds() {
    rm -rf found
    expect_exit 1 "$LOCKSTEP" check "$spec" "${against[@]}" --findings found --json report.json "${@:2}"
    expect_output "$1"
    expect_exit 1 "$LOCKSTEP" replay found/*.yml --spec "$spec" "${against[@]}"
    expect_output "$1"
}
passes() {
    expect_exit 0 "$LOCKSTEP" check "$spec" "${against[@]}" --cases 500 --max-size 300 "$@"
}

# Each buffer has an alignment of its own, unless the spec promises more.
build_copy 'if (n > 0 && ((uintptr_t)to - (uintptr_t)from) % 16) return lockstep_success()'
finds "no more alignment than"
{ cat copy.yml && echo 'alignment: {to: 16, source: 512}'; } >aligned.yml
build_copy 'if ((uintptr_t)to % 16 || (uintptr_t)from % 512) abort()'
spec=aligned.yml passes --only reference --only model
build_copy 'if (n % 8 == 0 && (uintptr_t)to % 32) abort()'
spec=aligned.yml finds "[crash]"

build_copy 'if (n > 2) { volatile int32_t *p = from; p[2] = p[2]; }'
finds "[changed-input]: wrote source[2], but that is an input"

{ cat copy.yml && echo 'aliases: [[to, source]]'; } >aliased.yml
build_copy 'memset(to, 0, 4 * n)'
passes
spec=aliased.yml finds "\`to\` and \`source\` are one buffer"
sed 's/to: out/to: inout/; s/^definition/  to = draw_values(int32, n)\n&/' aliased.yml >inout.yml
spec=inout.yml finds "are one buffer"
build_copy ''
sed -i 's/source\[i\]/source[n - 1 - i]/; s/out int32\[n\]/out int32[n + 1]/' aliased.yml
expect_exit 0 "$LOCKSTEP" check aliased.yml --only reference --only model --cases 500 --max-size 300

# The same address and length come again with other contents.
prelude='static int32_t *last, first; static int64_t length;' build_copy \
    'if (n > 500 && from == last && n == length) { memmove(to, from, 4 * n); *to = first; return lockstep_success(); }
     last = from, length = n, first = n ? *from : 0'
finds "it needs 1 earlier call"
expect holds report.json '.results[0].findings[0].flaky == false'

# Of many earlier calls, only those that the fault needs are saved.
prelude='static int state;' build_copy \
    'if (n == 2) state |= 1; if (n == 9 && state) state = 3; if (n == 31 && state == 3) abort()'
finds "it needs 2 earlier calls"
build_copy ''
expect_exit 0 "$LOCKSTEP" replay found/*.yml --spec "$spec" "${against[@]}"
expect_exit 2 "$LOCKSTEP" replay found/*.yml --spec $spec
expect_output "this finding is of an outside library"
expect_exit 0 "$LOCKSTEP" replay found/*.yml --spec "$spec" --only reference

prelude='#include <sys/random.h>' build_copy \
    'uint32_t luck; getrandom(&luck, 4, 0); if (n > 0 && luck % 3000 == 0) return lockstep_success()'
finds "flaky: it does not happen every time"

# On a terminal, even one kernel shows how far it has come.
build_copy 'if (n == 1) usleep(5000)'
expect_exit 0 script -qec "'$LOCKSTEP' check copy.yml --only against --against mine.so --cases 1000 --max-size 9" /dev/null
expect_output "0 of 1 checked, "

# An offset past 2^31, in an input that costs nearly nothing.
for narrow in int32_t uint32_t; do
    sed "s/values\[index\[i\]\] \* 2/values[($narrow)index[i]] * 2/" "$checkout/harness/tests/mine.c" | build_from
    rm -rf found
    expect_exit 1 "$LOCKSTEP" check lookup_float32 "${against[@]}" --findings found
    expect_output "elements, all 0 but for"
    expect test "$(cat found/* | wc -c)" -lt 5000
    expect_exit 1 "$LOCKSTEP" replay found/*.yml "${against[@]}"
done
# A library that walks all of such an input is right, and is spared the rest.
build_mine '-DFAULT=for (volatile int64_t k = 0; count > 1 << 30 && k < count; k++) continue'
expect_exit 0 "$LOCKSTEP" check lookup_float32 "${against[@]}" --time-limit 1
expect_output "the library takes too long over one"
expect_exit 0 "$LOCKSTEP" replay found/*.yml --only reference
sed -i 's/at: {0:/at: {-1:/' found/*.yml
expect_exit 2 "$LOCKSTEP" replay found/*.yml --only reference
expect_output "this list lies outside"
expect_summary
