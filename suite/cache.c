#include "suite/cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/paths.h"

#define DRAFT_PREFIX "draft-"
/* Beside each product, a file with this ending holds its hash. */
#define HASH_ENDING ".hash"

enum {
    DRAFT_SECONDS = 24 * 60 * 60, /* after this long, its run must have been killed */
    UNUSED_SECONDS = 30 * DRAFT_SECONDS
};

struct CacheKey {
    XXH128_hash_t hash;
};

CacheKey *cache_key_new(Workspace *workspace) {
    return NEW(workspace, CacheKey);
}

/* Each piece is hashed apart, so that moving a byte from one to the next changes the key. */
void cache_key_add(CacheKey *key, const void *bytes, size_t size) {
    XXH128_hash_t pair[2] = {key->hash, XXH3_128bits(bytes, size)};
    key->hash = XXH3_128bits(pair, sizeof pair);
}

void cache_key_add_text(CacheKey *key, const char *text) {
    cache_key_add(key, text, strlen(text));
}

void cache_key_add_folder(Workspace *workspace, CacheKey *key, const char *folder) {
    FileNames names = list_folder(workspace, folder);
    for (int i = 0; i < names.count; i++) {
        TextFile file = read_file(workspace, path_join(workspace, folder, names.items[i]));
        cache_key_add_text(key, names.items[i]);
        if (file.text)
            cache_key_add(key, file.text, file.size);
        else
            cache_key_add_folder(workspace, key, file.name);
    }
}

void cache_key_add_program(Workspace *workspace, CacheKey *key, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        reject_errno(workspace, path, "find it");
    int64_t facts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    cache_key_add_text(key, path_resolve(workspace, path));
    cache_key_add(key, facts, sizeof facts);
}

static const char *cache_folder(Workspace *workspace) {
    const char *base = getenv("XDG_CACHE_HOME");
    if (!base || *base != '/') { /* the XDG specification has a relative path ignored */
        const char *home = getenv("HOME");
        if (!home || !*home)
            reject_whole(workspace, "lockstep", "set XDG_CACHE_HOME or HOME to compile a spec");
        base = path_join(workspace, home, ".cache");
    }
    const char *folder = path_join(workspace, base, "lockstep/suites");
    make_folders(workspace, folder);
    return path_resolve(workspace, folder);
}

static void remove_old_entries(Workspace *workspace, const char *cache) {
    FileNames names = list_folder(workspace, cache);
    for (int i = 0; i < names.count; i++) {
        const char *path = path_join(workspace, cache, names.items[i]);
        bool is_draft = strncmp(names.items[i], DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0;
        struct stat status;
        if (lstat(path, &status) == 0 &&
            time(NULL) - status.st_mtime > (is_draft ? DRAFT_SECONDS : UNUSED_SECONDS))
            remove_tree(path);
    }
}

static const char *hash_of(Workspace *workspace, const char *path) {
    TextFile file = read_file(workspace, path);
    return workspace_format(workspace, "%016" PRIx64,
                            file.text ? XXH3_64bits(file.text, file.size) : 0);
}

static const char *hash_path(Workspace *workspace, const char *folder, const char *product) {
    return workspace_format(workspace, "%s/%s" HASH_ENDING, folder, product);
}

/* A power cut, a full disk or a cleaner may have left any part of it. */
static bool is_complete(Workspace *workspace, const char *entry, const Words *products) {
    for (int i = 0; i < products->count; i++) {
        const char *hash =
            read_file(workspace, hash_path(workspace, entry, products->items[i])).text;
        if (!hash ||
            strcmp(hash, hash_of(workspace, path_join(workspace, entry, products->items[i]))) != 0)
            return false;
    }
    return true;
}

static void remove_draft(void *path) {
    remove_tree(path);
}

static void publish(Workspace *workspace, const char *draft, const char *entry,
                    const Words *products) {
    for (int i = 0; i < products->count; i++) {
        const char *path = path_join(workspace, draft, products->items[i]);
        if (access(path, R_OK) != 0)
            reject_errno(workspace, path, "open what the compiler made");
        const char *hash = hash_of(workspace, path);
        if (!write_file(hash_path(workspace, draft, products->items[i]), hash, strlen(hash)))
            reject_errno(workspace, draft, "write in it");
    }
    if (rename(draft, entry) == 0 || is_complete(workspace, entry, products))
        return;
    /* Something has eaten part of the entry. Others may be using the rest, so mend it in place. */
    for (int i = 0; i < products->count; i++)
        if (rename(path_join(workspace, draft, products->items[i]),
                   path_join(workspace, entry, products->items[i])) != 0 ||
            rename(hash_path(workspace, draft, products->items[i]),
                   hash_path(workspace, entry, products->items[i])) != 0)
            reject_errno(workspace, entry, "store the compiled spec");
}

const char *cache_entry(Workspace *workspace, const CacheKey *key, const Words *products,
                        CacheFiller fill, void *data) {
    const char *cache = cache_folder(workspace);
    const char *entry = workspace_format(workspace, "%s/%016" PRIx64 "%016" PRIx64, cache,
                                         key->hash.high64, key->hash.low64);
    utimensat(AT_FDCWD, entry, NULL, 0); /* marks it as used, if it is there */
    if (is_complete(workspace, entry, products))
        return entry;

    remove_old_entries(workspace, cache);
    char *draft = workspace_format(workspace, "%s/" DRAFT_PREFIX "XXXXXX", cache);
    if (!mkdtemp(draft))
        reject_errno(workspace, cache, "write in the cache (XDG_CACHE_HOME moves it)");
    workspace_defer(workspace, remove_draft, draft);
    fill(workspace, draft, data);
    publish(workspace, draft, entry, products);
    return entry;
}
