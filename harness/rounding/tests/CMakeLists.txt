if(NOT LOCKSTEP_TESTS)
    return()
endif()

# Never built: it gives the file a compile command, for clang-tidy.
add_library(lockstep_numerics_source OBJECT EXCLUDE_FROM_ALL numerics.c)

lockstep_add_test(rounding_orders SOURCES orders_test.c LINK lockstep_harness)
lockstep_add_suite(rounding_suite SPECS doubts.yml NO_CUDA NO_TESTS)
lockstep_add_test(rounding_walk SOURCES walk_test.c LINK lockstep_harness
                  ARGS "${PROJECT_BINARY_DIR}/specs/tests/semantics/language"
                       "${CMAKE_CURRENT_BINARY_DIR}/rounding_suite")
# The suites name their specs from there.
set_tests_properties(rounding_walk PROPERTIES WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
foreach(subject judge rules mutants openblas fftw)
    lockstep_add_script_test(rounding_${subject} ${subject}_test.sh)
endforeach()
if(NOT LOCKSTEP_SANITIZE) # Python cannot load a library that needs ASan
    lockstep_add_script_test(rounding_scipy scipy_test.sh)
endif()
