#!/usr/bin/env bash
# Every random definition is planned, and the model agrees with the reference on it. So does CUDA,
# where there is a GPU. Between them the definitions have every form and call every primitive.
#
# Usage: random_specs_test.sh RANDOM_SPECS FIRST_SEED COUNT
writer=$(readlink -f "$1")
# shellcheck source=cli/tests/expect.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cli/tests/expect.sh"

# How many of the kernels in all.cu have a line that matches each pattern.
count_primitives() {
    while IFS=: read -r name pattern; do
        awk -v name="$name" -v pattern="${pattern# }" '
            /^namespace \{ namespace / { seen = 0 }
            !seen && $0 ~ pattern { count += seen = 1 }
            END { printf "%6d %s\n", count, name }' all.cu
    done <<'PRIMITIVES'
map: ls::map[(]
expand: ls::expand[(]
reduce: ls::reduce<
reduce_lists: ls::reduce_lists<
folds that share a pass: ls::pass_lists[(]
scan: ls::stream[(].*total
scan that stops at a failure: ls::stream[(]ls_call, ls::gate
fused scan and expand: ls::stream[(].*total, ls_Stage
counter within lists: count_lists[(]
stores that count:  ls_amount[(]
check of an outer loop: ls::check_loop[(]
check of lists: ls::check_lists[(]
guarded load: _inside[(]
sort: ls::Sorted<
fused sort and expand: ls::sort_expand<
keyed scan: ls::Keyed
counts saved in bytes: ls::Counts
carry: [.]scan[(]
carry within lists: [.]scan_lists[(]
atomic update: ls::update<
sorted updates: ls::Updates<
last store wins: ls::Last<
temp in one thread: ls::Temp<
sorted in one thread: ls::Sorter<
copy of an aliased input: ls::unaliased[(]
PRIMITIVES
}

mkdir random
expect_exit 0 "$writer" random "$2" "$3"
forms=$output
expect_exit 0 "$LOCKSTEP" generate --emit cuda --unit all -o . random/*.yml
output=$(printf 'Of %d definitions, with each form:\n%s\nWith each primitive:\n%s' \
    "$3" "$forms" "$(count_primitives)")
echo "$output"
expect_no_output " 0 "
# Optimizing them would take longer than running them.
write_program "$PWD/unoptimized-cc" <<<"exec ${CC:-cc} \"\$@\" -O0"
write_program "$PWD/unoptimized-cxx" <<<"exec ${CXX:-c++} \"\$@\" -O0"
export CC=$PWD/unoptimized-cc CXX=$PWD/unoptimized-cxx
expect_exit 0 "$LOCKSTEP" check --cases 400 --max-size 300 --require model random/*.yml
expect_summary
