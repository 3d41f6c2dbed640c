# The sanitized command, which `fuzz` and `--sanitize` start, and the model's runtime for the
# libraries that it compiles. The command is the plain one's own objects, linked again by clang: only
# the kernels are instrumented, so the harness neither slows the engine nor misleads it.

# A sanitized build has libraries that bring an ASan of their own, and a process can hold only one.
if(NOT LOCKSTEP_LIBFUZZER OR NOT PROJECT_IS_TOP_LEVEL OR LOCKSTEP_SANITIZE)
    return()
endif()

set(command "${PROJECT_BINARY_DIR}/bin/lockstep-sanitized")
get_target_property(libraries lockstep_cli LINK_LIBRARIES)
list(APPEND libraries lockstep_inputs lockstep_suite lockstep_reference_emitter lockstep_cuda_emitter
     lockstep_specs lockstep_base lockstep::yaml lockstep::jansson lockstep::popt lockstep::xxhash)
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
set(objects $<TARGET_OBJECTS:lockstep_cli> $<TARGET_OBJECTS:lockstep_sanitizer_settings>)
# These replace libFuzzer's own hooks; see fuzz/constants.c.
set(hooks cmp1 cmp2 cmp4 cmp8 const_cmp1 const_cmp2 const_cmp4 const_cmp8 switch)
list(TRANSFORM hooks REPLACE ".+" "-Wl,--defsym=__sanitizer_cov_trace_\\0=lockstep_trace_\\0")
add_custom_command(OUTPUT "${command}"
    COMMAND "${LOCKSTEP_CLANGXX}" -fsanitize=address,undefined ${LOCKSTEP_ASAN_PROGRAM_FLAGS}
            -o "${command}" ${objects}
            -Wl,--start-group ${archives} -Wl,--end-group ${LOCKSTEP_COVERAGE_RUNTIME}
            -Wl,--whole-archive "${LOCKSTEP_LIBFUZZER}" -Wl,--no-whole-archive ${hooks}
            "-Wl,--dynamic-list=${CMAKE_CURRENT_LIST_DIR}/sanitized.list"
    DEPENDS lockstep_cli lockstep_sanitizer_settings ${objects} ${archives}
    COMMENT "Linking the sanitized command" COMMAND_EXPAND_LISTS VERBATIM)

# A program with callbacks cannot become that command, so their library has the engine too.
target_link_libraries(lockstep_library PRIVATE
                      -Wl,--whole-archive "${LOCKSTEP_LIBFUZZER}" -Wl,--no-whole-archive)
target_link_options(lockstep_library PRIVATE ${hooks})
set_target_properties(lockstep_library PROPERTIES LINKER_LANGUAGE CXX)

set(runtime "${PROJECT_BINARY_DIR}/lib/lockstep/liblockstep_model_instrumented.a")
get_target_property(sources lockstep_model_runtime SOURCES)
set(objects "")
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(object "${PROJECT_BINARY_DIR}/CMakeFiles/instrumented_${name}.o")
    add_custom_command(OUTPUT "${object}"
        COMMAND "${LOCKSTEP_CLANGXX}" -std=c++17 -O2 -fPIC ${LOCKSTEP_INSTRUMENTED_FLAGS}
                "-I${PROJECT_SOURCE_DIR}" "-I${PROJECT_SOURCE_DIR}/specs/abi"
                "-I${PROJECT_SOURCE_DIR}/cuda/include" -MD -MF "${object}.d" -c "${source}"
                -o "${object}"
        DEPENDS "${source}" DEPFILE "${object}.d" COMMENT "Instrumenting the model's ${name}"
        VERBATIM)
    list(APPEND objects "${object}")
endforeach()
add_custom_command(OUTPUT "${runtime}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${runtime}"
    COMMAND "${CMAKE_AR}" rcsD "${runtime}" ${objects}
    DEPENDS ${objects} VERBATIM)

add_custom_target(lockstep_sanitized ALL DEPENDS "${command}" "${runtime}")
add_dependencies(lockstep_cpu lockstep_sanitized)
install(PROGRAMS "${command}" DESTINATION bin)
install(FILES "${runtime}" DESTINATION lib/lockstep)
