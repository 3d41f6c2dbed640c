/* What `coverage` and `mutate` share: the flags that choose their cases, and percentages. */
#ifndef LOCKSTEP_CLI_CASE_FLAGS_H
#define LOCKSTEP_CLI_CASE_FLAGS_H

#include "cli/selection.h"
#include "harness/trial/settings.h"

typedef struct CaseFlags {
    Selection selection;
    Settings settings;
    uint64_t cases;
    uint64_t size_cap;
    uint64_t processes;
    bool cases_given;
} CaseFlags;

/* Parses the command's own options together with those that choose cases. */
void parse_with_case_flags(CommandLine *line, CaseFlags *flags, const Usage *usage);

/* NO_GATE if `text` is NULL. */
int read_percentage(const CommandLine *line, const char *flag, const char *text);

#endif
