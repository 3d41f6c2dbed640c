/* A fault with the case that shows it: described in JSON, and saved as YAML. */
#ifndef LOCKSTEP_HARNESS_FINDING_H
#define LOCKSTEP_HARNESS_FINDING_H

#include <jansson.h>

#include "harness/plan.h"

typedef struct Finding {
    Fault fault; /* FAULT_NONE: there is no finding */
    bool has_case;
    Recipe recipe;
    bool fuzzed;
    bool flaky; /* it did not happen again in a fresh process */
    char printed[4096];
} Finding;

/* How a saved finding's name starts: its symbol, implementation and kind. A hash follows. */
#define FINDING_NAME_START "%.150s-%s-%s-"

/* Makes the case again in `c`, unless its checked code is what killed the worker. Returns whether
 * it has an answer. */
bool finding_rebuild(const Agenda *agenda, const Finding *finding, Case *c);

/* How many elements the finding's input arrays hold. `c` is scratch, here and below. */
int64_t finding_elements(const Agenda *agenda, const Finding *finding, Case *c);

/* The finding as a report holds it. Saves it too, unless `folder` is NULL. */
json_t *finding_publish(const Agenda *agenda, const Finding *finding, const char *folder, Case *c);

/* Writes the case in `c` to a file in `folder`, with its answer if it is
 * `solved`. Returns the path, or NULL with errno set. */
const char *finding_save(Workspace *workspace, const char *folder, const Finding *finding, Case *c,
                         bool solved);

/* The inputs as text, by name. */
json_t *display_inputs(const Case *c);
/* The inputs that look like jagged arrays, as nested lists. */
json_t *display_lists(const Case *c);

/* Takes `value`, and keeps it as long as the workspace. */
void json_keep(Workspace *workspace, json_t *value);

/* A JSON string from any bytes, with nothing in it that could drive a terminal. */
json_t *json_text(const char *text);

#endif
