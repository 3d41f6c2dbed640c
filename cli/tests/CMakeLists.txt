lockstep_add_test(cli_options SOURCES options_test.c ../options.c LINK lockstep_specs lockstep::popt)
lockstep_add_script_test(cli_usage usage_test.sh)
lockstep_add_script_test(cli_generate generate_test.sh)
lockstep_add_script_test(cli_on_demand on_demand_test.sh)
