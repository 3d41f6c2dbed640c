#include "cuda/emulator/ptx/body.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_REGISTERS = 1 << 20,
    DEEPEST_SCOPE = 256,
    PLACE_BUCKETS = 1024
};

/* A variable, a register, or `count` registers whose names end in their numbers. */
typedef struct Declared {
    const char *name;
    size_t length;
    int first, count;
    PtxVariable *variable;
    const struct Declared *earlier;
} Declared;

typedef struct RecentPlace {
    const Place *place;
    struct RecentPlace *earlier;
} RecentPlace;

typedef struct BodyParser {
    Scanner scanner;
    const Module *module;
    Body *body;
    const Declared *declared;
    LIST(int) outer_scopes;
    json_t *labels; /* "SCOPE NAME" to an index of `targets` */
    PtxOperands targets;
    const Place *place;
    RecentPlace *places[PLACE_BUCKETS];
} BodyParser;

static void declare(BodyParser *parser, Declared declared) {
    declared.length = strlen(declared.name);
    declared.earlier = parser->declared;
    Declared *kept = NEW(parser->scanner.workspace, Declared);
    *kept = declared;
    parser->declared = kept;
}

static void declare_variable(BodyParser *parser, PtxVariable *variable) {
    declare(parser, (Declared){.name = variable->name, .variable = variable});
}

/* registers = type name ("<" count ">")? ("," name ("<" count ">")?)* ";" */
static void parse_registers(BodyParser *parser) {
    Scanner *scanner = &parser->scanner;
    if (scanner->kind != PTX_DIRECTIVE ||
        ptx_type_named(scanner->start + 1, scanner->length - 1).id == PTX_none)
        scan_reject(scanner, "the type of a scalar register");
    scan_next(scanner);
    do {
        Declared declared = {.name = scan_word(scanner), .first = parser->body->registers};
        if (scan_accept(scanner, "<")) {
            declared.count = (int)scan_count(scanner, MOST_REGISTERS);
            scan_expect(scanner, ">");
        }
        parser->body->registers += declared.count ? declared.count : 1;
        if (parser->body->registers > MOST_REGISTERS)
            scan_reject(scanner, "fewer registers");
        declare(parser, declared);
    } while (scan_accept(scanner, ","));
    scan_expect(scanner, ";");
}

static PtxOperand look_up(const BodyParser *parser, const char *name) {
    for (const Declared *declared = parser->declared; declared; declared = declared->earlier) {
        if (strncmp(name, declared->name, declared->length) != 0)
            continue;
        const char *rest = name + declared->length;
        if (declared->count == 0 && *rest == '\0')
            return declared->variable
                       ? (PtxOperand){OPERAND_VARIABLE, .variable = declared->variable}
                       : (PtxOperand){OPERAND_REGISTER, .number = declared->first};
        char *end = NULL;
        long number = *rest >= '0' && *rest <= '9' ? strtol(rest, &end, 10) : declared->count;
        if (number < declared->count && end && *end == '\0')
            return (PtxOperand){OPERAND_REGISTER, .number = declared->first + (int)number};
    }
    PtxVariable *variable = module_variable(parser->module, name);
    if (variable)
        return (PtxOperand){OPERAND_VARIABLE, .variable = variable};
    PtxFunction *function = module_function(parser->module, name);
    return function ? (PtxOperand){OPERAND_FUNCTION, .function = function}
                    : (PtxOperand){OPERAND_NAME, .name = name};
}

/* scalar = "!"? (name | literal) offset */
static PtxOperand parse_scalar(BodyParser *parser) {
    Scanner *scanner = &parser->scanner;
    bool is_negated = scan_accept(scanner, "!");
    PtxOperand operand = {.kind = OPERAND_LITERAL};
    if (scan_accept(scanner, "WARP_SZ"))
        operand.literal.bits = 32;
    else if (scanner->kind == PTX_WORD)
        operand = look_up(parser, scan_word(scanner));
    else
        operand.literal = scan_literal(scanner);
    operand.is_negated = is_negated;
    operand.offset = scan_offset(scanner);
    return operand;
}

