lockstep_add_library(lockstep_fuzz SOURCES *.c LINK lockstep_harness)

# The target for someone else's engine. Without one it is only compiled, and so kept in order.
add_library(lockstep_fuzz_target_source OBJECT programs/target.c)
set(LIB_FUZZING_ENGINE "$ENV{LIB_FUZZING_ENGINE}" CACHE STRING
    "What to link lockstep-fuzz-target with, such as -fsanitize=fuzzer; empty for no such program")
if(LIB_FUZZING_ENGINE)
    separate_arguments(engine UNIX_COMMAND "${LIB_FUZZING_ENGINE}")
    add_executable(lockstep-fuzz-target $<TARGET_OBJECTS:lockstep_fuzz_target_source>)
    target_link_libraries(lockstep-fuzz-target PRIVATE lockstep_fuzz ${engine})
    target_link_options(lockstep-fuzz-target PRIVATE ${LOCKSTEP_ASAN_PROGRAM_FLAGS})
    set_target_properties(lockstep-fuzz-target PROPERTIES LINKER_LANGUAGE CXX ENABLE_EXPORTS ON
                          RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    if(LOCKSTEP_SPECS)
        add_dependencies(lockstep-fuzz-target lockstep_kernels_cpu)
    endif()
    install(TARGETS lockstep-fuzz-target DESTINATION bin OPTIONAL)
endif()

add_library(lockstep_sanitizer_settings OBJECT programs/sanitizers.c)
target_compile_options(lockstep_sanitizer_settings PRIVATE -fno-sanitize=all) # they run before ASan

if(LOCKSTEP_TESTS)
    add_subdirectory(tests)
endif()
