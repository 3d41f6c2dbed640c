lockstep_add_library(lockstep_bench SOURCES *.c LINK lockstep_harness m)
add_subdirectory(tests)
