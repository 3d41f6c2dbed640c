if(LOCKSTEP_SANITIZE) # Python cannot load a library that needs ASan
    return()
endif()
foreach(subject bridge callers cases)
    lockstep_add_script_test(python_${subject} ${subject}_test.py)
endforeach()
if(LOCKSTEP_LIBFUZZER)
    lockstep_add_script_test(python_fuzz fuzz_test.py LABELS fuzz)
endif()
