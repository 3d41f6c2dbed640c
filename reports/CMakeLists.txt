lockstep_add_library(lockstep_reports SOURCES *.c coverage/*.c mutation/*.c
                     LINK lockstep_harness lockstep::jansson)
