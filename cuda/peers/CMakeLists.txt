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
    set(LOCKSTEP_PEERS_CCCL "" CACHE PATH
        "CCCL's headers for the benchmark's peers alone; empty for the toolkit's own")
    if(LOCKSTEP_PEERS_CCCL)
        if(NOT EXISTS "${LOCKSTEP_PEERS_CCCL}/cub/version.cuh")
            message(FATAL_ERROR "LOCKSTEP_PEERS_CCCL must be a folder that holds cub/, thrust/ and "
                                "cuda/, but there is no ${LOCKSTEP_PEERS_CCCL}/cub/version.cuh")
        endif()
        # Not SYSTEM, which would be searched after nvcc's own. Each CUB has a namespace of its own.
        target_include_directories(lockstep_peers BEFORE PRIVATE "${LOCKSTEP_PEERS_CCCL}")
    endif()
    install(TARGETS lockstep_peers DESTINATION lib OPTIONAL)
endif()
