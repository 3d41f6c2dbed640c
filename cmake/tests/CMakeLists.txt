lockstep_add_script_test(build_scripts scripts_test.sh)
# These two test packaging, to which the sanitizers would add only time.
if(NOT LOCKSTEP_SANITIZE)
    lockstep_add_script_test(build_package package_test.sh ARGS "${PROJECT_BINARY_DIR}")
    lockstep_add_script_test(build_fetch_content fetch_content_test.sh)
else()
    lockstep_add_script_test(build_sanitizer_defaults sanitizer_defaults_test.sh)
endif()
