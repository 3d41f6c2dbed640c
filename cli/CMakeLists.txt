file(GLOB sources CONFIGURE_DEPENDS *.c compile/*.c import/*.c)
add_library(lockstep_cli OBJECT ${sources})
add_executable(lockstep)
target_link_libraries(lockstep PRIVATE lockstep_cli)
add_executable(Lockstep::lockstep ALIAS lockstep)
target_compile_definitions(lockstep_cli PRIVATE LOCKSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(lockstep_cli PUBLIC lockstep_harness lockstep_fuzz lockstep_reports
                      lockstep_reference_emitter lockstep_cuda_emitter lockstep::popt
                      lockstep::xxhash ${CMAKE_DL_LIBS})
set_target_properties(lockstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include("${PROJECT_SOURCE_DIR}/cmake/Flags.cmake")
list(JOIN LOCKSTEP_SANITIZER_FLAGS " " host_flags)
list(JOIN LOCKSTEP_REFERENCE_FLAGS " " reference_flags)
list(JOIN LOCKSTEP_CHECKED_FLAGS " " checked_flags)
list(JOIN LOCKSTEP_MODEL_FLAGS " " model_flags)
list(JOIN LOCKSTEP_CUDA_FLAGS " " cuda_flags)
list(JOIN LOCKSTEP_INSTRUMENTED_FLAGS "\", \"" instrumented_flags)
cmake_path(GET LOCKSTEP_CLANG FILENAME clang_name)
cmake_path(GET LOCKSTEP_CLANGXX FILENAME clangxx_name)
configure_file(compile/build_flags.h.in build_flags.h @ONLY)
target_include_directories(lockstep_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

add_subdirectory(tests)
