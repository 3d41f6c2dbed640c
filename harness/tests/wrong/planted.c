#include "harness/tests/wrong/planted.h"

#include <stdlib.h>
#include <string.h>

#include "lockstep/tiles.h"

int64_t planted_size = 1;
bool planted_here = true;

static const char *fault = "";
static size_t name_length;
static int64_t shortest_list;
static int64_t first_list;

__attribute__((constructor)) static void read_fault(void) {
    const char *wanted = getenv("LOCKSTEP_PLANTED_FAULT");
    fault = wanted != NULL ? wanted : "";
    name_length = strcspn(fault, ":");
    if (fault[name_length] == '\0') {
        return;
    }
    const char *size = &fault[name_length + 1];
    int64_t number = strtoll(&size[strcspn(size, "0123456789")], NULL, 10);
    if (strncmp(size, "long", 4) == 0) {
        shortest_list = number + 1;
    } else if (strncmp(size, "late", 4) == 0) {
        first_list = number;
    } else {
        planted_size = strcmp(size, "scan") == 0 ? LS_SCAN_TILE : number;
    }
}

bool is_planted(const char *name) {
    return strlen(name) == name_length && strncmp(fault, name, name_length) == 0;
}

void enter_list(int64_t index, int64_t length) {
    planted_here = index >= first_list && length >= shortest_list;
}
