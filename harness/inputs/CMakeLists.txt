lockstep_add_library(lockstep_inputs SOURCES *.c LINK lockstep::xxhash m)
add_subdirectory(tests)