/* list = (scalar ("," scalar)*)? closer */
static PtxOperand parse_list(BodyParser *parser, const char *closer) {
    PtxOperand operand = {.kind = OPERAND_LIST, .list = {0}};
    while (!scan_accept(&parser->scanner, closer)) {
        if (operand.list.count > 0)
            scan_expect(&parser->scanner, ",");
        PtxOperand item = parse_scalar(parser);
        APPEND(parser->scanner.workspace, operand.list, item);
    }
    return operand;
}

/* operand = "[" scalar ... "]" | ("{" list | "(" list | scalar) ("|" scalar)? */
static PtxOperand parse_operand(BodyParser *parser) {
    Scanner *scanner = &parser->scanner;
    if (scan_accept(scanner, "[")) {
        PtxOperand address = parse_scalar(parser);
        address.is_address = true;
        if (scan_is(scanner, ","))
            scan_past(scanner, "]"); /* a texture's coordinates */
        else
            scan_expect(scanner, "]");
        return address;
    }
    PtxOperand first = scan_accept(scanner, "{")   ? parse_list(parser, "}")
                       : scan_accept(scanner, "(") ? parse_list(parser, ")")
                                                   : parse_scalar(parser);
    if (!scan_accept(scanner, "|"))
        return first;
    PtxOperand pair = {.kind = OPERAND_LIST, .list = {0}};
    PtxOperand second = parse_scalar(parser);
    APPEND(scanner->workspace, pair.list, first);
    APPEND(scanner->workspace, pair.list, second);
    return pair;
}

static Place parse_position(BodyParser *parser) {
    Place place = {.file = module_file(parser->module, scan_count(&parser->scanner, INT32_MAX))};
    place.line = (int)scan_count(&parser->scanner, INT32_MAX);
    place.column = (int)scan_count(&parser->scanner, INT32_MAX);
    return place;
}

static RecentPlace **bucket_of(BodyParser *parser, Place place) {
    return &parser->places[((unsigned)place.line * 31 + (unsigned)place.column) % PLACE_BUCKETS];
}

/* An `inlined_at` means the latest place with that position. */
static const Place *latest_place(BodyParser *parser, Place wanted) {
    for (RecentPlace *recent = *bucket_of(parser, wanted); recent; recent = recent->earlier)
        if (recent->place->file == wanted.file && recent->place->line == wanted.line &&
            recent->place->column == wanted.column)
            return recent->place;
    return NULL;
}

static const Place *keep_place(BodyParser *parser, Place place) {
    const Place *latest = latest_place(parser, place);
    if (!place.file || place.line == 0)
        return place.caller;
    if (latest && latest->caller == place.caller)
        return latest;
    Place *kept = NEW(parser->module->workspace, Place);
    *kept = place;
    RecentPlace *recent = NEW(parser->scanner.workspace, RecentPlace);
    *recent = (RecentPlace){kept, *bucket_of(parser, place)};
    *bucket_of(parser, place) = recent;
    return kept;
}

/* loc = position ("," "function_name" name offset "," "inlined_at" position)? */
static void parse_loc(BodyParser *parser) {
    Place place = parse_position(parser);
    if (scan_accept(&parser->scanner, ",")) {
        scan_past(&parser->scanner, "inlined_at");
        Place caller = parse_position(parser);
        place.caller = latest_place(parser, caller);
        if (!place.caller)
            place.caller = keep_place(parser, caller);
    }
    const Place *kept = keep_place(parser, place);
    parser->place = kept ? kept : parser->place;
    if (!parser->body->place)
        parser->body->place = kept;
}

static void parse_label(BodyParser *parser, const char *name, int scope) {
    Scanner *scanner = &parser->scanner;
    if (scan_accept(scanner, ".callprototype") || scan_accept(scanner, ".calltargets")) {
        scan_past(scanner, ";");
        return;
    }
    PtxOperand target = {.kind = OPERAND_LABEL, .number = parser->body->statements.count};
    if (scan_accept(scanner, ".branchtargets"))
        target = parse_list(parser, ";");
    json_object_set_new(parser->labels, workspace_format(scanner->workspace, "%d %s", scope, name),
                        json_integer(parser->targets.count));
    APPEND(scanner->workspace, parser->targets, target);
}

