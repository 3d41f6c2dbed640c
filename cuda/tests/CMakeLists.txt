lockstep_add_test(primitives_model SOURCES primitives_model.cpp LINK lockstep_model_runtime INSTALL)
if(LOCKSTEP_HAVE_CUDA)
    lockstep_add_test(primitives_cuda SOURCES primitives.cu LINK lockstep_cuda_runtime
                      LABELS cuda INSTALL)
endif()
if(LOCKSTEP_HAVE_CUDA AND LOCKSTEP_TESTS AND NOT LOCKSTEP_SANITIZE)
    add_executable(primitives_emulated $<TARGET_OBJECTS:primitives_cuda>
                   $<TARGET_OBJECTS:lockstep_cuda_runtime>)
    set_target_properties(primitives_emulated PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(primitives_emulated PRIVATE CUDA::cudart)
    add_test(NAME primitives_emulator COMMAND lockstep emulate --lcov
             "${PROJECT_BINARY_DIR}/primitives.info" $<TARGET_FILE:primitives_emulated> --quick)
    set_tests_properties(primitives_emulator PROPERTIES LABELS "unit;emulator" TIMEOUT 900)

    add_executable(context_test context_test.cu $<TARGET_OBJECTS:lockstep_cuda_runtime>)
    set_target_properties(context_test PROPERTIES CUDA_RUNTIME_LIBRARY Shared ENABLE_EXPORTS ON)
    target_include_directories(context_test PRIVATE "${PROJECT_SOURCE_DIR}/cuda/include")
    set(mocked dlopen cudaGetDevice cudaSetDevice cudaDeviceGetAttribute cudaPointerGetAttributes
               cudaStreamIsCapturing cudaStreamSynchronize cudaMallocAsync cudaFreeAsync
               cudaGetDeviceProperties cudaGetDeviceProperties_v2)
    list(TRANSFORM mocked PREPEND LINKER:--wrap=)
    target_link_options(context_test PRIVATE ${mocked})
    add_test(NAME cuda_context COMMAND lockstep emulate $<TARGET_FILE:context_test>)
    set_tests_properties(cuda_context PROPERTIES LABELS "unit;emulator" TIMEOUT 900)

    if(LOCKSTEP_SPECS STREQUAL "*")
        lockstep_add_script_test(planted_faults planted/plant.sh ARGS "${PROJECT_BINARY_DIR}"
                                 LABELS emulator)
    endif()
endif()

lockstep_add_test(planner SOURCES planner_test.c LINK lockstep_cuda_emitter)
lockstep_add_script_test(planned_forms forms_test.sh)
if(LOCKSTEP_TESTS)
    add_executable(random_specs random/expressions.c random/forms.c random/main.c random/statements.c)
    target_link_libraries(random_specs PRIVATE lockstep_specs)
    lockstep_add_script_test(random_definitions random_specs_test.sh
                             ARGS $<TARGET_FILE:random_specs> 1 88)
endif()
