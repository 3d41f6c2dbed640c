# Only the benchmark loads the peers, and they are peers of the shipped specs.
if(LOCKSTEP_HAVE_CUDA AND LOCKSTEP_SPECS)
    file(GLOB sources CONFIGURE_DEPENDS *.cu)
    add_library(lockstep_peers MODULE ${sources})
    target_link_libraries(lockstep_peers PRIVATE
                          -Wl,--whole-archive lockstep_cuda_runtime -Wl,--no-whole-archive)
    target_link_options(lockstep_peers PRIVATE
                        "-Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
    set_target_properties(lockstep_peers PROPERTIES OUTPUT_NAME lockstep-peers
                          LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
    install(TARGETS lockstep_peers DESTINATION lib)
endif()
