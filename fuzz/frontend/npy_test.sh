#!/usr/bin/env bash
# npy_test.sh FUZZER [FLAG...]: as quick_test.sh, for the reader of .npy files.
set -eu
corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT

# seed NAME DTYPE FORTRAN_ORDER SHAPE ELEMENTS
seed() {
    printf '\x93NUMPY\1\0\x46\0%-69s\n%s' "{'descr': '$2', 'fortran_order': $3, 'shape': $4, }" "$5" \
        >"$corpus/$1"
}
seed cube '>i2' True '(2, 1, 3)' aabbccddeeff
seed complex '<c8' True '(1L, 2L)' realimagREALIMAG
seed scalar '|V2' False '()' xy
seed empty '|b1' True '(0, 99999999999)' ''
"$1" -seed=1 -runs=50000 -max_len=300 -timeout=60 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
    "-artifact_prefix=$1-" "${@:2}" "$corpus"
