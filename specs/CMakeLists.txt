lockstep_add_library(lockstep_specs SOURCES lang/*.c LINK lockstep::yaml)
add_subdirectory(tests)
