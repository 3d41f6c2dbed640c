#include "specs/lang/advice.h"

#include <strings.h>

#include "specs/lang/document.h"
#include "specs/lang/types.h"

typedef struct Advice {
    const char *word;
    const char *text;
} Advice;

static const Advice on_types[] = {{"int", "; write `int32` for C's, or `int64` for NumPy's"},
                                  {"float", "; write `float32` for C's, or `float64` for Python's"},
                                  {"half", "; write `float16`"},
                                  {"long", "; write `int64`"},
                                  {"short", "; write `int16`"},
                                  {"char", "; write `int8` or `uint8`"},
                                  {"uint", "; write `uint32` for C's, or `uint64` for NumPy's"},
                                  {"unsigned", "; write the width, as in `uint32`"},
                                  {NULL, NULL}};

static const Advice on_roles[] = {{"input", "; write `in`"},
                                  {"inputs", "; write `in`"},
                                  {"outputs", "; write `out`"},
                                  {"const", "; write `in`"},
                                  {"output", "; write `out`"},
                                  {"temp", "; write `scratch`"},
                                  {NULL, NULL}};

static const char *look_up(const Advice *advice, const char *word) {
    while (advice->word != NULL && strcasecmp(advice->word, word) != 0) {
        advice++;
    }
    return advice->text;
}

static const char *width_of(const char *name) {
    return name + strcspn(name, "0123456789");
}

const char *advise_on_name(Workspace *workspace, const char *word, const char *const *names,
                           int count) {
    if (look_up(on_types, word) != NULL) {
        return look_up(on_types, word);
    }
    LIST(const char *) candidates = {0};
    for (int i = 0; i < count; i++) {
        APPEND(workspace, candidates, names[i]);
    }
    for (int i = 0; i < LS_TYPE_COUNT; i++) { /* another width is no slip of the finger */
        if (strcmp(width_of(type_name((ls_type)i)), width_of(word)) == 0) {
            APPEND(workspace, candidates, type_name((ls_type)i));
        }
    }
    return suggest(workspace, word, candidates.items, candidates.count);
}

const char *advise_on_role(Workspace *workspace, const char *word, const char *const *roles,
                           int count) {
    const char *text = look_up(on_roles, word);
    text = text != NULL ? text : look_up(on_types, word);
    return text != NULL ? text : suggest(workspace, word, roles, count);
}
