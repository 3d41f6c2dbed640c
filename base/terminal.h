/* One line of progress on standard error, if that is a terminal. */
#ifndef LOCKSTEP_BASE_TERMINAL_H
#define LOCKSTEP_BASE_TERMINAL_H

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

/* Replaces the line. NULL clears it. */
__attribute__((format(printf, 1, 2))) static inline void show_progress(const char *format, ...) {
    if (!isatty(STDERR_FILENO))
        return;
    va_list values;
    va_start(values, format);
    fputs("\r\033[K", stderr);
    if (format)
        vfprintf(stderr, format, values);
    va_end(values);
}

#endif
