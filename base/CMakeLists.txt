lockstep_add_library(lockstep_base SOURCES *.c LINK lockstep::jansson lockstep::yaml)
