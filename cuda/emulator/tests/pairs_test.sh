#!/usr/bin/env bash
# pairs_test.sh PAIRS [SEED...]: each right kernel passes, and each wrong one gives its finding, with
# a line of its source.
set -uo pipefail

program=$1
shift
failures=0 count=0
while read -r name kind; do
    count=$((count + 1))
    for seed in "${@:-1}"; do
        if ! said=$("$LOCKSTEP" emulate --seed "$seed" "$program" "$name" right 2>&1); then
            echo "$name, seed $seed: the right one fails: $said"
            failures=$((failures + 1))
        fi
        said=$("$LOCKSTEP" emulate --seed "$seed" "$program" "$name" wrong 2>&1)
        if [[ $? != 1 || $said != *"[$kind]"* || ! $said =~ \.cuh:[0-9]+|cudaMem ]]; then
            echo "$name, seed $seed: the wrong one gives no [$kind]: $said"
            failures=$((failures + 1))
        fi
    done
done < <("$program")
echo "$count pairs, $failures failures"
((count >= 40 && failures == 0))
