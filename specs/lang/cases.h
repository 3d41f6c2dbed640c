/* Cases written out as values: a spec's `tests`, and saved findings, which have the same form. */
#ifndef LOCKSTEP_LANG_CASES_H
#define LOCKSTEP_LANG_CASES_H

#include "lockstep/kernel.h"
#include "specs/lang/document.h"

/* How far `repeat` may expand one list, and all the lists of a case. */
#define CASE_MOST_IN_LIST (INT64_C(1) << 24)
#define CASE_MOST_IN_ALL (INT64_C(1) << 26)
#define CASE_MOST_IN_SPARSE (INT64_C(1) << 36)

typedef struct Row {
    void *data;
    int64_t length;
    bool *unwritten; /* marks each `~`; NULL if there is none */
    bool is_sparse;  /* `data` is sparse memory */
} Row;

/* What a case says about one argument. An array has one row. */
typedef struct Listing {
    bool present;
    ls_value scalar;
    Row *rows;
    int64_t row_count;
} Listing;

typedef enum AnswerKind {
    ANSWER_NONE,
    ANSWER_OUTPUTS,
    ANSWER_ERROR,  /* the message, the position and the attempt */
    ANSWER_MESSAGE /* an error of which only the message is known */
} AnswerKind;

typedef struct WrittenCase {
    const char *name; /* may be NULL */
    Position position;
    Listing *inputs; /* one for each argument, as is `outputs` */
    Listing *outputs;
    AnswerKind answer;
    lockstep_error error;
    uint64_t seed; /* of the poison and of the model's order */
    /* As in Awkward's test data: out arrays start as CASE_FILLER (true for bool), and are at least
     * as long as they are listed. */
    bool prefilled;
} WrittenCase;

#define CASE_FILLER 123

typedef enum CaseForm {
    CASE_TEST, /* in a spec: it must have an answer */
    CASE_SAVED /* in a file of its own: the answer is optional, and a list may be a file or sparse
                */
} CaseForm;

/* The version of the files of saved cases and of known differences. */
#define CASE_FILE_FORMAT 1
/* Rejects a mapping whose `format` is missing, or is a version that this program does not know. */
void case_file_expect_format(Workspace *workspace, const Node *root);

/* Whether the case's `symbol` and `types` admit this specialization. */
bool case_selects(Workspace *workspace, const Node *node, const ls_specialization *specialization);

/* Rejects a malformed case. Returns false if it holds a value that the specialization's types
 * cannot. */
bool case_read(Workspace *workspace, const Node *node, CaseForm form,
               const ls_specialization *specialization, int argument_count, WrittenCase *written);

/* Rejects a case that is malformed or that fits none of the specializations. */
void case_validate(Workspace *workspace, const Node *node, CaseForm form,
                   const ls_specialization *specializations, int count, int argument_count);

/* The same for a spec's list of tests, which may be NULL. */
void cases_validate(Workspace *workspace, const Node *tests,
                    const ls_specialization *specializations, int count, int argument_count);

#endif
