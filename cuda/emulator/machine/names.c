/* The user's own names for kernels, memory and places. */
#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "cuda/emulator/machine/machine.h"

enum {
    MOST_CALLERS = 3
};

static bool is_in_name(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

/* The last name that is outside all brackets. */
static const char *last_name(const char *text, size_t length) {
    const char *name = text, *end = text;
    int depth = 0;
    for (const char *at = text; at < text + length; at++) {
        depth +=
            (*at == '<' || *at == '(' || *at == '[') - (*at == '>' || *at == ')' || *at == ']');
        if (depth == 0 && is_in_name(*at)) {
            name = at > text && is_in_name(at[-1]) ? name : at;
            end = at + 1;
        }
    }
    return phrase("%.*s", (int)(end - name), name);
}

const char *readable_name(const char *symbol) {
    /* Whatever nvcc has linked has the C++ library. */
    void *library = dlopen("libstdc++.so.6", RTLD_LAZY);
    char *(*demangle)(const char *, char *, size_t *, int *) = NULL;
    if (library && strncmp(symbol, "_Z", 2) == 0)
        *(void **)&demangle = dlsym(library, "__cxa_demangle");
    char *whole = demangle ? demangle(symbol, NULL, NULL, NULL) : NULL;
    const char *name = whole ? last_name(whole, strlen(whole)) : symbol;
    free(whole);
    return name;
}

bool is_in_toolkit(const Place *place) {
    static const char *const folders[] = {"/cccl/",           "/include/cub/",
                                          "/include/thrust/", "/crt/",
                                          "-linux/include/",  "/include/cooperative_groups",
                                          "/usr/include/"};
    for (size_t k = 0; k < sizeof folders / sizeof *folders; k++)
        if (strstr(place->file, folders[k]))
            return true;
    const char *cuda = strstr(place->file, "/local/cuda");
    return cuda && strstr(cuda, "/include/");
}

static const char *line_name(const Place *place) {
    char *folder = getcwd(NULL, 0);
    size_t length = folder ? strlen(folder) : 0;
    bool is_here =
        folder && strncmp(place->file, folder, length) == 0 && place->file[length] == '/';
    free(folder);
    return phrase("%s:%d", place->file + (is_here ? length + 1 : 0), place->line);
}

const Place *own_place(const Place *place) {
    while (place && is_in_toolkit(place))
        place = place->caller;
    return place;
}

const char *place_name(const Place *place) {
    if (!place)
        return "an unknown line (build with -lineinfo)";
    const Place *own = own_place(place);
    place = own ? own : place;
    const char *text = line_name(place);
    for (int shown = 0; (place = place->caller) && shown < MOST_CALLERS; shown++)
        text = phrase("%s, from %s", text, line_name(place));
    return text;
}

/* PTX has no names for parameters, but the kernel's heading in the source has. NULL if it cannot be
 * read. */
static const char *parameter_name(const Program *program, int number) {
    if (!program->place)
        return NULL;
    Workspace *workspace = workspace_new();
    TextFile file = read_file(workspace, program->place->file);
    size_t length = 0;
    const char *kernel = readable_name(program->kernel->name), *name = NULL;
    const char *line =
        file.text ? source_line(&(Source){.text = file.text}, program->place->line, &length) : "";
    const char *at = memmem(line, length, kernel, strlen(kernel));
    at = at ? strchr(at, '(') : NULL;
    int depth = 0, count = 0;
    for (const char *start = at; at && *at && (depth > 0 || at == start); at++) {
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        if (depth == 0 || (depth == 1 && *at == ',')) {
            size_t until = strcspn(++start, "="), size = (size_t)(at - start);
            name = count++ == number ? last_name(start, until < size ? until : size) : name;
            start = depth ? at : NULL;
        }
    }
    workspace_free(workspace);
    return count == program->kernel->parameters.count && name && *name ? name : NULL;
}

const char *argument_name(const Allocation *allocation) {
    const Launch *launch = machine.launch;
    for (int k = 0; launch && k < launch->program->kernel->parameters.count; k++) {
        const PtxVariable *parameter = launch->program->kernel->parameters.items[k];
        for (size_t at = 0; at + 8 <= parameter->size; at += 8) {
            uint64_t pointer = 0;
            memcpy(&pointer, launch->parameters + parameter->address + at, 8);
            if (!contains(allocation, pointer, 0))
                continue;
            const char *name = parameter_name(launch->program, k);
            name = name ? phrase("`%s`", name) : phrase("argument %d", k + 1);
            return pointer == allocation->address && parameter->size == 8
                       ? name
                       : phrase("the allocation behind %s", name);
        }
    }
    return NULL;
}

const char *allocation_name(const Allocation *allocation) {
    static const char *const kinds[] = {"global", "heap",    "global", "shared",
                                        "local",  "managed", "pinned", "pinned"};
    const char *name = allocation->name ? phrase("`%s`", readable_name(allocation->name))
                       : allocation->kind == MEMORY_SHARED ? "the dynamic array"
                                                           : argument_name(allocation);
    return phrase("%s (%zu bytes of %s memory)", name ? name : "an allocation", allocation->size,
                  allocation->is_constant ? "constant" : kinds[allocation->kind]);
}

const char *bytes_name(const Allocation *allocation, int64_t offset, size_t size) {
    const char *name = allocation_name(allocation);
    return size == 1 ? phrase("byte %" PRId64 " of %s", offset, name)
                     : phrase("bytes %" PRId64 " to %" PRId64 " of %s", offset,
                              offset + (int64_t)size - 1, name);
}
