/* NumPy's .npy files, versions 1 to 3. */
#ifndef LOCKSTEP_LANG_NPY_H
#define LOCKSTEP_LANG_NPY_H

#include "base/workspace.h"
#include "lockstep/values.h"

enum {
    NPY_MOST_DIMENSIONS = 64,
    NPY_MOST_HEADER_BYTES = 12 + UINT16_MAX
};

typedef struct NpyFile {
    const char *path;
    Position named_at; /* where its faults are reported */
    const char *start; /* its first NPY_MOST_HEADER_BYTES bytes, or all if it has fewer */
    size_t size;       /* of the whole */
} NpyFile;

typedef struct NpyArray {
    size_t offset;  /* of the elements in the file */
    int64_t length; /* a complex number counts as two elements */
    size_t element_size;
    int parts; /* 2 for complex numbers */
    int dimensions;
    int64_t shape[NPY_MOST_DIMENSIONS];
    bool is_big_endian, is_fortran;
} NpyArray;

bool npy_has_magic(const NpyFile *file);

/* Rejects a file that is not exactly one array of `type`, or of complex numbers made of it. */
NpyArray npy_describe(Workspace *workspace, const NpyFile *file, ls_type type);

/* The elements as the file has them become those of NumPy's ravel(), in the host's byte order.
 * They may stay in place. */
void *npy_arrange(Workspace *workspace, const NpyArray *array, void *elements);

#endif
