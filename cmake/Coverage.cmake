# gcov's counters in the framework's own C. After the tests have run, the target lockstep_coverage
# writes framework.info, for `lockstep coverage --from`.

option(LOCKSTEP_COVERAGE "Count the lines of the framework's own C that run" OFF)
set(LOCKSTEP_COVERAGE_FLAGS "")
set(LOCKSTEP_COVERAGE_RUNTIME "")
if(NOT LOCKSTEP_COVERAGE)
    return()
endif()
find_program(LOCKSTEP_LCOV lcov)
if(NOT LOCKSTEP_LCOV OR NOT CMAKE_C_COMPILER_ID STREQUAL "GNU")
    message(FATAL_ERROR "LOCKSTEP_COVERAGE needs gcc and lcov.")
endif()

# Not the C++ runtimes, which are linked into libraries that are compiled on demand.
set(LOCKSTEP_COVERAGE_FLAGS $<$<COMPILE_LANGUAGE:C>:--coverage>)
add_link_options(--coverage)
execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libgcov.a
                OUTPUT_VARIABLE LOCKSTEP_COVERAGE_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)

add_custom_target(lockstep_coverage
    COMMAND "${LOCKSTEP_LCOV}" --quiet --capture --directory "${PROJECT_BINARY_DIR}"
            --include "${PROJECT_SOURCE_DIR}/*" --output-file "${PROJECT_BINARY_DIR}/framework.info"
    COMMENT "Writing framework.info" VERBATIM)
