# The shipped specs, as the suite that the command loads from ../lib.

set(kernel_folder "${PROJECT_SOURCE_DIR}/specs/kernels")
set(LOCKSTEP_SPEC_FILES "")
foreach(pattern IN LISTS LOCKSTEP_SPECS)
    if(NOT pattern MATCHES "/")
        string(APPEND pattern "/*")
    endif()
    file(GLOB matches CONFIGURE_DEPENDS "${kernel_folder}/${pattern}.yml")
    if(NOT matches AND NOT pattern STREQUAL "*/*")
        message(FATAL_ERROR "LOCKSTEP_SPECS: nothing in specs/kernels matches ${pattern}.yml")
    endif()
    list(APPEND LOCKSTEP_SPEC_FILES ${matches})
endforeach()
list(REMOVE_DUPLICATES LOCKSTEP_SPEC_FILES)
list(SORT LOCKSTEP_SPEC_FILES)

if(NOT LOCKSTEP_SPEC_FILES)
    file(GLOB stale "${PROJECT_BINARY_DIR}/lib/liblockstep-*.so")
    if(stale)
        file(REMOVE ${stale})
    endif()
    return()
endif()

lockstep_add_suite(lockstep_kernels SPECS ${LOCKSTEP_SPEC_FILES}
                   DIRECTORY "${PROJECT_BINARY_DIR}/lib" NO_TESTS)
add_dependencies(lockstep_cpu lockstep_kernels_cpu)
if(LOCKSTEP_SANITIZE) # with its checks in them, they take longer to optimize than to test
    target_compile_options(lockstep_kernels_reference PRIVATE -Og)
    target_compile_options(lockstep_kernels_model PRIVATE -Og)
endif()
if(LOCKSTEP_HAVE_CUDA)
    add_dependencies(lockstep_gpu lockstep_kernels lockstep_peers)
endif()

if(LOCKSTEP_TESTS)
    if(LOCKSTEP_HAVE_CUDA AND NOT LOCKSTEP_SANITIZE)
        add_test(NAME catalogue_emulator
                 COMMAND lockstep check --only emulator --require emulator --cases 30 --max-size 600)
        set_tests_properties(catalogue_emulator PROPERTIES LABELS emulator TIMEOUT 1800)
    endif()
    set(tests_module "${CMAKE_CURRENT_LIST_DIR}/LockstepTests.cmake")
    # The sanitizers cannot see into Awkward's library, and a few cases show them the harness.
    set(library_cases "ON --cases 2000")
    set(kernel_cases "")
    set(implementations "")
    if(LOCKSTEP_SANITIZE)
        set(library_cases "OFF --cases 100")
        set(kernel_cases "--cases;1000") # an even sample of those that a plain build runs
        if(NOT LOCKSTEP_HAVE_CUDA)
            set(implementations reference+model) # solving a case is slow there, so do it once
        endif()
    endif()
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/kernel_tests.cmake" @ONLY CONTENT [===[
include([==[@tests_module@]==])
set(prefix [==[@PROJECT_BINARY_DIR@]==])
set(checkout [==[@PROJECT_SOURCE_DIR@]==])
lockstep_kernel_tests("${prefix}/bin/lockstep" "${prefix}/lib" "" "@kernel_cases@" @implementations@)
lockstep_regression_tests("${prefix}/bin/lockstep" "${prefix}/lib" "${checkout}/fuzz/regressions")
lockstep_awkward_tests("${prefix}/bin/lockstep" "${prefix}/lib"
                       "${checkout}/specs/known/awkward-cpp-60.yml"
                       "${checkout}/../shared/awkward/kernel-test-data.json" @library_cases@)
]===])
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
                 "${PROJECT_BINARY_DIR}/kernel_tests.cmake")
endif()
