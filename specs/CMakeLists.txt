lockstep_add_library(lockstep_specs SOURCES lang/*.c LINK lockstep::yaml)
lockstep_add_folders(tests)