/* statement = name ":" | ("@" scalar)? opcode (operand ("," operand)*)? ";" */
static void parse_statement(BodyParser *parser, int scope) {
    Scanner *scanner = &parser->scanner;
    PtxStatement statement = {.place = parser->place, .scope = scope};
    if (scan_accept(scanner, "@"))
        statement.guard = parse_scalar(parser);
    statement.opcode = scan_word(scanner);
    if (statement.guard.kind == OPERAND_NONE && scan_accept(scanner, ":")) {
        parse_label(parser, statement.opcode, scope);
        return;
    }
    for (int words = 0; scanner->kind == PTX_DIRECTIVE && words < 16; words++, scan_next(scanner))
        statement.opcode = workspace_format(scanner->workspace, "%s%.*s", statement.opcode,
                                            (int)scanner->length, scanner->start);
    while (!scan_accept(scanner, ";")) {
        if (statement.operands.count > 0)
            scan_expect(scanner, ",");
        PtxOperand operand = parse_operand(parser);
        APPEND(scanner->workspace, statement.operands, operand);
    }
    APPEND(scanner->workspace, parser->body->statements, statement);
}

/* block = "{" (block | directive | variable ";" | statement)* "}" */
static void parse_block(BodyParser *parser, int outer, int depth) {
    Scanner *scanner = &parser->scanner;
    if (depth > DEEPEST_SCOPE)
        scan_reject(scanner, "fewer nested blocks");
    const Declared *declared_outside = parser->declared;
    int scope = parser->outer_scopes.count;
    APPEND(scanner->workspace, parser->outer_scopes, outer);
    scan_expect(scanner, "{");
    while (!scan_accept(scanner, "}")) {
        if (scan_is(scanner, "{")) {
            parse_block(parser, scope, depth + 1);
        } else if (scanner->kind != PTX_DIRECTIVE) {
            if (!scan_accept(scanner, ";"))
                parse_statement(parser, scope);
        } else if (scan_accept(scanner, ".loc")) {
            parse_loc(parser);
        } else if (scan_accept(scanner, ".reg")) {
            parse_registers(parser);
        } else if (scan_accept(scanner, ".pragma")) {
            scan_past(scanner, ";");
        } else {
            PtxVariable *variable = parse_variable(scanner);
            if (!variable || variable->space == IN_GLOBAL || variable->space == IN_CONST)
                scan_reject(scanner, "a local declaration");
            scan_expect(scanner, ";");
            APPEND(scanner->workspace, parser->body->variables, variable);
            declare_variable(parser, variable);
        }
    }
    parser->declared = declared_outside;
}

static void resolve_label(BodyParser *parser, PtxOperand *operand, int scope) {
    for (; operand->kind == OPERAND_NAME && scope >= 0; scope = parser->outer_scopes.items[scope]) {
        const char *key =
            workspace_format(parser->scanner.workspace, "%d %s", scope, operand->name);
        json_t *index = json_object_get(parser->labels, key);
        if (index)
            *operand = parser->targets.items[json_integer_value(index)];
    }
}

Body *parse_body(Workspace *workspace, const Module *module, PtxFunction *function) {
    Body *body = NEW(workspace, Body);
    body->function = function;
    BodyParser parser = {.scanner = scan_from(workspace, function->body),
                         .module = module,
                         .body = body,
                         .labels = new_name_table(workspace)};
    for (int i = 0; i < function->results.count; i++)
        declare_variable(&parser, function->results.items[i]);
    for (int i = 0; i < function->parameters.count; i++)
        declare_variable(&parser, function->parameters.items[i]);
    parse_block(&parser, -1, 0);

    for (int i = 0; i < body->statements.count; i++) {
        PtxStatement *statement = &body->statements.items[i];
        if (strncmp(statement->opcode, "br", 2) != 0 || statement->operands.count == 0)
            continue;
        PtxOperand *last = &statement->operands.items[statement->operands.count - 1];
        resolve_label(&parser, last, statement->scope);
        for (int k = 0; last->kind == OPERAND_LIST && k < last->list.count; k++)
            resolve_label(&parser, &last->list.items[k], statement->scope);
    }
    PtxStatement end = {.opcode = "ret"};
    APPEND(workspace, body->statements, end);
    return body;
}
