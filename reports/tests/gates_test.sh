#!/usr/bin/env bash
# The gates on lines and branches, on tracefiles from anywhere.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
mkdir -p project/src && cd project || exit
seq 10 >'src/a b.c'
seq 20 29 >src/other.c
git init -q -b main . && git add . && git commit -qm start && git switch -qc work

# trace NAME TEST FILE LINE...
trace() {
    printf '%s\n' "TN:$2" "SF:$3" "${@:4}" end_of_record >>"../$1.info"
}
gate() {
    expect_exit "$1" "$LOCKSTEP" coverage "${@:2}"
}

trace two_thirds unit "$PWD/src/a b.c" FN:1,f DA:1,5 DA:2,0,checksum DA:3,1e+20 \
    'BRDA:1,e0,f(a, b),1' BRDA:1,0,1,-
gate 0 --from ../two_thirds.info --min-lines 66.66 --min-branches 50%
gate 1 --from ../two_thirds.info --min-lines 66.67
expect_output "src/a b.c:2: never ran"
expect_no_output "branch 0,1"
gate 1 --from ../two_thirds.info --min-branches 50.1
expect_output "src/a b.c:1: branch 0,1 was never taken"

# Another checkout, other line endings and another test name.
printf '\xef\xbb\xbfTN:more\r\nSF:/far/away/src/a b.c\r\nDA:2,1\r\nend_of_record\r\n' >../far.info
(cd src && "$LOCKSTEP" coverage --from ../../two_thirds.info --from ../../far.info --min-lines 100 \
    --dir ../../merged >/dev/null 2>&1)
expect test $? = 0
expect test "$(grep ^SF: ../merged/coverage.info)" = "SF:src/a b.c"
gate 1 --from ../far.info --min-branches 1
expect_output "its records hold no branches"
trace empty '' src/other.c
gate 1 --from ../empty.info --min-lines 1

# Specializations and implementations never make up for each other.
trace cpu model__k_int32 k.yml DA:1,1
trace cpu model__k_int64 k.yml DA:1,1
trace gpu cuda__k_int32 k.yml DA:1,1
trace gpu cuda__k_int64 k.yml DA:1,0
gate 0 --from ../cpu.info --min-lines 100
gate 1 --from ../cpu.info --require cuda
expect_output "required, and was not measured"
gate 0 --from ../cpu.info --from ../gpu.info --require cuda
gate 1 --from ../cpu.info --from ../gpu.info --min-lines 75
expect_output "k.yml:1: never ran in cuda: k_int64"

gate 2 --from ../cpu.info --min-patch 1 --base nowhere
gate 2 --from ../cpu.info --min-patch 1 --base=--output=written
gate 2 --from ../cpu.info --min-patch 1
gate 2 --from ../cpu.info --cases 5
gate 2 --from ../cpu.info --exclude '*'
gate 2 --from ../missing.info
for percentage in 101 -1 1.234 nan 5x '' .5; do
    gate 2 --from ../cpu.info --min-lines="$percentage"
done
for bad in '' 'SF:a\nDA:1,1' 'DA:1,1' 'SF:a\nDA:x\nend_of_record' 'SF:a\nDA:1,nan\nend_of_record' \
    'SF:a\nBRDA:1,2\nend_of_record' 'SF:a\nSF:b\nend_of_record' '{"json": 1}' 'SF:a\0\nend_of_record'; do
    printf '%b\n' "$bad" >../bad.info
    gate 2 --from ../bad.info
    expect_output "bad.info"
done
mkdir -p ../mine/html && touch ../mine/html/precious
gate 0 --from ../two_thirds.info --dir ../mine
expect test -f ../mine/html/precious

# An outside library, built with --coverage and driven by a check.
if command -v lcov >/dev/null; then
    cat >mine.c <<'END'
#include <stdint.h>
typedef struct { const char *str, *filename; int64_t at, attempt; } Error;
Error count_negatives(int64_t *total, const int32_t *values, int64_t length) {
    if (length < 0)
        return (Error){"never", 0, 0, 0};
    *total = 0;
    for (int64_t i = 0; i < length; i++)
        *total += values[i] < 0;
    return (Error){0};
}
END
    expect gcc --coverage -fPIC -shared mine.c -o mine.so
    expect_exit 0 "$LOCKSTEP" check ../specs/folds/count.yml --against mine.so --only against --cases 50
    expect_exit 0 lcov --quiet --capture --directory . --output-file ../mine.info
    gate 1 --from ../mine.info --min-lines 100
    expect_output "mine.c:5: never ran"
    gate 0 --from ../mine.info --min-lines 85
fi
expect_summary
