#include "cli/import/draft.h"

#include "specs/lang/types.h"

#define ADD(text, format, ...)                                                                     \
    ((text) = workspace_format(workspace, "%s" format, text, __VA_ARGS__))

static ls_type type_of(const ListedKernel *kernel, int symbol, int argument) {
    return kernel->symbols.items[symbol].arguments.items[argument].type;
}

static void expect_one_shape(Workspace *workspace, const ListedKernel *kernel) {
    const ListedSymbol *first = kernel->symbols.items;
    for (const ListedSymbol *other = first; other < first + kernel->symbols.count; other++) {
        bool alike = other->arguments.count == first->arguments.count;
        for (int i = 0; alike && i < first->arguments.count; i++)
            alike = other->arguments.items[i].rank == first->arguments.items[i].rank;
        if (!alike)
            reject(workspace, other->position,
                   "`%s` differs from `%s` in more than its element types, so one spec cannot "
                   "hold both",
                   other->name, first->name);
    }
}

static bool varies(const ListedKernel *kernel, int argument) {
    for (int s = 1; s < kernel->symbols.count; s++)
        if (type_of(kernel, s, argument) != type_of(kernel, 0, argument))
            return true;
    return false;
}

/* Arguments that have the same type in every symbol share the first one's type variable. */
static int first_alike(const ListedKernel *kernel, int argument) {
    for (int other = 0;; other++) {
        int s = 0;
        while (s < kernel->symbols.count &&
               type_of(kernel, s, other) == type_of(kernel, s, argument))
            s++;
        if (s == kernel->symbols.count)
            return other;
    }
}

static const char *type_text(Workspace *workspace, const ListedKernel *kernel, int argument) {
    if (!varies(kernel, argument))
        return type_name(type_of(kernel, 0, argument));
    return workspace_format(workspace, "T%d", first_alike(kernel, argument) + 1);
}

static const char *specializations(Workspace *workspace, const ListedKernel *kernel) {
    const char *text = "";
    for (int s = 0; s < kernel->symbols.count; s++) {
        const char *bindings = "";
        for (int i = 0; i < kernel->symbols.items[s].arguments.count; i++)
            if (varies(kernel, i) && first_alike(kernel, i) == i)
                ADD(bindings, "%s%s: %s", *bindings ? ", " : "", type_text(workspace, kernel, i),
                    type_name(type_of(kernel, s, i)));
        ADD(text, "  %s: {%s}\n", kernel->symbols.items[s].name, bindings);
    }
    return text;
}

/* As a literal block. YAML also ends a line at CR, NEL, LS and PS, and refuses other controls, so
 * whatever is not plain ASCII becomes a `?`. */
static const char *indented(Workspace *workspace, const char *code) {
    char *block = workspace_allocate(workspace, strlen(code) + 2, 3);
    char *end = stpcpy(block, "  ");
    for (code += strspn(code, " \n"); *code; code++) {
        unsigned char byte = (unsigned char)*code;
        if (end[-1] == '\n' && byte != '\n')
            end = stpcpy(end, "  ");
        *end++ = (char)((byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t' ? byte : '?');
    }
    *end = end[-1] == '\n' ? '\0' : '\n';
    return block;
}

const char *draft_spec(Workspace *workspace, const ListedKernel *kernel) {
    static const char *const shapes[2][3] = {{"", "[]", "[][]"}, {"", "[0]", "[0][0]"}};
    static const char *const empties[] = {"0", "[]", "[[]]"};
    expect_one_shape(workspace, kernel);
    const char *args = "";
    const char *given = "";
    for (int i = 0; i < kernel->symbols.items[0].arguments.count; i++) {
        const ls_argument *argument = &kernel->symbols.items[0].arguments.items[i];
        bool is_output = argument->role == LS_OUT;
        const char *role = is_output ? "out " : "in ";
        ADD(args, "  %s: %s%s%s\n", argument->name, argument->rank > 0 ? role : "",
            type_text(workspace, kernel, i), shapes[is_output][argument->rank]);
        if (!is_output)
            ADD(given, "  %s = %s\n", argument->name, empties[argument->rank]);
    }
    return workspace_format(
        workspace,
        "# A draft, from a signature file. Give each array its length, check its direction\n"
        "# (a signature cannot say `inout` or `scratch`), and fill in the blocks.\n"
        "name: %s\n"
        "specializations:\n%s"
        "args:\n%s"
        "requires: |\n  assert False, \"this spec is no longer a draft\"\n"
        "given: |\n%s"
        "definition: |\n%s"
        "ensures: |\n  pass\n"
        "tests: []\n",
        kernel->name, specializations(workspace, kernel), args, *given ? given : "  pass\n",
        indented(workspace, kernel->definition ? kernel->definition->text : "pass"));
}
