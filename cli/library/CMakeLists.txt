add_library(lockstep_library SHARED notes.c run.c)
add_library(Lockstep::callbacks ALIAS lockstep_library)
target_compile_options(lockstep_library PRIVATE ${LOCKSTEP_COVERAGE_FLAGS})
target_link_libraries(lockstep_library PRIVATE lockstep_cli INTERFACE Lockstep::headers)
target_link_options(lockstep_library PRIVATE
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
                    LINKER:--no-undefined,--wrap=stdin,--wrap=stdout,--wrap=stderr)
set_target_properties(lockstep_library PROPERTIES OUTPUT_NAME lockstep
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
