foreach(name code_faults file_faults limits)
    lockstep_add_test(lang_${name} SOURCES ${name}_test.c LINK lockstep_specs)
endforeach()
lockstep_add_script_test(lang_saved_forms saved_forms_test.sh)
