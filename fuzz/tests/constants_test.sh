#!/usr/bin/env bash
# constants_test.sh CLANG: within 30 seconds, a campaign finds a fault that hangs on one exact number.
tests=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=fuzz/tests/fixture.sh
source "$tests/fixture.sh"
unset LOCKSTEP_SUITE
clang=$1

has_verdict() {
    any_file night/findings -name '*.yml' || ! kill -0 "$campaign"
}

# finds TYPE SHOWN FLAG...: totals.c, compiled with these, fails on an input that shows as SHOWN.
finds() {
    rm -rf night
    "$clang" -O2 -w -shared -fPIC "-I$tests/../../specs/abi" "${@:3}" "$tests/totals.c" -o totals.so
    sed "s/^types:.*/types: {T: [$1]}/" "$tests/specs/total.yml" >"$1.yml"
    "$LOCKSTEP" fuzz "$1.yml" --only against --against ./totals.so --for 30s --jobs 1 --dir night \
        ${max_size:+--max-size "$max_size"} >log 2>&1 &
    campaign=$!
    await has_verdict
    kill $campaign 2>/dev/null
    wait $campaign
    code=$?
    output="$*: $(<log)"
    expect test $code = 1
    expect grep -qE -- "$2" log
}

traced=-fsanitize=fuzzer-no-link
finds int64 'values = \[(.*, )?-999[],]' $traced '-DVALUE_FAULT=x == -999'
finds int64 'values = \[(.*, )?1311768467294899695[],]' $traced '-DVALUE_FAULT=x == 0x1234567890abcdef'
finds int64 'values = \[(.*, )?70010[0-4][],]' $traced '-DVALUE_FAULT=x >= 700100 && x < 700105'
finds int64 'bias = -424242' $traced '-DLIST_FAULT=bias == -424242'
finds int64 'offsets = \[.*77777' $traced '-DLIST_FAULT=length == 77777'
finds int64 'values = \[(.*, )?4711[],]' $traced \
    '-DVALUE_FAULT=({ int hit = 0; switch ((int64_t)x) { case 4711: hit = 1; break; case 815: case 90210: __asm__(""); } hit; })'
finds int16 'values = \[(.*, )?-12345[],]' $traced '-DVALUE_FAULT=x == -12345'
finds float32 'values = \[(.*, )?3.14159[],]' $traced '-DVALUE_FAULT=x == 3.14159f'

# Without instrumentation: a round number, in lists too short to count down to it, and one that the
# spec names.
max_size=500 finds float32 'values = \[(.*, )?-999.0[],]' '-DVALUE_FAULT=x == -999'
finds int64 'values = \[(.*, )?31337[],]' -DMARKER=0
expect_summary
