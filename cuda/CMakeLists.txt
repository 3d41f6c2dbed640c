lockstep_add_library(lockstep_cuda_emitter SOURCES plan/*.c emit/*.c LINK lockstep_specs)
lockstep_add_folders(primitives model peers tests)
