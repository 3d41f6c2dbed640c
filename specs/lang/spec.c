/* Loads a spec: its keys, the files that it uses, and each block for each specialization. */
#include "specs/lang/spec.h"

#include <string.h>
#include <sys/stat.h>

#include "specs/lang/buffers.h"
#include "specs/lang/cases.h"
#include "specs/lang/returns.h"
#include "specs/lang/variants.h"

enum {
    LARGEST_SPEC = 1 << 20,
    MOST_FILES = 64
};

typedef struct Loader {
    Workspace *workspace;
    Spec *spec;
    const Node *root;
    Callables callables;
    LIST(struct stat) used_files;
    Declaration declarations[LS_MAX_ARGUMENTS];
    const Syntax *given;
    const Syntax *requires_block;
    const Syntax *definition;
    const Syntax *ensures;
    const Syntax *ties;
    const Syntax *tolerances[LS_MAX_ARGUMENTS];
    const Syntax *unspecified[LS_MAX_ARGUMENTS];
    const Variant *variant;
} Loader;

static const Node *open_file(Workspace *workspace, const Source *source, const char *const *keys) {
    const Node *root = document_parse(workspace, source);
    root = node_expect(workspace, root, NODE_MAPPING, "this file");
    const Node *format = node_find(root, "format");
    if (format != NULL &&
        strcmp(node_expect(workspace, format, NODE_SCALAR, "`format`")->text, "1") != 0) {
        reject(workspace, format->position, "this version of Lockstep reads format 1, not `%s`",
               format->text);
    }
    node_allow_keys(workspace, root, keys);
    return root;
}

static void load_functions(Loader *loader, const Node *file);

static void use_file(Loader *loader, const Node *name) {
    static const char *const keys[] = {"format", "summary", "uses", "functions", NULL};
    Workspace *workspace = loader->workspace;
    node_expect(workspace, name, NODE_SCALAR, "the name of a file");
    const char *from = name->position.source->path;
    const char *slash = name->text[0] == '/' ? NULL : strrchr(from, '/');
    const char *path = workspace_format(
        workspace, "%.*s%s", slash != NULL ? (int)(slash + 1 - from) : 0, from, name->text);
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) {
        reject(workspace, name->position, "there is no file `%s`", path);
    }
    for (int i = 0; i < loader->used_files.count; i++) {
        const struct stat *used = &loader->used_files.items[i];
        if (used->st_dev == file.st_dev && used->st_ino == file.st_ino) {
            return;
        }
    }
    if (loader->used_files.count == MOST_FILES) {
        reject(workspace, name->position, "a spec uses at most %d files", MOST_FILES);
    }
    APPEND(workspace, loader->used_files, file);
    const Source *source = source_read(workspace, path, LARGEST_SPEC);
    APPEND(workspace, loader->spec->sources, source);
    load_functions(loader, open_file(workspace, source, keys));
}

static void load_functions(Loader *loader, const Node *file) {
    const Node *uses = node_find(file, "uses");
    const Node *functions = node_find(file, "functions");
    if (uses != NULL) {
        uses = node_expect(loader->workspace, uses, NODE_SEQUENCE, "`uses`");
        for (int i = 0; i < uses->children.count; i++) {
            use_file(loader, uses->children.items[i]);
        }
    }
    if (functions != NULL) {
        add_functions(loader->workspace, &loader->callables, functions);
    }
}

static void load_arguments(Loader *loader) {
    Workspace *workspace = loader->workspace;
    const Node *args = node_expect(workspace, node_require(workspace, loader->root, "args"),
                                   NODE_MAPPING, "`args`");
    if (args->keys.count == 0 || args->keys.count > LS_MAX_ARGUMENTS) {
        reject(workspace, args->position, "a kernel has from 1 to %d arguments", LS_MAX_ARGUMENTS);
    }
    loader->spec->argument_count = args->keys.count;
    loader->spec->declarations = workspace_allocate(workspace, LS_MAX_ARGUMENTS, sizeof(char *));
    for (int i = 0; i < args->keys.count; i++) {
        read_name(workspace, args->keys.items[i], "the name of an argument");
        loader->declarations[i] =
            parse_declaration(workspace, args->keys.items[i], args->children.items[i]);
        loader->spec->declarations[i] = args->children.items[i]->text;
    }
}

