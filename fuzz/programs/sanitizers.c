/* The settings of the sanitized command. ASAN_OPTIONS and UBSAN_OPTIONS still override them. */

const char *__asan_default_options(void) {
    return "protect_shadow_gap=0:" /* CUDA maps memory there */
           "leak_check_at_exit=0:" /* a trial searches after the calls that may have leaked */
           "allocator_may_return_null=1:"
           "quarantine_size_mb=16:" /* a kernel's scratch lives for one call */
           "malloc_context_size=6:" /* a block with no caller never counts as leaked */
           "print_legend=0";
}

const char *__ubsan_default_options(void) {
    return "print_stacktrace=1";
}
