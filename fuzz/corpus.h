/* The tapes that are kept for one specialization: a folder of files that libFuzzer has named by
 * their contents. Any bytes are a tape, so even a file that was cut short can be read. */
#ifndef LOCKSTEP_FUZZ_CORPUS_H
#define LOCKSTEP_FUZZ_CORPUS_H

#include "base/files.h"
#include "harness/supervise/worker.h"

#define MOST_TAPES 512

typedef struct CorpusEntry {
    const char *name;
    ls_tape tape;
} CorpusEntry;

typedef struct Corpus {
    const char *folder;
    LIST(CorpusEntry) entries; /* the smallest case first */
    const char *inbox;         /* where a turn saves what it keeps; NULL if that cannot be made */
} Corpus;

Corpus corpus_load(Workspace *workspace, const char *folder);
/* Gives each job the tapes in the folder that is named for its symbol. */
const CaseSource *corpus_source(Workspace *workspace, const char *corpora);

/* Removes those of the first `tried` entries that the inbox lacks. */
void corpus_prune(Workspace *workspace, const Corpus *corpus, int tried);

/* Copies the tapes that `folder` lacks from `source`, and then removes the largest cases past
 * MOST_TAPES. Returns false, with errno set, if one could not be written. */
bool corpus_absorb(Workspace *workspace, const char *folder, const char *source);

#endif
