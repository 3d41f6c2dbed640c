/* What Jansson lacks: an owner for its values, and strings from any bytes. */
#ifndef LOCKSTEP_BASE_JSON_H
#define LOCKSTEP_BASE_JSON_H

#include <jansson.h>

#include "base/workspace.h"

/* Takes `value`, and keeps it as long as the workspace. */
void json_keep(Workspace *workspace, json_t *value);

/* A JSON string with nothing in it that could drive a terminal. NULL gives NULL. */
json_t *json_text(const char *text);
/* The same text, as UTF-8. */
const char *printable(Workspace *workspace, const char *text);

#endif
