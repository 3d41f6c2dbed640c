add_subdirectory(inputs)
lockstep_add_library(lockstep_harness SOURCES *.c LINK lockstep_inputs lockstep_specs
                     lockstep::jansson lockstep::xxhash ${CMAKE_DL_LIBS})
add_subdirectory(bench)
add_subdirectory(tests)
