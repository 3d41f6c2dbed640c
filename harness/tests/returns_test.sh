#!/usr/bin/env bash
# Functions that return something other than our error, from libraries and from source files.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"
unset LOCKSTEP_SUITE

cat >last.yml <<'END'
name: last
types: {T: [bool, int8, uint16, int32, uint64, float16, float32, float64]}
symbol: last_{T}
args: {x: 'in T[n]', result: 'out T[1]', n: int32, otherwise: T}
returns: result
given: n, otherwise = draw_length(), draw_value(T); x = draw_values(T, n)
definition: result[0] = x[n - 1] if n > 0 else otherwise
END
cat >swap.yml <<'END'
name: swap
specializations: {swap32: {T: float32}, swap64: {T: float64}}
args: {z: 'out T[2]', a: T, b: T}
returns: z
given: a, b = draw_value(T), draw_value(T)
definition: z[0] = b; z[1] = a
END
cat >valid.yml <<'END'
name: valid
args: {x: 'in int32[n]', n: int64}
returns: status
given: n = draw_length(); x = draw_index(int32, n, below=9, faulty=True)
definition: |
  for i in range(n):
      if x[i] < 0: fail("negative", at=i)
END
cat >total.yml <<'END'
name: total
args: {y: 'out int32[1]', x: 'in int32[n]', n: int64}
returns: nothing
given: n = draw_length(); x = draw_values(int32, n)
definition: y[0] = sum(x)
END
{ cat "$checkout/harness/tests/specs/copy.yml" && echo 'returns: nothing'; } >copy.yml
specs=(last.yml swap.yml valid.yml total.yml copy.yml)

cat >'my code.c' <<'END'
#include <string.h>
#include "copy_against.h"
#include "last_against.h"
#include "swap_against.h"
#include "total_against.h"
#include "valid_against.h"
#ifndef WRONG
#define WRONG 0
#endif
#define LAST(name, T) \
    T last_##name(const T *x, int32_t n, T otherwise) { return n > WRONG ? x[n - 1] : otherwise; }
LAST(bool, bool) LAST(int8, int8_t) LAST(uint16, uint16_t) LAST(int32, int32_t) LAST(uint64, uint64_t)
LAST(float16, lockstep_float16) LAST(float32, float) LAST(float64, double)
#define SWAP(name, T, Z) \
    Z name(T a, T b) { T parts[] = {b, WRONG ? b : a}; Z z; memcpy(&z, parts, sizeof z); return z; }
SWAP(swap32, float, lockstep_complex64) SWAP(swap64, double, lockstep_complex128)
int valid(const int32_t *x, int64_t n) {
    for (int64_t i = 0; i < n; i++)
        if (x[i] < WRONG)
            return -7;
    return 0;
}
void total(int32_t *y, const int32_t *x, int64_t n) {
    uint32_t sum = 0;
    for (int64_t i = WRONG; i < n; i++)
        sum += (uint32_t)x[i];
    *y = (int32_t)sum;
}
void copy(int32_t *to, const int32_t *from, int64_t n) { memcpy(to, from, (4 - WRONG) * n); }
END
cp 'my code.c' mine.cpp

# check CODE FILE [ARGUMENT...]
check() {
    expect_exit "$1" "$LOCKSTEP" check --only against --against "${@:2}" --cases 300 --max-size 100 \
        --json report.json
}

check 0 'my code.c' "${specs[@]}"
expect_output "13 passed"
check 0 mine.cpp "${specs[@]}"
check 1 'my code.c' "${specs[@]}" --build-flags "-O1 -DWRONG='(2 - 1)'"
expect holds report.json '[.results[].findings[].kind] == [range(10) | "output"] + ["status", "output", "output"]'
expect_output 'fails with "status -7", but the definition succeeds'
replay=$(jq -r '.results[-1].findings[0].replay' report.json)
expect_exit 1 bash -c "$replay"
expect_exit 0 bash -c "${replay/2 - 1/0}"

# Whatever else they return, the message is about that.
expect_exit 0 "$LOCKSTEP" generate "${specs[@]}" -o . --emit against --emit reference
expect cc -O2 -shared -fPIC -I. 'my code.c' -o libmine.so
for spec in "${specs[@]}"; do
    grep -v ^returns "$spec" >"unsaid-$spec"
