file(GLOB sources CONFIGURE_DEPENDS *.c compile/*.c)
add_executable(lockstep ${sources})
add_executable(Lockstep::lockstep ALIAS lockstep)
target_compile_definitions(lockstep PRIVATE LOCKSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(lockstep PRIVATE lockstep_harness lockstep_reference_emitter
                      lockstep_cuda_emitter lockstep::popt lockstep::xxhash ${CMAKE_DL_LIBS})
set_target_properties(lockstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

lockstep_add_folders(tests)
