#include "harness/case/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void fault_set(Fault *fault, FaultKind kind, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(fault->detail, sizeof fault->detail, format, values);
    va_end(values);
    fault->kind = kind;
    fault->difference.argument = NULL;
}

void fault_add(Fault *fault, const char *format, ...) {
    size_t used = strlen(fault->detail);
    va_list values;
    va_start(values, format);
    vsnprintf(fault->detail + used, sizeof fault->detail - used, format, values);
    va_end(values);
}
