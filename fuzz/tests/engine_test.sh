#!/usr/bin/env bash
# engine_test.sh SUITE OBJECT...: the plain target, linked as an outside builder would link it.
# shellcheck source=fuzz/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"

expect clang++ -fsanitize=fuzzer,address,undefined -no-pie -Wl,--start-group "${@:2}" \
    -Wl,--end-group -o target
export ASAN_OPTIONS=detect_leaks=0
expect_exit 0 ./target -seed=1 -runs=2000
expect_output "Done 2000 runs"

build_mine '-DFAULT=if (length == 2) result[0] = 9'
export LOCKSTEP_FUZZ_AGAINST=mine.so LOCKSTEP_FUZZ_SYMBOL=lookup_float64
expect_exit 77 ./target -seed=1 -max_total_time=60
expect_output "FAILED lookup_float64: against [output]"
expect_exit 2 env LOCKSTEP_FUZZ_SYMBOL=absent ./target
expect_summary
