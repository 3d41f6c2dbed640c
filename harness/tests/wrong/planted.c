#include "harness/tests/wrong/planted.h"

#include <stdlib.h>
#include <string.h>

int64_t planted_size = 1;

bool is_planted(const char *name) {
    const char *wanted = getenv("LOCKSTEP_PLANTED_FAULT");
    size_t length = strlen(name);
    if (wanted == NULL || strncmp(wanted, name, length) != 0) {
        return false;
    }
    if (wanted[length] == ':') {
        planted_size = strtoll(&wanted[length + 1], NULL, 10);
        return true;
    }
    return wanted[length] == '\0';
}