static const Syntax *load_block(Loader *loader, const char *key, bool required) {
    const Node *code = required ? node_require(loader->workspace, loader->root, key)
                                : node_find(loader->root, key);
    return code != NULL ? parse_block(loader->workspace, code) : NULL;
}

/* YAML's `true` is a condition too. Its `false` gives NULL. */
static const Syntax *parse_condition(Workspace *workspace, const Node *code) {
    bool always = code->kind == NODE_SCALAR && strcmp(code->text, "true") == 0;
    bool never = code->kind == NODE_SCALAR && strcmp(code->text, "false") == 0;
    Node in_code = *code;
    in_code.text = always ? "True" : code->text;
    return never ? NULL : parse_expression(workspace, &in_code);
}

static int find_output(const Loader *loader, const Node *name) {
    LIST(const char *) outputs = {0};
    for (int i = 0; i < loader->spec->argument_count; i++) {
        const Declaration *declared = &loader->declarations[i];
        if (declared->role != LS_OUT && declared->role != LS_INOUT) {
            continue;
        }
        if (strcmp(declared->name, name->text) == 0) {
            return i;
        }
        APPEND(loader->workspace, outputs, declared->name);
    }
    reject(loader->workspace, name->position, "`%s` is not an `out` or `inout` argument%s",
           name->text, suggest(loader->workspace, name->text, outputs.items, outputs.count));
}

static void load_rules(Loader *loader, const Node *all,
                       const Syntax *(*parse)(Workspace *, const Node *), const Syntax **rules) {
    if (all == NULL) {
        return;
    }
    if (all->kind != NODE_MAPPING) {
        reject(loader->workspace, all->position,
               "expected an expression for each output, as in `{y: ...}`, where `i` is the index");
    }
    for (int i = 0; i < all->keys.count; i++) {
        int output = find_output(loader, all->keys.items[i]);
        rules[output] = parse(loader->workspace, all->children.items[i]);
        loader->spec->has_element_rules |= rules[output] != NULL;
    }
}

static void load_freedom(Loader *loader) {
    static const char *const keys[] = {"nan_bits",  "ties",        "rounding",
                                       "tolerance", "unspecified", NULL};
    Workspace *workspace = loader->workspace;
    const Node *freedom = node_find(loader->root, "freedom");
    if (freedom == NULL) {
        return;
    }
    freedom = node_expect(workspace, freedom, NODE_MAPPING, "`freedom`");
    node_allow_keys(workspace, freedom, keys);
    const Node *nan_bits = node_find(freedom, "nan_bits");
    const Node *ties = node_find(freedom, "ties");
    loader->spec->nan_bits_are_free = nan_bits != NULL && node_bool(workspace, nan_bits);
    const Node *rounding = node_find(freedom, "rounding");
    loader->spec->rounding_is_free = rounding != NULL && node_bool(workspace, rounding);
    load_rules(loader, node_find(freedom, "tolerance"), parse_expression, loader->tolerances);
    load_rules(loader, node_find(freedom, "unspecified"), parse_condition, loader->unspecified);
    if (ties == NULL) {
        return;
    }
    if (loader->ensures == NULL || loader->ensures->parts.count == 0) {
        reject(workspace, ties->position, "`ties` needs an `ensures`, by which to judge an answer");
    }
    loader->ties = parse_condition(workspace, ties);
}

static void load_equivalents(Loader *loader) {
    Workspace *workspace = loader->workspace;
    const Node *all = node_find(loader->root, "equivalent_mutants");
    if (all == NULL) {
        return;
    }
    all = node_expect(workspace, all, NODE_MAPPING, "`equivalent_mutants`");
    for (int i = 0; i < all->children.count; i++) {
        if (node_expect(workspace, all->children.items[i], NODE_SCALAR, "a reason")->text[0] == 0) {
            reject(workspace, all->keys.items[i]->position, "say why this mutant changes nothing");
        }
    }
    loader->spec->equivalents = all;
}

