add_subdirectory(inputs)
lockstep_add_library(lockstep_harness
                     SOURCES rounding/*.c case/*.c implementations/*.c trial/*.c findings/*.c supervise/*.c
                             drivers/*/*.c
                     LINK lockstep_inputs lockstep_suite m)
add_subdirectory(drivers/bench/tests)
add_subdirectory(rounding/tests)
add_subdirectory(tests)
