#include "fuzz/store.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fuzz/corpus.h"

#define MARKER "campaign.json"

static Store paths_in(Workspace *workspace, const char *folder) {
    return (Store){.folder = folder,
                   .findings = path_join(workspace, folder, "findings"),
                   .related = path_join(workspace, folder, "findings/related"),
                   .resolved = path_join(workspace, folder, "resolved"),
                   .corpora = path_join(workspace, folder, "corpus"),
                   .progress = path_join(workspace, folder, "progress")};
}

/* Takes `value`. */
static bool save_json(const char *path, json_t *value) {
    char *text = json_dumps(value, JSON_REAL_PRECISION(9));
    json_decref(value);
    bool saved = text && replace_file(path, text, strlen(text));
    free(text);
    return saved;
}

void store_expect_format(Workspace *workspace, const char *folder) {
    const char *path = path_join(workspace, folder, MARKER);
    json_error_t error;
    json_t *marker = json_load_file(path, 0, &error);
    if (!marker)
        reject(workspace, (Position){0}, "%s is not a campaign's folder: " MARKER ": %s", folder,
               error.text);
    json_int_t format = json_integer_value(json_object_get(marker, "format"));
    json_decref(marker);
    if (format != STORE_FORMAT)
        reject(workspace, (Position){0},
               "%s has format %lld, and this version of Lockstep reads format %d only", folder,
               format, STORE_FORMAT);
}

static _Noreturn void reject_writing(Workspace *workspace, const char *folder) {
    reject(workspace, (Position){0}, "cannot write in %s: %s", folder, strerror(errno));
}

static void rescue_inboxes(Workspace *workspace, const Store *store) {
    FileNames names = list_folder(workspace, store->work);
    for (int i = 0; i < names.count; i++) {
        const char *symbol =
            workspace_copy(workspace, names.items[i], strcspn(names.items[i], "."));
        const char *inbox = path_join(workspace, store->work, names.items[i]);
        Workspace *scratch = workspace_new();
        corpus_absorb(scratch, path_join(scratch, store->corpora, symbol), inbox);
        workspace_free(scratch);
        remove_tree(inbox);
    }
}

Store store_open(Workspace *workspace, const char *folder, const char *user) {
    const char *marker = path_join(workspace, folder, MARKER);
    if (access(marker, F_OK) != 0 &&
        !(ensure_folder(folder) && save_json(marker, json_pack("{s:i}", "format", STORE_FORMAT))))
        reject_writing(workspace, folder);
    store_expect_format(workspace, folder);
    Store store = paths_in(workspace, folder);
    store.work = workspace_format(workspace, "%s/work/%s", folder, user);
    if (!ensure_folder(store.work) || !ensure_folder(store.findings) ||
        !ensure_folder(store.corpora) || !ensure_folder(store.progress))
        reject_writing(workspace, folder);
    const Lock *lock = lock_open(workspace, path_join(workspace, store.work, ".lock"));
    if (!lock)
        reject_writing(workspace, folder);
    if (!lock_try(lock))
        reject(workspace, (Position){0}, "another campaign is running in %s", folder);
    store.filing = lock_new(workspace);
    rescue_inboxes(workspace, &store);
    return store;
}

Progress progress_load(Workspace *workspace, const char *folder, const char *symbol) {
    json_t *saved =
        json_load_file(workspace_format(workspace, "%s/%s.json", folder, symbol), 0, NULL);
    Progress progress = {json_integer_value(json_object_get(saved, "turns")),
                         json_integer_value(json_object_get(saved, "runs")),
                         json_number_value(json_object_get(saved, "seconds")),
                         json_integer_value(json_object_get(saved, "edges")),
                         json_integer_value(json_object_get(saved, "features"))};
    json_decref(saved);
    return progress;
}