typedef struct SizeCheck {
    Callables *callables;
    const Signature *signature;
    int argument;
    const Function *result;
} SizeCheck;

static void check_size(Workspace *workspace, void *data) {
    SizeCheck *size = data;
    size->result = check_sizes(workspace, size->callables, size->signature, SECTION_DEFINITION,
                               UINT32_C(1) << size->argument);
}

static const Function **check_each_size(Workspace *workspace, Callables *callables,
                                        const Signature *signature) {
    const Function **sizes = workspace_allocate(workspace, (size_t)signature->count, sizeof *sizes);
    for (int i = 0; i < signature->count; i++) {
        SizeCheck size = {callables, signature, i, NULL};
        int instances = callables->instances.count;
        if (signature->declarations[i].lengths[0] != NULL &&
            !workspace_try(workspace, check_size, &size)) {
            callables->instances.count = instances; /* some may be half checked */
        }
        sizes[i] = size.result;
    }
    return sizes;
}

static void specialize(Workspace *workspace, void *data) {
    Loader *loader = data;
    Callables *callables = &loader->callables;
    Signature signature = loader->variant->signature;
    Specialization result = {loader->variant->symbol, loader->variant->position, .types = ""};
    for (int i = 0; i < signature.types.count; i++) {
        const TypeBinding *binding = &signature.types.items[i];
        result.types = workspace_format(workspace, "%s%s%s=%s", result.types, i > 0 ? ", " : "",
                                        binding->name, type_name(binding->type));
    }
    signature.count = loader->spec->argument_count;
    ls_argument *arguments =
        workspace_allocate(workspace, (size_t)signature.count, sizeof *arguments);
    uint32_t outputs = 0;
    for (int i = 0; i < signature.count; i++) {
        const Declaration *declared = &loader->declarations[i];
        for (int k = 0; k < signature.types.count; k++) {
            if (strcmp(signature.types.items[k].name, declared->name) == 0) {
                reject(workspace, declared->position, "`%s` is already the name of a type",
                       declared->name);
            }
        }
        ls_type type =
            find_type(workspace, &signature, declared->type->text, declared->type->position);
        arguments[i] = (ls_argument){declared->name, declared->role, type, .rank = declared->rank};
        outputs |= (uint32_t)is_output(&arguments[i]) << i;
    }
    signature.declarations = loader->declarations;
    signature.arguments = result.arguments = arguments;
    uint32_t aliased =
        read_buffer_keys(workspace, loader->root, loader->declarations, arguments, signature.count);

    result.fit_inputs = check_sizes(workspace, callables, &signature, SECTION_INPUTS, ~outputs);
    result.size_outputs = check_sizes(workspace, callables, &signature, SECTION_INPUTS, outputs);
    result.sizes = check_each_size(workspace, callables, &signature);
    if (aliased != 0) {
        result.size_aliased =
            check_sizes(workspace, callables, &signature, SECTION_DEFINITION, aliased);
    }
    result.requires_block =
        check_routine(workspace, callables, &signature, SECTION_INPUTS, loader->requires_block);
    result.given = check_routine(workspace, callables, &signature, SECTION_GIVEN, loader->given);
    result.definition =
        check_routine(workspace, callables, &signature, SECTION_DEFINITION, loader->definition);
    result.ensures =
        check_routine(workspace, callables, &signature, SECTION_ENSURES, loader->ensures);
    if (loader->ties != NULL) {
        result.ties_are_free = check_predicate(workspace, callables, &signature, loader->ties);
    }
    ElementRules *rules = workspace_allocate(workspace, (size_t)signature.count, sizeof *rules);
    for (int i = 0; i < signature.count; i++) {
        rules[i].tolerance = check_element_rule(workspace, callables, &signature, i,
                                                loader->tolerances[i], LS_FLOAT64);
        rules[i].unspecified = check_element_rule(workspace, callables, &signature, i,
                                                  loader->unspecified[i], LS_BOOL);
    }
    result.rules = rules;
    APPEND(workspace, loader->spec->specializations, result);
}

