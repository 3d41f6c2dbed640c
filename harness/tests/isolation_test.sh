#!/usr/bin/env bash
# What a library does to its process reaches neither the command nor the spec.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"
cp "$checkout/harness/tests/specs/copy.yml" .
check=("$LOCKSTEP" check copy.yml --only against --against mine.so --cases 100 --max-size 100)

prelude='__attribute__((constructor)) static void leave(void) { exit(0); }' build_copy ''
expect_exit 2 "${check[@]}"
expect_output "cannot load mine.so: ended its process, with exit code 0"

prelude='static sem_t go, done;
static void *serve(void *p) { for (;;) { sem_wait(&go); sem_post(&done); } }
__attribute__((constructor)) static void start(void) { pthread_t t; pthread_create(&t, 0, serve, 0); }' \
    build_copy 'sem_post(&go); sem_wait(&done)' -pthread
expect_exit 0 "${check[@]}"

truncate -s 5000 mine.so
expect_exit 2 "${check[@]}"
expect_output "cannot load mine.so"

build_copy 'if (n == 3) fesetround(FE_UPWARD)'
expect_exit 1 "${check[@]}"
expect_output "[float-mode]: changed the floating-point mode of its process: rounding"
expect_output "n = 3"
build_copy 'fesetround(FE_UPWARD); feraiseexcept(FE_INEXACT); fesetround(FE_TONEAREST)'
expect_exit 0 "${check[@]}"
build_copy '' "$(cc -print-file-name=crtfastmath.o)"
expect_exit 1 "${check[@]}"
expect_output "[float-mode]: as it was loaded"
expect_output "-ffast-math"

build_copy ''
mv mine.so libinner.so
build_from -L. -Wl,--no-as-needed -linner "-Wl,-rpath,$PWD" <<<'int nothing;'
expect_exit 1 "${check[@]}"
expect_output "[missing-symbol]: the library does not export copy; only its dependency"

if [[ -x $LOCKSTEP-sanitized ]]; then
    prelude='static void *volatile kept;' build_copy 'if (n == 5) { kept = malloc(40); kept = 0; }'
    expect_exit 1 "${check[@]}" --sanitize
    expect_output "[leak]"
    expect_output "n = 5"
    prelude='static void *volatile kept;' build_copy 'kept = realloc(kept, n + 1)'
    expect_exit 0 "${check[@]}" --sanitize
fi

# A damaged entry of the cache is built again.
build_copy ''
for library in "$XDG_CACHE_HOME"/lockstep/suites/*/*.so; do
    truncate -s 3000 "$library"
done
expect_exit 0 "${check[@]}"
expect_summary
