#!/usr/bin/env bash
# --against-cuda and the callbacks, with the host standing in for a GPU. examples/ has real ones.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/expect.sh"
prefix=$(dirname "$LOCKSTEP")/..
spec=specs/folds/count.yml
read -ra host_flags <<<"${1:-}"
compile() {
    cc -std=c11 -Wall -Werror -fPIC -I"$prefix/include" "$@"
}

expect_exit 0 "$LOCKSTEP" list $spec
cp -r "$XDG_CACHE_HOME"/lockstep/suites/* suite
expect compile -shared "$checkout/cli/tests/host_as_gpu.c" -o suite/liblockstep-cuda.so
expect_exit 0 "$LOCKSTEP" generate $spec -o . --emit against-cuda

cat >mine.c <<'END'
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "count_negatives_against_cuda.h"
lockstep_error count_negatives_cuda(cudaStream_t stream, int64_t *total, const int32_t *values,
                                    int64_t length) {
    lockstep_error error = lockstep_success();
    *total = 0;
    for (int64_t i = 0; i < length; i++)
        *total += values[i] < 0;
    if (length > 4) {
        FAULT;
    }
    return error;
}
END

# finds CODE FAULT TEXT
finds() {
    rm -rf lockstep-findings
    expect compile -shared "-DFAULT=$2" mine.c -o mine.so
    expect_exit "$1" check --against-cuda mine.so
    expect_output "$3"
}
check() {
    "$LOCKSTEP" check --suite suite --only against --cases 100 --max-size 100 --time-limit 1 "$@"
}

finds 1 'total[1] = 0' "wrote total[1]"
finds 1 'error.str = "no memory", error.filename = LOCKSTEP_COULD_NOT_RUN' "no memory"
finds 1 '*(const char **)stream = "an illegal access"' "an illegal access"
expect_output "length = 5" # shrinking needs a new process after each such fault
expect_output "--against-cuda mine.so"
expect_exit 1 "$LOCKSTEP" replay lockstep-findings/*.yml --suite suite --only against \
    --against-cuda mine.so
finds 0 '' "mine.so, on the GPU"

# A result that is returned on the host is compared as if it were on the device.
mkdir returning
sed "\$a returns: total" $spec >returning/count.yml
expect_exit 0 "$LOCKSTEP" list returning/count.yml
cp -r "$(dirname "$(grep -l 'returns: total' "$XDG_CACHE_HOME"/lockstep/suites/*/suite_checked.c)")" returning/suite
cp suite/liblockstep-cuda.so returning/suite
expect_exit 0 "$LOCKSTEP" generate returning/count.yml -o returning --emit against-cuda
cat >returning/mine.c <<'END'
#include "count_negatives_against_cuda.h"
int64_t count_negatives_cuda(cudaStream_t stream, const int32_t *values, int64_t length) {
    return length ? (*values < LIMIT) + count_negatives_cuda(stream, values + 1, length - 1) : 0;
}
END
for limit in 1 0; do
    expect compile -shared -DLIMIT=$limit returning/mine.c -o returning/mine.so
    expect_exit $limit env -C returning "$LOCKSTEP" check --suite suite --only against --cases 100 \
        --max-size 100 --against-cuda mine.so
done
expect_exit 1 check --against-cuda returning/mine.so
expect_output "[returns]"

expect_exit 1 check --against-cuda suite/liblockstep-reference.so
expect_output "does not export count_negatives_cuda"
expect_exit 2 check --against-cuda absent.so
expect_exit 2 check --against-cuda mine.so --against mine.so
NO_GPU=1 expect_exit 2 check --against-cuda mine.so
expect_output "cannot start mine.so on a GPU: no GPU today"

# The sanitizer is started once, on the same command line, and its verdict is the exit code.
write_program tools/compute-sanitizer <<'END'
echo "started with $1"
while [[ $1 == --* ]]; do shift; done
"$@" && exit 1
END
PATH=$scratch/tools:$PATH expect_exit 1 check --against-cuda mine.so --compute-sanitizer racecheck
expect_output "1 passed"
expect test "$(grep -c 'started with --tool=racecheck' <<<"$output")" = 1
# What the sanitizer takes in a worker is not held against the kernel.
expect compile -shared mine.c -o mine.so \
    '-DFAULT=static char *held; if (!held) held = memset(malloc(9L << 28), 1, 9L << 28), sleep(1)'
PATH=$scratch/tools:$PATH expect_exit 1 check --against-cuda mine.so --compute-sanitizer racecheck
expect_output "1 passed, 0 failed"
PATH=/nowhere CUDA_HOME=/nowhere expect_exit 2 check --against-cuda mine.so --compute-sanitizer memcheck
expect_output "compute-sanitizer: error: not found"

cat >program.c <<'END'
#include <lockstep/callbacks.h>
#include <stdlib.h>
#include <string.h>

static void call(void *user, const lockstep_call *call, lockstep_error *error) {
    const lockstep_argument *values = &call->arguments[1];
    int64_t *total = call->arguments[0].data;
    int64_t length = *(int64_t *)call->arguments[2].data;
    if (strcmp(values->type, "int32") != 0 || values->length != length || !call->stream != !user)
        error->str = "the call is described wrongly";
    *total = 0;
    for (int64_t i = 0; i < length + (getenv("OVERREAD") != NULL); i++)
        *total += ((const int32_t *)values->data)[i] < 0;
}

int main(int argc, char **argv) {
    const char *names[] = {getenv("NAME"), NULL};
    lockstep_implementation mine = {LOCKSTEP_CALLBACKS_VERSION, "my counter", call, .names = names,
                                    .user = getenv("GPU"), .on_gpu = getenv("GPU") != NULL};
    mine.version += getenv("NEWER") != NULL;
    return lockstep_run(&mine, argc, (const char *const *)argv);
}
END
expect compile "${host_flags[@]}" program.c -o program -L"$prefix/lib" -llockstep "-Wl,-rpath,$prefix/lib"
program() {
    ./program check --only against --cases 100 --max-size 100 "$@"
}
expect_exit 0 program $spec
expect_output "against: my counter"
GPU=1 expect_exit 0 program --suite suite
NAME=no_such_kernel expect_exit 2 program --suite suite
OVERREAD=1 expect_exit 1 program $spec
expect_output "read values["
expect_output "./program replay"
NEWER=1 expect_exit 2 program $spec
expect_exit 2 program $spec --against mine.so
expect_exit 2 program $spec --symbol no_such_symbol
expect_exit 2 ./program mutate
if [[ -e $prefix/bin/lockstep-sanitized ]]; then # then the library has libFuzzer too
    sed 's/\[i\] < 0;/[i] < 0 || ((const int32_t *)values->data)[i] == 918273645;/' program.c >rare.c
    expect clang -c -fsanitize=fuzzer-no-link -I"$prefix/include" rare.c
    expect compile rare.o -o rare -L"$prefix/lib" -llockstep "-Wl,-rpath,$prefix/lib"
    for seed in {1..30}; do # it resumes, so a slow machine only takes more rounds
        output=$(./rare fuzz $spec --only against --max-size 32 --jobs 1 --for 0.5 --seed "$seed" 2>&1) || break
    done
    expect_output "values = [918273645]"
    expect_output "./rare replay"
else
    expect_exit 2 ./program fuzz $spec
    expect_output "built without libFuzzer"
fi

expect_summary
