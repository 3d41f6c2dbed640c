if(LOCKSTEP_HAVE_CUDA)
    lockstep_add_library(lockstep_cuda_runtime SOURCES *.cu LINK CUDA::cudart_static)
    target_include_directories(lockstep_cuda_runtime PUBLIC ${PROJECT_SOURCE_DIR}/cuda/include)
endif()
