lockstep_add_library(lockstep_harness SOURCES *.c
                     LINK lockstep_specs lockstep::jansson lockstep::xxhash ${CMAKE_DL_LIBS})
lockstep_add_folders(inputs tests)
