# Fuzzing needs clang and its libFuzzer, whatever builds the rest. Sets LOCKSTEP_CLANG and
# LOCKSTEP_CLANGXX, and LOCKSTEP_LIBFUZZER to the archive without a main, or to nothing.

find_program(LOCKSTEP_CLANG NAMES clang clang-14)
find_program(LOCKSTEP_CLANGXX NAMES clang++ clang++-14)
set(LOCKSTEP_LIBFUZZER "")
if(LOCKSTEP_CLANG AND LOCKSTEP_CLANGXX)
    execute_process(COMMAND "${LOCKSTEP_CLANG}" -print-runtime-dir OUTPUT_VARIABLE runtimes
                    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    foreach(suffix "" "-${CMAKE_SYSTEM_PROCESSOR}")
        if(EXISTS "${runtimes}/libclang_rt.fuzzer_no_main${suffix}.a")
            set(LOCKSTEP_LIBFUZZER "${runtimes}/libclang_rt.fuzzer_no_main${suffix}.a")
        endif()
    endforeach()
endif()

# Our own kernels compare with the numbers of their spec, which the fuzzer reads there, so tracing
# their comparisons would only cost time.
set(LOCKSTEP_INSTRUMENTED_FLAGS
    -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr,function
    -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth
    -Wno-inline-namespace-reopened-noninline)
