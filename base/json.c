#include "base/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/process.h"

static void release_json(void *value) {
    json_decref(value);
}

void json_keep(Workspace *workspace, json_t *value) {
    workspace_defer(workspace, release_json, value);
}

json_t *json_text(const char *text) {
    if (!text)
        return NULL;
    char *copy = strdup(text);
    if (!copy)
        give_up("cannot copy a message");
    for (unsigned char *at = (unsigned char *)copy; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0)
            at[0] = at[1] = '?';
        else if ((*at < ' ' && *at != '\n' && *at != '\t') || *at == 0x7f)
            *at = '?';
    }
    json_t *string = json_string(copy);
    for (char *at = copy; !string && *at; at++) /* it is not UTF-8 */
        if ((unsigned char)*at > 0x7f)
            *at = '?';
    if (!string)
        string = json_string(copy);
    free(copy);
    return string;
}

const char *printable(Workspace *workspace, const char *text) {
    json_t *clean = json_text(text);
    const char *copy = clean ? workspace_format(workspace, "%s", json_string_value(clean)) : NULL;
    json_decref(clean);
    return copy;
}
