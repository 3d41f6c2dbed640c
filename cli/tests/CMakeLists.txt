lockstep_add_test(cli_options SOURCES options_test.c ../options.c LINK lockstep_specs lockstep::popt)
lockstep_add_script_test(cli_usage usage_test.sh)
lockstep_add_script_test(cli_generate generate_test.sh)
lockstep_add_script_test(cli_on_demand on_demand_test.sh)
lockstep_add_script_test(cli_import import_test.sh)
lockstep_add_script_test(cli_catalogues catalogues_test.sh)
list(JOIN LOCKSTEP_SANITIZER_FLAGS " " host_flags)
lockstep_add_script_test(cli_outside outside_test.sh ARGS "${host_flags}")
add_library(cli_host_as_gpu OBJECT EXCLUDE_FROM_ALL host_as_gpu.c) # a compile command, for clang-tidy
