/* Folders of compiled files under $XDG_CACHE_HOME/lockstep, named by a hash of all that went in.
 *
 * An entry is built in a draft folder of its own and renamed into place whole. So there are no
 * locks: runs that race each build it and one wins, and a killed run leaves only a draft. */
#ifndef LOCKSTEP_SUITE_CACHE_H
#define LOCKSTEP_SUITE_CACHE_H

#include "base/workspace.h"

typedef struct CacheKey CacheKey;

CacheKey *cache_key_new(Workspace *workspace);
void cache_key_add(CacheKey *key, const void *bytes, size_t size);
void cache_key_add_text(CacheKey *key, const char *text);
/* The names and contents of all the files below `folder`, wherever that stands. */
void cache_key_add_folder(Workspace *workspace, CacheKey *key, const char *folder);
/* Where a program really is, its size and its date, which identify it without running it. */
void cache_key_add_program(Workspace *workspace, CacheKey *key, const char *path);

typedef void (*CacheFiller)(Workspace *workspace, const char *folder, void *data);

/* The folder for `key`. Unless it holds all of `products`, `fill` is called to make them. */
const char *cache_entry(Workspace *workspace, const CacheKey *key, const Words *products,
                        CacheFiller fill, void *data);

#endif
