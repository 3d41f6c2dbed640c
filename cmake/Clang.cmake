# Fuzzing needs clang and its libFuzzer, whatever builds the rest. Sets LOCKSTEP_CLANG and
# LOCKSTEP_CLANGXX, and LOCKSTEP_LIBFUZZER to the archive without a main, or to nothing.

find_program(LOCKSTEP_CLANG NAMES clang clang-14)
find_program(LOCKSTEP_CLANGXX NAMES clang++ clang++-14)
set(LOCKSTEP_LIBFUZZER "")
if(LOCKSTEP_CLANG AND LOCKSTEP_CLANGXX)
    # The name depends on the version. -print-runtime-dir may name a folder that does not exist.
    foreach(suffix "" "-${CMAKE_SYSTEM_PROCESSOR}")
        execute_process(
            COMMAND "${LOCKSTEP_CLANG}" -print-file-name=libclang_rt.fuzzer_no_main${suffix}.a
            OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
        if(IS_ABSOLUTE "${archive}" AND EXISTS "${archive}")
            set(LOCKSTEP_LIBFUZZER "${archive}")
        endif()
    endforeach()
endif()
if(NOT LOCKSTEP_LIBFUZZER AND PROJECT_IS_TOP_LEVEL)
    message(STATUS "Lockstep: clang or its libFuzzer was not found; `fuzz` will not be built")
endif()

# Our own kernels compare with the numbers of their spec, which the fuzzer reads there, so tracing
# their comparisons would only cost time.
set(LOCKSTEP_INSTRUMENTED_FLAGS
    -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr,function
    -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth
    -Wno-inline-namespace-reopened-noninline)
