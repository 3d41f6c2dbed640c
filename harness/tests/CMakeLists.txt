if(LOCKSTEP_TESTS)
    add_subdirectory(wrong)
endif()
