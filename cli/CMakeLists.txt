file(GLOB sources CONFIGURE_DEPENDS *.c compile/*.c import/*.c)
add_executable(lockstep ${sources})
add_executable(Lockstep::lockstep ALIAS lockstep)
target_compile_definitions(lockstep PRIVATE LOCKSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(lockstep PRIVATE lockstep_harness lockstep_reports lockstep_reference_emitter
                      lockstep_cuda_emitter lockstep::popt lockstep::xxhash ${CMAKE_DL_LIBS})
set_target_properties(lockstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include("${PROJECT_SOURCE_DIR}/cmake/Flags.cmake")
list(JOIN LOCKSTEP_SANITIZER_FLAGS " " host_flags)
list(JOIN LOCKSTEP_REFERENCE_FLAGS " " reference_flags)
list(JOIN LOCKSTEP_CHECKED_FLAGS " " checked_flags)
list(JOIN LOCKSTEP_MODEL_FLAGS " " model_flags)
list(JOIN LOCKSTEP_CUDA_FLAGS " " cuda_flags)
configure_file(compile/build_flags.h.in build_flags.h @ONLY)
target_include_directories(lockstep PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

add_subdirectory(tests)
