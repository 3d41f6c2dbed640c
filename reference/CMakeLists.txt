lockstep_add_library(lockstep_reference_emitter SOURCES *.c LINK lockstep_specs)
lockstep_add_folders(tests)
