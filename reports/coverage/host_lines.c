/* Only lines are taken: most of gcov's branches in C++ are those of exceptions and of nvcc's own.
 */
#include "reports/coverage/host_lines.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/process.h"
#include "reports/coverage/tracefile.h"

static json_int_t number_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static bool has_device_code(const Tracefile *device, const char *path, json_int_t first,
                            json_int_t last) {
    for (int i = 0; i < device->count; i++) {
        const Record *record = &device->items[i];
        for (int k = 0; k < record->points.count; k++)
            if (record->points.items[k].line >= first && record->points.items[k].line <= last &&
                strcmp(record->path, path) == 0)
                return true;
    }
    return false;
}

/* nvcc gives the host a copy of each device function, or a stub for it, which nothing need call. */
static bool is_in_idle_copy(const Tracefile *device, const char *path, const json_t *functions,
                            const json_t *line) {
    for (size_t k = 0; number_in(line, "count") == 0 && k < json_array_size(functions); k++) {
        const json_t *function = json_array_get(functions, k);
        if (json_equal(json_object_get(function, "name"), json_object_get(line, "function_name")))
            return number_in(function, "execution_count") == 0 &&
                   has_device_code(device, path, number_in(function, "start_line"),
                                   number_in(function, "end_line"));
    }
    return false;
}

static void append_file(int counts, const Tracefile *device, const char *path, const json_t *file) {
    const json_t *lines = json_object_get(file, "lines");
    dprintf(counts, "TN:\nSF:%s\n", path);
    for (size_t k = 0; k < json_array_size(lines); k++) {
        const json_t *line = json_array_get(lines, k);
        /* A line of no function is what nvcc puts after a kernel. */
        if (json_object_get(line, "function_name") &&
            !is_in_idle_copy(device, path, json_object_get(file, "functions"), line))
            dprintf(counts, "DA:%lld,%lld\n", number_in(line, "line_number"),
                    number_in(line, "count"));
    }
    dprintf(counts, "end_of_record\n");
}

static bool lies_in(const char *path, const char *folder) {
    return strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
}

const char *append_host_lines(Workspace *workspace, const char *source, const char *library,
                              int counts) {
    const char *folder =
        workspace_copy(workspace, library, (size_t)(strrchr(library, '/') - library));
    const char *words[] = {"gcov", "--json-format", "--stdout", "own.o", NULL};
    Printed printed = finish_program(workspace, start_program(workspace, words, folder));
    if (printed.complaint)
        return printed.complaint;
    Tracefile device = {0};
    if (lseek(counts, 0, SEEK_END) > 0)
        device = tracefile_read(workspace, workspace_format(workspace, "/proc/self/fd/%d", counts),
                                (const char *[]){NULL});
    const char *here = path_resolve(workspace, "."), *made = path_resolve(workspace, folder);
    const char *own = path_resolve(workspace, source);
    json_t *report = json_loads(printed.text, 0, NULL);
    const json_t *files = json_object_get(report, "files");
    for (size_t k = 0; k < json_array_size(files); k++) {
        const json_t *file = json_array_get(files, k);
        const char *name = json_string_value(json_object_get(file, "file"));
        char *path = name && *name == '/' && !strchr(name, '\n') ? realpath(name, NULL) : NULL;
        if (path && !lies_in(path, made) &&
            (lies_in(path, here) || strcmp(path, own) == 0 ||
             has_device_code(&device, path, 1, INT32_MAX)))
            append_file(counts, &device, path, file);
        free(path);
    }
    const char *why = files ? NULL : "gcov's answer cannot be read";
    json_decref(report);
    return why;
}