done
check 1 libmine.so unsaid-*.yml
expect holds report.json '[.results[].findings[].kind] == [range(13) | "returns"]'
expect_output "\`returns: nothing\`"
expect cc -O1 -shared -fPIC ./*_reference.c -o ours.so
check 1 ours.so "${specs[@]}"
expect_output "but the spec's \`returns\` says otherwise"

# Libraries are linked, and found again.
echo 'void total(int *, const int *, long); void copy(void) { total(0, 0, 0); }' >needy.c
check 2 needy.c copy.yml
expect_output "--build-flags"
echo 'void total(int *, const int *, long); void sum(int *y, int *x, long n) { total(y, x, n); }' >needy.c
sed 's/name: total/name: sum/' total.yml >sum.yml
check 0 needy.c sum.yml --build-flags '-L . -lmine'
cp needy.c needy.cc
sed -i 's/^void total/extern "C" &/' needy.cc
check 1 needy.cc sum.yml --build-flags '-L. -lmine'
expect_output 'declare it extern "C"'
check 2 libmine.so sum.yml --build-flags -lm
check 2 absent.c sum.yml
echo 'not C' >broken.c
check 2 broken.c sum.yml
expect_output "could not compile it"

expect_exit 0 "$LOCKSTEP" coverage sum.yml --only against --against needy.c --build-flags '-L. -lmine' \
    --cases 300 --max-size 100 --min-lines 100
printf '%s\n' 'int valid(int *x, long n) {' 'if (n < 0)' 'return 2;' 'while (n && x[n - 1] >= 0) n--;' \
    'return n > 0; }' >valid.c
expect_exit 1 "$LOCKSTEP" coverage valid.yml --only against --against valid.c --cases 300 --max-size 100 \
    --min-lines 100
expect_output "valid.c:3"
expect_exit 2 "$LOCKSTEP" coverage valid.yml --against libmine.so

# refused SPEC EDIT TEXT
refused() {
    sed "$2" "$1" >bad.yml
    expect_exit 2 "$LOCKSTEP" generate bad.yml -o none
    expect_output "$3"
}
refused valid.yml 's/: status/: nothing/' "\`requires\`, or write \`returns: status\`"
refused total.yml 's/: nothing/: y/; s/y\[0\] = sum(x)/fail("no")/' "returns its result cannot report"
refused total.yml 's/: nothing/: void/' "is \`nothing\`"
refused total.yml 's/: nothing/: x/' "must be \`out T[1]\`"
refused total.yml 's/: nothing/: y/; s/int32\[1\]/int32[2]/' "for a complex number"
refused total.yml 's/: nothing/: y\naliases: [[y, x]]/' "no buffer"
refused total.yml 's/: nothing/: status/; s/\by\b/status/g' "rename the argument"
sed 's/: nothing/: y/; s/y\[0\] =/if n: &/; s/^definition: /&|\n  /' total.yml >lazy.yml
expect_exit 1 "$LOCKSTEP" check lazy.yml --only reference
expect_output "leaves y[0] unwritten"

# A source file is instrumented: only its own comparison tells this number, and only ASan the fault.
if [[ -x $LOCKSTEP-sanitized ]]; then
    cat >rare.c <<'END'
int valid(const int *x, long n) {
    static volatile int seen[2];
    for (long i = 0; i < n; i++) {
        if (x[i] == 918273645)
            (seen + 1)[n > 0];
        if (x[i] < 0)
            return 1;
    }
    return 0;
}
END
    sed 's/draw_index(.*/draw_ints(int32, n, -9, 2000000000)/' valid.yml >wide.yml
    expect_exit 1 "$LOCKSTEP" fuzz wide.yml --only against --against rare.c --for 2s --max-size 32 -j 1
    expect_output "918273645"
    expect_exit 1 "$LOCKSTEP" fuzz unsaid-valid.yml --only against --against rare.c --for 1s --json report.json
    expect_exit 1 bash -c "$(jq -r '.results[0].findings[0].replay' report.json)"
    expect_output "[returns]"
fi
expect_summary
