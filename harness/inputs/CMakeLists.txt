lockstep_add_library(lockstep_inputs SOURCES *.c LINK lockstep::xxhash)
add_subdirectory(tests)
