lockstep_add_test(primitives_model SOURCES primitives_model.cpp LINK lockstep_model_runtime INSTALL)
if(LOCKSTEP_HAVE_CUDA)
    lockstep_add_test(primitives_cuda SOURCES primitives.cu LINK lockstep_cuda_runtime
                      LABELS cuda INSTALL)
endif()
