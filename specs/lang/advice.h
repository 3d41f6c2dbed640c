/* What to tell someone who wrote another language's word. The nearest spelling would mislead: `int`
 * is nearest to `int8`, and `input` to `inout`. Each result is "", or starts with "; ". */
#ifndef LOCKSTEP_LANG_ADVICE_H
#define LOCKSTEP_LANG_ADVICE_H

#include "base/workspace.h"

/* `names` are what else the word might be, beside the element types. */
const char *advise_on_name(Workspace *workspace, const char *word, const char *const *names,
                           int count);
const char *advise_on_role(Workspace *workspace, const char *word, const char *const *roles,
                           int count);

#endif
