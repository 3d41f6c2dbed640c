lockstep_add_library(lockstep_reports SOURCES *.c LINK lockstep::jansson)
