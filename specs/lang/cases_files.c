#include "specs/lang/cases_files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "specs/lang/npy.h"
#include "specs/lang/types.h"

static const char *path_beside(Workspace *workspace, const Node *name) {
    if (strchr(name->text, '/'))
        reject(workspace, name->position, "`file` must name a file beside this one, with no `/`");
    const char *own = name->position.source->path;
    const char *slash = strrchr(own, '/');
    return workspace_format(workspace, "%.*s%s", slash ? (int)(slash - own + 1) : 0, own,
                            name->text);
}

static char *read_bytes(Workspace *workspace, const NpyFile *file, size_t offset, size_t count) {
    char *bytes = workspace_allocate(workspace, count + 1, 1);
    errno = 0;
    FILE *stream = fopen(file->path, "rbe");
    bool whole = stream && fseeko(stream, (off_t)offset, SEEK_SET) == 0 &&
                 fread(bytes, 1, count, stream) == count;
    int error = errno;
    if (stream)
        fclose(stream);
    if (!whole)
        reject(workspace, file->named_at, "cannot read %s: %s", file->path,
               error ? strerror(error) : "it changed meanwhile");
    return bytes;
}

static bool has_extension(const NpyFile *file, const char *extension) {
    const char *dot = strrchr(file->path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* Any bytes are valid as packed elements, so another format would pass for data. */
static void refuse_other_formats(Workspace *workspace, const NpyFile *file) {
    static const struct {
        const char *extension, *magic, *name;
    } formats[] = {
        {".npz", "PK\3\4", "a zip archive, as from numpy.savez or torch.save"},
        {".arrow", "ARROW1", "an Arrow file"},
        {".parquet", "PAR1", "a Parquet file"},
        {".h5", "\x89HDF\r\n", "an HDF5 file"},
        {".gz", NULL, "compressed"},
        {".pkl", NULL, "a pickle"},
        {".pickle", NULL, "a pickle"},
        {".csv", NULL, "text"},
        {".txt", NULL, "text"},
        {".json", NULL, "text"},
    };
    if (has_extension(file, ".bin")) /* a finding's elements may look like anything */
        return;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (has_extension(file, formats[i].extension) ||
            (formats[i].magic && strstr(file->start, formats[i].magic) == file->start))
            reject(
                workspace, file->named_at,
                "%s is %s; write the array with numpy.save, or as packed elements in a .bin file",
                file->path, formats[i].name);
}

static NpyArray describe_packed(Workspace *workspace, const NpyFile *file, ls_type type) {
    refuse_other_formats(workspace, file);
    size_t size = type_size(type);
    if (file->size % size != 0)
        reject(workspace, file->named_at, "%s is not a file of whole %s elements", file->path,
               type_name(type));
    return (NpyArray){.length = (int64_t)(file->size / size), .element_size = size, .parts = 1};
}

FileArray case_file_read(Workspace *workspace, const Node *node, ls_type type, bool storing) {
    node_allow_keys(workspace, node, (const char *const[]){"file", NULL});
    const Node *name =
        node_expect(workspace, node_require(workspace, node, "file"), NODE_SCALAR, "`file`");
    NpyFile file = {.path = path_beside(workspace, name), .named_at = name->position};
    struct stat status;
    if (stat(file.path, &status) != 0)
        reject(workspace, name->position, "cannot read %s: %s", file.path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        reject(workspace, name->position, "%s is not a regular file", file.path);
    file.size = (size_t)status.st_size;
    file.start = read_bytes(workspace, &file, 0,
                            file.size < NPY_MOST_HEADER_BYTES ? file.size : NPY_MOST_HEADER_BYTES);
    NpyArray array = npy_has_magic(&file) || has_extension(&file, ".npy")
                         ? npy_describe(workspace, &file, type)
                         : describe_packed(workspace, &file, type);
    FileArray read = {{.length = array.length}, array.dimensions == 2 ? array.shape[0] : -1};
    if (!storing)
        return read;

    unsigned char *data = npy_arrange(
        workspace, &array, read_bytes(workspace, &file, array.offset, file.size - array.offset));
    for (int64_t i = 0; type == LS_BOOL && i < array.length; i++)
        if (data[i] > 1)
            reject(workspace, name->position, "element %lld of %s is not a bool", (long long)i,
                   file.path);
    read.elements.data = data;
    return read;
}