static void validate_tests(Workspace *workspace, const Spec *spec, const Node *tests) {
    int count = spec->specializations.count;
    ls_specialization *outlines = workspace_allocate(workspace, (size_t)count, sizeof *outlines);
    for (int i = 0; i < count; i++) {
        const Specialization *typed = &spec->specializations.items[i];
        outlines[i] = (ls_specialization){
            .symbol = typed->symbol, .types = typed->types, .arguments = typed->arguments};
    }
    cases_validate(workspace, tests, outlines, count, spec->argument_count);
}

const Spec *spec_from_source(Workspace *workspace, const Source *source) {
    static const char *const keys[] = {
        "format",  "name",    "summary",   "specializations", "types",     "symbol",
        "args",    "uses",    "functions", "requires",        "given",     "definition",
        "ensures", "freedom", "tests",     "aliases",         "alignment", "equivalent_mutants",
        "returns", NULL};
    Spec *spec = NEW(workspace, Spec);
    Loader loader = {workspace, spec, .root = open_file(workspace, source, keys)};
    APPEND(workspace, spec->sources, source);
    const Node *name = node_require(workspace, loader.root, "name");
    const Node *summary = node_find(loader.root, "summary");
    spec->name = read_name(workspace, name, "the name of a kernel");
    spec->position = name->position;
    spec->summary =
        summary != NULL ? node_expect(workspace, summary, NODE_SCALAR, "`summary`")->text : "";

    VariantList variants = read_variants(workspace, loader.root);
    load_arguments(&loader);
    load_functions(&loader, loader.root);
    loader.requires_block = load_block(&loader, "requires", false);
    loader.given = load_block(&loader, "given", true);
    loader.definition = parse_definition(workspace, &loader.callables,
                                         node_require(workspace, loader.root, "definition"));
    loader.ensures = load_block(&loader, "ensures", false);
    load_freedom(&loader);
    load_equivalents(&loader);
    for (int i = 0; i < variants.count; i++) {
        loader.variant = &variants.items[i];
        if (!workspace_try(workspace, specialize, &loader)) {
            /* A fault that the first specialization lacks comes from the types. */
            reject_again(workspace, i == 0
                                        ? ""
                                        : workspace_format(workspace, "in the specialization %s\n",
                                                           loader.variant->symbol));
        }
    }
    spec->function_count = loader.callables.instances.count;
    spec->returns =
        read_returns(workspace, node_find(loader.root, "returns"), spec, loader.declarations);
    const Node *tests = node_find(loader.root, "tests");
    if (tests != NULL) {
        validate_tests(workspace, spec, tests);
    }
    return spec;
}

const Spec *spec_load(Workspace *workspace, const char *path) {
    return spec_from_source(workspace, source_read(workspace, path, LARGEST_SPEC));
}

static void check_apart(Workspace *workspace, const Spec *earlier, const Spec *later) {
    const char *path = earlier->position.source->path;
    if (strcmp(earlier->name, later->name) == 0) {
        reject(workspace, later->position, "%s also defines the kernel `%s`", path, later->name);
    }
    for (int i = 0; i < later->specializations.count; i++) {
        const Specialization *mine = &later->specializations.items[i];
        for (int k = 0; k < earlier->specializations.count; k++) {
            if (strcmp(earlier->specializations.items[k].symbol, mine->symbol) == 0) {
                reject(workspace, mine->position, "%s also defines the symbol `%s`", path,
                       mine->symbol);
            }
        }
    }
}

void unit_check(Workspace *workspace, const Unit *unit) {
    for (int later = 1; later < unit->count; later++) {
        for (int earlier = 0; earlier < later; earlier++) {
            check_apart(workspace, unit->specs[earlier], unit->specs[later]);
        }
    }
}
