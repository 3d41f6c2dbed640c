if(NOT LOCKSTEP_TESTS)
    return()
endif()
add_subdirectory(wrong)

# Never built: it gives the file a compile command, for clang-tidy.
add_library(lockstep_mine_source OBJECT EXCLUDE_FROM_ALL mine.c made_up_host.c)

lockstep_add_suite(harness_suite SPECS specs/lookup.yml specs/order.yml NO_CUDA NO_TESTS)
foreach(subject check replay known conditions vectors spec_faults isolation evidence callers returns)
    lockstep_add_script_test(harness_${subject} ${subject}_test.sh
                             ARGS "${CMAKE_CURRENT_BINARY_DIR}/harness_suite")
endforeach()
lockstep_add_test(harness_access SOURCES access_test.c ../supervise/access.c)
if(NOT LOCKSTEP_SANITIZE) # ASan must come before the library that this preloads
    lockstep_add_script_test(harness_shortage shortage_test.sh)
endif()
