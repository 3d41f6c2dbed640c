#include "suite/subjects.h"

const Spec *load_spec_of(Workspace *workspace, const ls_kernel *kernel) {
    const char *path = find_spec(workspace, kernel);
    if (!path)
        reject(workspace, (Position){0},
               "%s has moved or changed since it was built; rebuild, or name the file",
               kernel->file);
    return spec_load(workspace, path);
}

Subjects load_subjects(Workspace *workspace, Targets targets) {
    Subjects subjects = {0};
    for (int i = 0; i < targets.count; i++) {
        const ls_kernel *kernel = targets.items[i].kernel;
        int index = 0;
        while (index < subjects.count && subjects.items[index].targets.items->kernel != kernel)
            index++;
        if (index == subjects.count)
            APPEND(workspace, subjects, ((Subject){.spec = load_spec_of(workspace, kernel)}));
        APPEND(workspace, subjects.items[index].targets, targets.items[i]);
    }
    for (int i = 0; i < subjects.count; i++)
        for (int k = 0; k < i; k++)
            unit_check(workspace,
                       &(Unit){"suite",
                               (const Spec *[]){subjects.items[k].spec, subjects.items[i].spec},
                               2});
    return subjects;
}
