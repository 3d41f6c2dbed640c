# Never built: it gives the files a compile command, for clang-tidy.
add_library(lockstep_full_disk_source OBJECT EXCLUDE_FROM_ALL full_disk.c totals.c)

lockstep_add_test(fuzz_guidance SOURCES guidance_test.c LINK lockstep_fuzz)

if(LOCKSTEP_SANITIZE) # there is then no sanitized command
    return()
endif()

set(suite "${PROJECT_BINARY_DIR}/harness/tests/harness_suite")
foreach(subject campaign interruptions slurm)
    lockstep_add_script_test(fuzz_${subject} ${subject}_test.sh LABELS fuzz ARGS "${suite}")
endforeach()

lockstep_add_script_test(fuzz_constants constants_test.sh LABELS fuzz ARGS "${LOCKSTEP_CLANG}")

set(archives lockstep_fuzz lockstep_harness lockstep_inputs lockstep_suite lockstep_specs
             lockstep_reference_emitter lockstep_cuda_emitter lockstep_base lockstep::yaml
             lockstep::jansson lockstep::popt lockstep::xxhash)
list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>")
lockstep_add_script_test(fuzz_engine engine_test.sh LABELS fuzz
                         ARGS "${suite}" $<TARGET_OBJECTS:lockstep_fuzz_target_source> ${archives}
                              ${LOCKSTEP_COVERAGE_RUNTIME})

# docs/fuzzing.md has the command for all the groups, which takes too long for every change.
if(LOCKSTEP_SPECS STREQUAL "*")
    foreach(group reported conduct)
        lockstep_add_script_test(fuzz_wrong_${group} wrong_test.sh LABELS fuzz wrong
                                 ARGS $<TARGET_FILE:lockstep_wrong> ${group} 0.5 --only against)
    endforeach()
endif()
