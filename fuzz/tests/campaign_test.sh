#!/usr/bin/env bash
# A campaign from start to finish: guidance, findings, resuming, shards and bad usage.
# shellcheck source=fuzz/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"
fuzz() {
    "$LOCKSTEP" fuzz --jobs 2 --time-limit 1 --json report.json "$@"
}
mine=(--only against --against mine.so)

expect_exit 0 fuzz --for 4s --dir clean
expect_output "on 3 of 3 specializations"
expect_output "6 passed, 0 failed, 3 skipped"
expect_no_output $'\r'
expect holds report.json '.report == "fuzz" and all(.results[]; .edges > 50 and .counts.drawn > 0)'
runs=$(jq .runs clean/progress/order.json)

# A second run goes on from the first, and prunes a tape that adds nothing.
tapes=(clean/corpus/order/*)
cp "${tapes[0]}" clean/corpus/order/zz-copy
head -c 16 /dev/zero >clean/corpus/order/zz-zeros
expect_exit 0 fuzz --for 2s --dir clean order
expect holds clean/progress/order.json ".runs > $runs"
expect test ! -e clean/corpus/order/zz-zeros

# A replay runs each tape, after the two that libFuzzer starts with, and changes none.
before=$(ls clean/corpus/order)
expect_exit 0 fuzz --replay --dir clean order
expect holds report.json ".campaign.runs == $(wc -l <<<"$before") + 2"
expect test "$before" = "$(ls clean/corpus/order)"
mkdir -p partial/corpus
cp -r clean/corpus/order partial/corpus
expect_exit 1 fuzz --replay --dir partial --require model
expect_output "model did not run on 2 specializations"
expect_exit 2 fuzz --replay --dir empty
expect_output "nothing ran"

mkdir -p full/corpus/order
for ((i = 0; i < 600; i++)); do echo "$i" >full/corpus/order/$i; done
expect_exit 0 fuzz --for 0.5s --dir full order --only reference
expect has_files 512 full/corpus/order/*

# Without clang it needs the libraries that were prepared elsewhere, or goes without their guidance.
expect_exit 0 fuzz --prepare prepared order
expect_exit 0 env PATH=/nowhere "$LOCKSTEP" fuzz --for 0.5s --dir guided order --prepared prepared
expect holds guided/progress/order.json '.edges > 50'
expect_exit 0 env PATH=/nowhere "$LOCKSTEP" fuzz --for 4s --dir blind order
expect_output "not instrumented"
expect holds blind/progress/order.json '.edges == 0 and .features > 5'
# So it does with a clang that has its headers and no runtime.
mkdir bare && ln -s "$(clang -print-resource-dir)/include" bare
for name in clang clang++; do
    write_program bare/bin/$name <<<"exec '$(command -v $name)' -resource-dir '$PWD/bare' \"\$@\""
done
expect_exit 0 env PATH="$PWD/bare/bin:$PATH" "$LOCKSTEP" fuzz --for 0.5s --dir blind order
expect_output "cannot link its sanitizers"
expect grep -q "Type: *EXEC" <(readelf -h "$LOCKSTEP-sanitized") # see cmake/Settings.cmake
expect_exit 2 fuzz --for 1s --dir guided lookup --prepared prepared

# An instrumented outside library guides too, and ASan watches its own memory.
compiler=clang build_mine -O0 -fsanitize=fuzzer-no-link,address \
    '-DFAULT=if (length == 5) { char *own = malloc(4); own[length] = 1; free(own); }'
expect_exit 1 fuzz --for 2s --dir outside lookup_float32 "${mine[@]}"
expect_output "heap-buffer-overflow"
expect holds report.json '.campaign.edges > 0'
expect_exit 1 bash -c "$(sed -n 's/^  replay: //p' <<<"$output")"
expect_exit 2 "$LOCKSTEP" check "${mine[@]}"
expect_output "needs --sanitize"

# Three faults, each in two specializations and one with two symptoms, are three findings.
build_mine '-DFAULT=if (length == 2) abort(); while (length == 3) getpid(); if (length > 3) result[length == 4 ? 4 : 0] = 9'
"$LOCKSTEP" fuzz --jobs 2 --time-limit 1 --for 2m --dir faulty lookup "${mine[@]}" >log &
has_all_findings() {
    has_files 8 faulty/findings/*.yml faulty/findings/related/*.yml
}
expect await has_all_findings
kill $!
wait $!
output=$(<log)
expect_output "distinct faults: 3"
expect has_files 3 faulty/findings/*.yml
expect has_files 3 faulty/findings/*-{crash,hang,out*}-*.yml
expect has_files 5 faulty/findings/related/*.yml
expect_exit 1 "$LOCKSTEP" replay faulty/findings/*.yml "${mine[@]}" --time-limit 1
expect_output "0 passed, 3 failed"

# On the next night a finding that still fails is not saved again, and one that is fixed is moved.
build_mine '-DFAULT=if (length == 2) abort()'
expect_exit 1 fuzz --for 1s --dir faulty lookup "${mine[@]}"
expect_output "distinct faults: 1"
expect has_files 1 faulty/findings/*.yml
expect has_files 6 faulty/resolved/*.yml
# A run without the library, or with one that lacks the symbol, does not resolve it.
expect_exit 1 fuzz --for 0.2s --dir faulty lookup
expect_output "in an implementation that this one does not run"
mv mine.so whole.so
build_from <<<'int nothing;'
expect_exit 1 fuzz --for 0.2s --dir faulty lookup "${mine[@]}"
expect has_files 6 faulty/resolved/*.yml
mv whole.so mine.so
# A damaged finding is named, and the campaign goes on.
truncate -s 150 faulty/findings/*crash*.yml
expect_exit 1 fuzz --for 0.5s --dir faulty lookup "${mine[@]}"
expect_output "its file is damaged"
expect holds report.json '.campaign.runs > 0'
echo '{format: 1, differences: [{kernel: lookup, when: length == 2, reason: Known.}]}' >known.yml
expect_exit 0 fuzz --for 2s --dir excused lookup "${mine[@]}" --known known.yml
expect holds report.json '.counts.excused > 0 and .counts.avoided > 0'

build_mine '-DFAULT=static int calls; if (++calls == 100) result[-1] = 0'
expect_exit 1 fuzz --for 1s --dir flaky lookup_float32 "${mine[@]}"
expect grep -q ^after: flaky/findings/*.yml
expect_exit 1 fuzz --for 0.1s --dir flaky lookup_float32 "${mine[@]}"
expect has_files 1 flaky/findings/*.yml

# Shards divide the work, and merging them loses nothing and adds nothing twice.
build_mine '-DTIE_GOES_BEHIND=false'
expect_exit 0 fuzz --for 1s --dir shard-0 --shard 0/2 "${mine[@]}"
expect_exit 1 fuzz --for 2s --dir shard-1 --shard 1/2 "${mine[@]}"
expect has_files 3 shard-?/corpus/*
for _ in once again; do
    expect_exit 1 "$LOCKSTEP" fuzz --merge --dir merged shard-0 shard-1
    expect has_files 1 merged/findings/*.yml
    expect has_files "$(find shard-?/corpus -type f | wc -l)" merged/corpus/*/*
done

# A saved finding becomes a test by being copied.
mkdir regressions ctest
cp merged/findings/*.yml regressions
cat >ctest/CTestTestfile.cmake <<END
include("$checkout/cmake/LockstepTests.cmake")
lockstep_regression_tests("$LOCKSTEP" "$LOCKSTEP_SUITE" "$PWD/regressions")
END
expect_exit 0 ctest --test-dir ctest --no-tests=error
sed -i 's/positions: .*/positions: [7]/' regressions/*.yml
expect_exit 8 ctest --test-dir ctest --no-tests=error

expect_exit 1 fuzz --for 1h --dir gpu --require cuda
expect_exit 2 fuzz --for 1h --dir gpu --only cuda
for time in 0 -5 8x h 1h30 1e3 inf "" 400d; do
    expect_exit 2 fuzz --for "$time"
done
for shard in 1 3/2 0/0 -1/2 1/2x /; do
    expect_exit 2 fuzz --shard $shard
done
expect_exit 2 fuzz --dir known.yml
expect_exit 2 "$LOCKSTEP" fuzz --merge --dir nowhere regressions
expect test ! -e nowhere -a ! -e lockstep-fuzz
echo '{"format": 2}' >clean/campaign.json
expect_exit 2 fuzz --dir clean
expect_output "reads format 1 only"
expect_summary
