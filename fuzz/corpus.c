#include "fuzz/corpus.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fuzz/guidance.h"

typedef struct StoredCases {
    CaseSource source;
    const char *corpora;
} StoredCases;

static int compare_entries(const void *left, const void *right) {
    const CorpusEntry *a = left;
    const CorpusEntry *b = right;
    int64_t difference = ls_tape_size(&a->tape) - ls_tape_size(&b->tape);
    return difference != 0 ? (difference > 0) - (difference < 0) : strcmp(a->name, b->name);
}

Corpus corpus_load(Workspace *workspace, const char *folder) {
    FileNames names = list_folder(workspace, folder);
    CorpusEntry *entries = workspace_allocate(workspace, (size_t)names.count + 1, sizeof *entries);
    int count = 0;
    for (int i = 0; i < names.count; i++) {
        TextFile file = read_file(workspace, path_join(workspace, folder, names.items[i]));
        if (!file.text || file.size == 0)
            continue;
        entries[count].name = names.items[i];
        ls_tape_from_bytes(&entries[count++].tape, (const uint8_t *)file.text, file.size);
    }
    qsort(entries, (size_t)count, sizeof *entries, compare_entries);
    return (Corpus){folder, {entries, count}, NULL};
}

static Ending feed_stored(const CaseSource *source, Trial *trial) {
    if (!trial_begin(trial))
        return ENDING_FAULT;
    Workspace *workspace = trial->cases.workspace;
    Corpus corpus =
        corpus_load(workspace, path_join(workspace, ((const StoredCases *)source)->corpora,
                                         trial->cases.job->target.specialization->symbol));
    CaseKey *key = &trial->exchange->pulse.key;
    Ending ending = ENDING_DONE;
    for (int i = 0; i < corpus.entries.count && ending == ENDING_DONE; i++) {
        const ls_tape *tape = &corpus.entries.items[i].tape;
        *key = (CaseKey){FUZZED, tape_seed(tape), .tape = *tape};
        if (ls_tape_size(tape) > FUZZ_SIZE_CAP)
            ls_tape_set_size(&key->tape, FUZZ_SIZE_CAP);
        ending = trial_run(trial, trial->exchange->request.implementations);
    }
    return ending;
}

const CaseSource *corpus_source(Workspace *workspace, const char *corpora) {
    StoredCases *stored = NEW(workspace, StoredCases);
    *stored = (StoredCases){{feed_stored, sizeof *stored}, corpora};
    return &stored->source;
}

void corpus_prune(Workspace *workspace, const Corpus *corpus, int tried) {
    for (int i = 0; corpus->inbox && i < tried; i++) {
        const char *name = corpus->entries.items[i].name;
        if (access(path_join(workspace, corpus->inbox, name), F_OK) != 0)
            unlink(path_join(workspace, corpus->folder, name));
    }
}

bool corpus_absorb(Workspace *workspace, const char *folder, const char *source) {
    Corpus arrivals = corpus_load(workspace, source);
    if (arrivals.entries.count > 0 && !ensure_folder(folder))
        return false;
    for (int i = 0; i < arrivals.entries.count; i++) {
        const CorpusEntry *entry = &arrivals.entries.items[i];
        const char *path = path_join(workspace, folder, entry->name);
        if (access(path, F_OK) != 0 && !replace_file(path, entry->tape.bytes, entry->tape.length))
            return false;
    }
    if (list_folder(workspace, folder).count <= MOST_TAPES)
        return true;
    Corpus all = corpus_load(workspace, folder);
    for (int i = MOST_TAPES; i < all.entries.count; i++)
        unlink(path_join(workspace, folder, all.entries.items[i].name));
    return true;
}
