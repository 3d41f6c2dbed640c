lockstep_add_test(bench_draws SOURCES draws_test.c LINK lockstep_harness)
lockstep_add_script_test(bench_command bench_test.sh)
lockstep_add_script_test(bench_workloads workloads_test.sh)
add_library(bench_scripted_gpu OBJECT EXCLUDE_FROM_ALL scripted_gpu.c) # a compile command, for clang-tidy
