#include "cuda/emulator/ptx/module.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_VARIABLE ((uint64_t)1 << 36)

PtxType ptx_type_named(const char *name, size_t length) {
#define AS_ROW(name, ...) {#name, {PTX_##name, __VA_ARGS__}},
    static const struct {
        const char *name;
        PtxType type;
    } types[] = {PTX_TYPES(AS_ROW)};
    for (int i = 1; i < PTX_TYPE_COUNT; i++)
        if (strncmp(types[i].name, name, length) == 0 && types[i].name[length] == '\0')
            return types[i].type;
    return types[0].type;
}

static void release_table(void *table) {
    json_decref(table);
}

json_t *new_name_table(Workspace *workspace) {
    json_t *table = json_object();
    workspace_defer(workspace, release_table, table);
    return table;
}

/* symbol = (name | "generic" "(" name ")") offset */
static Relocation parse_symbol(Scanner *scanner) {
    bool is_wrapped = scan_accept(scanner, "generic");
    if (is_wrapped)
        scan_expect(scanner, "(");
    Relocation relocation = {.symbol = scan_word(scanner)};
    if (is_wrapped)
        scan_expect(scanner, ")");
    relocation.offset = scan_offset(scanner);
    return relocation;
}

/* element = literal | symbol | byte-mask "(" symbol ")" */
static void parse_element(Scanner *scanner, PtxVariable *variable, PtxType type) {
    Relocation relocation = {0};
    uint64_t bits = 0;
    if (scanner->kind == PTX_WORD) {
        relocation = parse_symbol(scanner);
    } else {
        bits = literal_as(scan_literal(scanner), type.bits);
        if (bits != 0 && scan_accept(scanner, "(")) {
            relocation = parse_symbol(scanner);
            relocation.shift = __builtin_ctzll(bits);
            scan_expect(scanner, ")");
        }
    }
    relocation.at = (size_t)variable->initial.count;
    relocation.size = type.bits < 64 ? type.bits / 8 : 8;
    if (relocation.symbol)
        APPEND(scanner->workspace, variable->relocations, relocation);
    for (int i = 0; i < type.bits / 8; i++, bits >>= 8)
        APPEND(scanner->workspace, variable->initial, (uint8_t)bits);
}

/* initializer = element | "{" element ("," element)* "}" */
static void parse_initializer(Scanner *scanner, PtxVariable *variable, PtxType type) {
    bool is_list = scan_accept(scanner, "{");
    do
        parse_element(scanner, variable, type);
    while (is_list && scan_accept(scanner, ","));
    if (is_list)
        scan_expect(scanner, "}");
    if (variable->size == 0)
        variable->size = (size_t)variable->initial.count;
    if ((size_t)variable->initial.count > variable->size)
        scan_reject(scanner, "fewer initial values");
}

static StateSpace accept_space(Scanner *scanner) {
    static const char *const names[] = {"", ".global", ".shared", ".local", ".const", ".param"};
    for (StateSpace space = IN_GLOBAL; space <= IN_PARAM; space++)
        if (scan_accept(scanner, names[space]))
            return space;
    return IN_GENERIC;
}

/* variable = space (attribute | type)* name ("[" count? "]")* ("=" initializer)? */
PtxVariable *parse_variable(Scanner *scanner) {
    StateSpace space = accept_space(scanner);
    if (space == IN_GENERIC)
        return NULL;
    PtxVariable *variable = NEW(scanner->workspace, PtxVariable);
    variable->space = space;
    PtxType type = {0};
    size_t width = 1;
    for (bool is_pointer = false; scanner->kind == PTX_DIRECTIVE;) {
        if (scan_accept(scanner, ".align")) {
            size_t alignment = scan_count(scanner, 1 << 16);
            variable->alignment = is_pointer ? variable->alignment : alignment;
        } else if (scan_accept(scanner, ".attribute")) {
            scan_expect(scanner, "(");
            variable->is_managed = scan_is(scanner, ".managed");
            scan_past(scanner, ")");
        } else if (scan_accept(scanner, ".ptr")) {
            is_pointer = true;
            accept_space(scanner);
        } else if (scan_is(scanner, ".v2") || scan_is(scanner, ".v4")) {
            width = (size_t)(scanner->start[2] - '0');
            scan_next(scanner);
        } else {
            type = ptx_type_named(scanner->start + 1, scanner->length - 1);
            if (type.id == PTX_none)
                scan_reject(scanner, "a type of plain data");
            scan_next(scanner);
        }
    }
    if (type.bits < 8)
        scan_reject(scanner, "a type");
    variable->name = scan_word(scanner);
    variable->size = type.bits / 8 * width;
    if (variable->alignment < variable->size)
        variable->alignment = variable->size;
    while (scan_accept(scanner, "[")) {
        uint64_t most = LARGEST_VARIABLE / (variable->size + 1);
        variable->size *= scan_is(scanner, "]") ? 0 : scan_count(scanner, most);
        scan_expect(scanner, "]");
    }
    if (scan_accept(scanner, "="))
        parse_initializer(scanner, variable, type);
    return variable;
}

