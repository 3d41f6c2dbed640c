lockstep_add_library(lockstep_specs SOURCES lang/*.c maths/*.c LINK lockstep_base lockstep::yaml)
add_subdirectory(maths)
add_subdirectory(tests)
