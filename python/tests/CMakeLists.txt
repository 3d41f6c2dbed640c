if(NOT LOCKSTEP_SANITIZE) # Python cannot load a library that needs ASan
    lockstep_add_script_test(python_bridge bridge_test.py)
endif()