/* parameters = ("(" (variable ("," variable)*)? ")")? */
static PtxVariables parse_parameters(Scanner *scanner) {
    PtxVariables parameters = {0};
    if (!scan_accept(scanner, "(") || scan_accept(scanner, ")"))
        return parameters;
    do {
        if (!scan_is(scanner, ".param"))
            scan_reject(scanner, "`.param`");
        PtxVariable *parameter = parse_variable(scanner);
        APPEND(scanner->workspace, parameters, parameter);
    } while (scan_accept(scanner, ","));
    scan_expect(scanner, ")");
    return parameters;
}

/* function = parameters name parameters tuning* (";" | body) */
static void parse_function(Scanner *scanner, Module *module, bool is_kernel) {
    PtxFunction read = {.is_kernel = is_kernel, .results = parse_parameters(scanner)};
    read.name = scan_word(scanner);
    read.parameters = parse_parameters(scanner);
    while (scanner->kind != PTX_END && !scan_is(scanner, "{") && !scan_is(scanner, ";")) {
        if (scan_accept(scanner, ".maxntid") || scan_accept(scanner, ".reqntid")) {
            read.most_threads = 1;
            do
                read.most_threads *= scan_count(scanner, 1 << 16);
            while (scan_accept(scanner, ","));
        } else if (scan_accept(scanner, ".pragma")) {
            scan_past(scanner, ";");
        } else {
            scan_next(scanner);
        }
    }
    if (!scan_accept(scanner, ";")) {
        read.body = scanner->start;
        scan_past_braces(scanner);
    }
    PtxFunction *function = module_function(module, read.name);
    read.number = function ? function->number : module->functions.count;
    if (!function) {
        function = NEW(scanner->workspace, PtxFunction);
        APPEND(scanner->workspace, module->functions, function);
        json_object_set_new(module->function_numbers, read.name, json_integer(read.number));
    }
    if (!function->body)
        *function = read;
}

static void parse_file(Scanner *scanner, Module *module) {
    const char *number = workspace_format(scanner->workspace, "%" PRIu64, scan_count(scanner, ~0U));
    json_object_set_new(module->files, number, json_string_nocheck(scan_string(scanner)));
    while (scan_accept(scanner, ","))
        scan_literal(scanner);
}

static void parse_declaration(Scanner *scanner, Module *module) {
    bool is_extern = scan_accept(scanner, ".extern");
    while (scan_accept(scanner, ".visible") || scan_accept(scanner, ".weak") ||
           scan_accept(scanner, ".common"))
        continue;
    bool is_kernel = scan_accept(scanner, ".entry");
    if (is_kernel || scan_accept(scanner, ".func")) {
        parse_function(scanner, module, is_kernel);
        return;
    }
    PtxVariable *variable = parse_variable(scanner);
    if (!variable || variable->space == IN_LOCAL || variable->space == IN_PARAM)
        scan_reject(scanner, "a declaration");
    scan_expect(scanner, ";");
    variable->is_extern = is_extern;
    json_object_set_new(module->variable_numbers, variable->name,
                        json_integer(module->variables.count));
    APPEND(scanner->workspace, module->variables, variable);
}

Module *module_read(Workspace *workspace, const char *text) {
    Module *module = NEW(workspace, Module);
    *module = (Module){.workspace = workspace,
                       .variable_numbers = new_name_table(workspace),
                       .function_numbers = new_name_table(workspace),
                       .files = new_name_table(workspace)};
    for (Scanner scanner = scan_from(workspace, text); scanner.kind != PTX_END;) {
        if (scan_accept(&scanner, ".version")) {
            scan_next(&scanner);
        } else if (scan_accept(&scanner, ".address_size")) {
            scan_expect(&scanner, "64");
        } else if (scan_accept(&scanner, ".target")) {
            const char *target = scan_word(&scanner);
            module->target = (int)strtol(target + strcspn(target, "123456789"), NULL, 10);
            while (scan_accept(&scanner, ","))
                scan_word(&scanner);
        } else if (scan_accept(&scanner, ".file")) {
            parse_file(&scanner, module);
        } else if (scan_accept(&scanner, ".section")) {
            scan_next(&scanner);
            scan_past_braces(&scanner);
        } else if (scan_accept(&scanner, ".pragma")) {
            scan_past(&scanner, ";");
        } else {
            parse_declaration(&scanner, module);
        }
    }
    return module;
}

PtxVariable *module_variable(const Module *module, const char *name) {
    json_t *number = json_object_get(module->variable_numbers, name);
    return number ? module->variables.items[json_integer_value(number)] : NULL;
}

PtxFunction *module_function(const Module *module, const char *name) {
    json_t *number = json_object_get(module->function_numbers, name);
    return number && module->functions.items ? module->functions.items[json_integer_value(number)]
                                             : NULL;
}

const char *module_file(const Module *module, uint64_t number) {
    char key[24];
    snprintf(key, sizeof key, "%" PRIu64, number);
    return json_string_value(json_object_get(module->files, key));
}
