# libFuzzer needs clang, whatever builds the rest, so the compiler's sources are compiled again here.

# Never built: it gives the files a compile command, for clang-tidy.
add_library(frontend_fuzzer_source OBJECT EXCLUDE_FROM_ALL target.c mutator.c npy_target.c)

set(fuzzer "${CMAKE_CURRENT_BINARY_DIR}/frontend_fuzzer")
if(NOT LOCKSTEP_SANITIZE) # it is sanitized either way, so one build folder is enough
    lockstep_add_script_test(frontend_fuzzer quick_test.sh ARGS "${fuzzer}")
endif()
if(NOT LOCKSTEP_LIBFUZZER OR LOCKSTEP_SANITIZE)
    return()
endif()

set(sources "${CMAKE_CURRENT_SOURCE_DIR}/target.c" "${CMAKE_CURRENT_SOURCE_DIR}/mutator.c")
foreach(library lockstep_base lockstep_specs lockstep_reference_emitter lockstep_cuda_emitter)
    get_target_property(library_sources ${library} SOURCES)
    list(APPEND sources ${library_sources})
endforeach()
set(objects "")
foreach(source IN LISTS sources)
    file(RELATIVE_PATH object "${PROJECT_SOURCE_DIR}" "${source}")
    string(MAKE_C_IDENTIFIER "${object}" object)
    add_custom_command(OUTPUT ${object}.o
        COMMAND "${LOCKSTEP_CLANG}" -std=c11 -D_GNU_SOURCE -O1 -gline-tables-only
                -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
                "-I${PROJECT_SOURCE_DIR}" "-I${PROJECT_SOURCE_DIR}/specs/abi"
                "-I${LOCKSTEP_YAML_INCLUDE_DIR}" -MD -MF ${object}.d -c "${source}" -o ${object}.o
        DEPENDS "${source}" DEPFILE ${object}.d VERBATIM)
    list(APPEND objects ${object}.o)
endforeach()
add_custom_command(OUTPUT "${fuzzer}"
    COMMAND "${LOCKSTEP_CLANG}" -fsanitize=fuzzer,address,undefined ${LOCKSTEP_ASAN_PROGRAM_FLAGS}
            ${objects} "${LOCKSTEP_YAML_LIBRARY}" "${LOCKSTEP_JANSSON_LIBRARY}" -o "${fuzzer}"
    DEPENDS ${objects} VERBATIM)
add_custom_target(lockstep_frontend_fuzzer ALL DEPENDS "${fuzzer}")
add_dependencies(lockstep_frontend_fuzzer lockstep_reference_emitter) # which generates a source

set(npy_fuzzer "${CMAKE_CURRENT_BINARY_DIR}/npy_fuzzer")
set(sources fuzz/frontend/npy_target.c specs/lang/npy.c specs/lang/types.c base/workspace.c)
list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/")
add_custom_command(OUTPUT "${npy_fuzzer}"
    COMMAND "${LOCKSTEP_CLANG}" -std=c11 -D_GNU_SOURCE -O1 -gline-tables-only
            -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all "-I${PROJECT_SOURCE_DIR}"
            "-I${PROJECT_SOURCE_DIR}/specs/abi" ${LOCKSTEP_ASAN_PROGRAM_FLAGS} ${sources} -o "${npy_fuzzer}"
    DEPENDS ${sources} "${PROJECT_SOURCE_DIR}/specs/lang/npy.h" VERBATIM)
add_custom_target(lockstep_npy_fuzzer ALL DEPENDS "${npy_fuzzer}")
lockstep_add_script_test(npy_fuzzer npy_test.sh ARGS "${npy_fuzzer}")
