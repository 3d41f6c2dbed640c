#!/usr/bin/env bash
# quick_test.sh FUZZER [FLAG...]: a seeded run from the shipped specs. More flags go to libFuzzer, so
# `-runs=-1 -max_total_time=3600` makes it a long one. An input that fails is kept beside FUZZER.
set -eu
fuzzer=$(readlink -m "$1")
if [[ ! -x $fuzzer ]]; then
    echo "skipped: clang and its libFuzzer were not found when this build was configured"
    exit 77
fi
corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT
cd "$(dirname "$0")/../.."
"$fuzzer" -seed=1 -runs=10000 -mutate_depth=2 -max_len=6000 -timeout=60 -verbosity=0 -print_funcs=0 \
    -print_final_stats=1 -dict=fuzz/frontend/words.dict "-artifact_prefix=$fuzzer-" "${@:2}" \
    "$corpus" specs/kernels specs/tests/semantics
