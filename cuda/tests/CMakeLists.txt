lockstep_add_test(primitives_model SOURCES primitives_model.cpp LINK lockstep_model_runtime INSTALL)
if(LOCKSTEP_HAVE_CUDA)
    lockstep_add_test(primitives_cuda SOURCES primitives.cu LINK lockstep_cuda_runtime
                      LABELS cuda INSTALL)
endif()

lockstep_add_script_test(planted_faults_fit planted/plant.sh ARGS --fit)

lockstep_add_test(planner SOURCES planner_test.c LINK lockstep_cuda_emitter)
if(LOCKSTEP_TESTS)
    add_executable(random_specs random_specs.c)
    target_link_libraries(random_specs PRIVATE lockstep_specs)
    lockstep_add_script_test(random_definitions random_specs_test.sh
                             ARGS $<TARGET_FILE:random_specs> 1 60)
endif()
