#include "harness/fault.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *const implementation_names[] = {"reference", "model", "cuda", "against", NULL};

const char *party_name(Party party) {
    return party == PARTY_SPEC ? "spec" : implementation_names[party];
}

const char *fault_kind_name(FaultKind kind) {
#define FAULT_NAME(id, name) name,
    static const char *const names[] = {FAULT_KINDS(FAULT_NAME)};
    return names[kind];
}

void fault_set(Fault *fault, Party party, FaultKind kind, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(fault->detail, sizeof fault->detail, format, values);
    va_end(values);
    fault->kind = kind;
    fault->party = party;
    fault->difference.present = false;
}

void give_up(const char *what) {
    fprintf(stderr, "lockstep: error: %s: %s\n", what, strerror(errno));
    fflush(NULL);
    _exit(2);
}