bool progress_save(Workspace *workspace, const char *folder, const char *symbol,
                   Progress progress) {
    return save_json(workspace_format(workspace, "%s/%s.json", folder, symbol),
                     json_pack("{s:I, s:I, s:f, s:I, s:I}", "turns", (json_int_t)progress.turns,
                               "runs", (json_int_t)progress.runs, "seconds", progress.seconds,
                               "edges", (json_int_t)progress.edges, "features",
                               (json_int_t)progress.features));
}

static bool has_ending(const char *name, const char *ending) {
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ending) == 0;
}

bool is_finding_name(const char *name) {
    return has_ending(name, ".yml");
}

const char *find_finding(Workspace *workspace, const char *folder, const char *prefix) {
    FileNames names = list_folder(workspace, folder);
    for (int i = 0; i < names.count; i++)
        if (is_finding_name(names.items[i]) && strncmp(names.items[i], prefix, strlen(prefix)) == 0)
            return names.items[i];
    return NULL;
}

/* The YAML file comes last, so that it never names a file that is not there. */
static FileNames files_of_finding(Workspace *workspace, const char *folder, const char *name) {
    FileNames all = list_folder(workspace, folder);
    FileNames files = {0};
    for (int i = 0; i < all.count; i++)
        if (has_ending(all.items[i], ".bin") &&
            strncmp(all.items[i], name, strlen(name) - strlen("yml")) == 0)
            APPEND(workspace, files, all.items[i]);
    APPEND(workspace, files, name);
    return files;
}

static bool copy_finding(Workspace *workspace, const char *from, const char *name, const char *to) {
    FileNames files = files_of_finding(workspace, from, name);
    bool copied = ensure_folder(to);
    for (int i = 0; copied && i < files.count; i++)
        copied = copy_file(path_join(workspace, from, files.items[i]),
                           path_join(workspace, to, files.items[i]));
    return copied;
}

bool move_finding(Workspace *workspace, const char *from, const char *name, const char *to) {
    if (!copy_finding(workspace, from, name, to))
        return false;
    FileNames files = files_of_finding(workspace, from, name);
    for (int i = files.count - 1; i >= 0; i--)
        unlink(path_join(workspace, from, files.items[i]));
    return true;
}

/* Two findings are the same fault if their names agree up to the hash of their inputs. */
static void merge_findings(Workspace *workspace, const Store *store, const char *from,
                           const char *to) {
    FileNames names = list_folder(workspace, from);
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *hash = strrchr(name, '-');
        const char *fault =
            hash ? workspace_copy(workspace, name, (size_t)(hash + 1 - name)) : name;
        if (is_finding_name(name) && !find_finding(workspace, store->findings, fault) &&
            !find_finding(workspace, store->related, fault) &&
            !copy_finding(workspace, from, name, to))
            reject(workspace, (Position){0}, "cannot copy %s/%s to %s: %s", from, name, to,
                   strerror(errno));
    }
}

/* The longer history stands, so merging twice changes nothing. */
static bool merge_symbol(const Store *store, const Store *other, const char *symbol) {
    Workspace *scratch = workspace_new();
    Progress theirs = progress_load(scratch, other->progress, symbol);
    bool merged = corpus_absorb(scratch, path_join(scratch, store->corpora, symbol),
                                path_join(scratch, other->corpora, symbol)) &&
                  (theirs.runs <= progress_load(scratch, store->progress, symbol).runs ||
                   progress_save(scratch, store->progress, symbol, theirs));
    workspace_free(scratch);
    return merged;
}

void store_merge(Workspace *workspace, const Store *store, const char *source) {
    Store other = paths_in(workspace, source);
    merge_findings(workspace, store, other.findings, store->findings);
    merge_findings(workspace, store, other.related, store->related);
    FileNames symbols = list_folder(workspace, other.corpora);
    for (int i = 0; i < symbols.count; i++)
        if (!merge_symbol(store, &other, symbols.items[i]))
            reject_writing(workspace, store->corpora);
}
