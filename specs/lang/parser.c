/* Recursive descent over Python's grammar. Each function parses the rule written above it. */
#include <string.h>

#include "specs/lang/syntax.h"

enum {
    DEEPEST_CODE = 100
};

typedef struct Parser {
    Workspace *workspace;
    const Token *token;
    int depth;
} Parser;

static bool at(const Parser *parser, const char *symbol) {
    return parser->token->kind == TOKEN_SYMBOL && strcmp(parser->token->text, symbol) == 0;
}

static bool accept(Parser *parser, const char *symbol) {
    bool found = at(parser, symbol);
    parser->token += found;
    return found;
}

static _Noreturn void unexpected(const Parser *parser, const char *wanted) {
    static const char *const descriptions[] = {[TOKEN_STRING] = "a string",
                                               [TOKEN_NEWLINE] = "the end of the line",
                                               [TOKEN_INDENT] = "an indented line",
                                               [TOKEN_DEDENT] = "the end of the block",
                                               [TOKEN_END] = "the end of the code"};
    const Token *token = parser->token;
    if (at(parser, "**")) {
        reject(parser->workspace, token->position,
               "there is no `**`; multiply, or shift with `<<`");
    }
    const char *found = descriptions[token->kind];
    reject(parser->workspace, token->position, "expected %s, but found %s", wanted,
           found != NULL ? found : workspace_format(parser->workspace, "`%s`", token->text));
}

static void expect(Parser *parser, const char *symbol) {
    if (!accept(parser, symbol)) {
        unexpected(parser, workspace_format(parser->workspace, "`%s`", symbol));
    }
}

static const Token *expect_kind(Parser *parser, TokenKind kind, const char *wanted) {
    if (parser->token->kind != kind) {
        unexpected(parser, wanted);
    }
    return parser->token++;
}

static void descend(Parser *parser) {
    if (++parser->depth > DEEPEST_CODE) {
        reject(parser->workspace, parser->token->position,
               "this code nests past the limit of %d levels", DEEPEST_CODE);
    }
}

static Syntax *node(const Parser *parser, SyntaxKind kind) {
    Syntax *syntax = NEW(parser->workspace, Syntax);
    syntax->kind = kind;
    syntax->position = parser->token->position;
    return syntax;
}

static Syntax *add(const Parser *parser, Syntax *parent, const Syntax *part) {
    APPEND(parser->workspace, parent->parts, part);
    return parent;
}

static Syntax *wrap(const Parser *parser, SyntaxKind kind, const Syntax *first) {
    Syntax *syntax = add(parser, node(parser, kind), first);
    syntax->position = first->position;
    return syntax;
}

static const Syntax *expression(Parser *parser);
static const Syntax *binary(Parser *parser, int level);

/* generator = expression ("for" NAME "in" binary | "if" binary)+ */
static const Syntax *expression_or_generator(Parser *parser) {
    const Syntax *element = expression(parser);
    if (!at(parser, "for")) {
        return element;
    }
    int depth = parser->depth;
    Syntax *generator = wrap(parser, SYNTAX_GENERATOR, element);
    while (at(parser, "for") || at(parser, "if")) {
        descend(parser);
        Syntax *clause = node(parser, at(parser, "for") ? SYNTAX_FOR : SYNTAX_IF);
        parser->token++;
        if (clause->kind == SYNTAX_FOR) {
            clause->text = expect_kind(parser, TOKEN_NAME, "a variable")->text;
            expect(parser, "in");
        }
        add(parser, generator, add(parser, clause, binary(parser, 0)));
    }
    parser->depth = depth;
    return generator;
}

/* items = ((NAME "=" expression | generator | expression) ",")* CLOSE */
static Syntax *items(Parser *parser, Syntax *parent, const char *close) {
    while (!accept(parser, close)) {
        if (parent->kind == SYNTAX_CALL && parser->token->kind == TOKEN_NAME &&
            parser->token[1].kind == TOKEN_SYMBOL && strcmp(parser->token[1].text, "=") == 0) {
            Syntax *keyword = node(parser, SYNTAX_KEYWORD);
            keyword->text = parser->token->text;
            parser->token += 2;
            add(parser, parent, add(parser, keyword, expression(parser)));
        } else {
            add(parser, parent, expression_or_generator(parser));
        }
        if (!accept(parser, ",") && !at(parser, close)) {
            unexpected(parser, workspace_format(parser->workspace, "`,` or `%s`", close));
        }
    }
    return parent;
}

/* atom = NUMBER | STRING | NAME | NAME "(" items | "(" items | "[" items */
static const Syntax *atom(Parser *parser) {
    Syntax *syntax = node(parser, SYNTAX_TUPLE);
    if (accept(parser, "(")) {
        items(parser, syntax, ")");
        return syntax->parts.count == 1 ? syntax->parts.items[0] : syntax;
    }
    if (accept(parser, "[")) {
        syntax->kind = SYNTAX_LIST;
        return items(parser, syntax, "]");
    }
    if (parser->token->kind > TOKEN_STRING) {
        unexpected(parser, "a value");
    }
    static const SyntaxKind kinds[] = {SYNTAX_NAME, SYNTAX_NUMBER, SYNTAX_STRING};
    syntax->kind = kinds[parser->token->kind];
    syntax->text = parser->token++->text;
    if (syntax->kind == SYNTAX_NAME && accept(parser, "(")) {
        syntax->kind = SYNTAX_CALL;
        items(parser, syntax, ")");
    }
    return syntax;
}

/* postfix = atom ("[" expression "]" | "[" expression? ":" expression? "]")* */
static const Syntax *postfix(Parser *parser) {
    int depth = parser->depth;
    const Syntax *result = atom(parser);
    while (accept(parser, "[")) {
        descend(parser);
        Syntax *subscripted = wrap(parser, SYNTAX_INDEX, result);
        add(parser, subscripted, at(parser, ":") ? NULL : expression(parser));
        if (accept(parser, ":")) {
            subscripted->kind = SYNTAX_SLICE;
            add(parser, subscripted, at(parser, "]") ? NULL : expression(parser));
        }
        expect(parser, "]");
        result = subscripted;
    }
    parser->depth = depth;
    return result;
}

enum {
    LEVEL_NOT = 2,
    LEVEL_COMPARE = 3,
    LEVEL_UNARY = 10
};

/* The operators of each level of precedence, loosest first. */
static const Operator levels[LEVEL_UNARY + 1][7] = {
    {OP_OR},
    {OP_AND},
    {OP_NOT},
    {OP_EQUAL, OP_NOT_EQUAL, OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL},
    {OP_BIT_OR},
    {OP_BIT_XOR},
    {OP_BIT_AND},
    {OP_SHIFT_LEFT, OP_SHIFT_RIGHT},
    {OP_ADD, OP_SUBTRACT},
    {OP_MULTIPLY, OP_DIVIDE, OP_FLOOR_DIVIDE, OP_MODULO},
    {OP_NEGATE, OP_INVERT}};

/* If an operator of this level is next, takes it and starts its node. */
static Syntax *accept_operator(Parser *parser, int level, SyntaxKind kind) {
    static const char *const words[] = {"or", "and", "not"};
    for (const Operator *op = levels[level]; *op != OP_NONE; op++) {
        if (at(parser, level <= LEVEL_NOT ? words[level] : operator_spelling(*op))) {
            Syntax *syntax = node(parser, kind);
            syntax->op = *op;
            parser->token++;
            descend(parser);
            return syntax;
        }
    }
    return NULL;
}

/* binary = binary OPERATOR binary | ("not" | "-" | "~") binary | postfix */
static const Syntax *binary(Parser *parser, int level) {
    int depth = parser->depth;
    const Syntax *result = NULL;
    if (level == LEVEL_NOT || level == LEVEL_UNARY) {
        Syntax *unary = accept_operator(parser, level, SYNTAX_UNARY);
        if (unary != NULL) {
            result = add(parser, unary, binary(parser, level));
        } else {
            result = level == LEVEL_UNARY ? postfix(parser) : binary(parser, level + 1);
        }
    } else {
        Syntax *chain = NULL;
        result = binary(parser, level + 1);
        for (Syntax *pair; (pair = accept_operator(parser, level, SYNTAX_BINARY)) != NULL;) {
            add(parser, pair, result);
            result = add(parser, pair, binary(parser, level + 1));
            if (level == LEVEL_COMPARE) {
                chain =
                    chain == NULL ? wrap(parser, SYNTAX_COMPARE, pair) : add(parser, chain, pair);
                result = pair->parts.items[1];
            }
        }
        result = chain != NULL ? chain : result;
    }
    parser->depth = depth;
    return result;
}

/* expression = "lambda" NAME ":" expression | binary ("if" binary "else" expression)? */
static const Syntax *expression(Parser *parser) {
    descend(parser);
    const Syntax *result = NULL;
    if (at(parser, "lambda")) {
        Syntax *lambda = node(parser, SYNTAX_LAMBDA);
        parser->token++;
        lambda->text = expect_kind(parser, TOKEN_NAME, "a parameter")->text;
        expect(parser, ":");
        result = add(parser, lambda, expression(parser));
    } else {
        result = binary(parser, 0);
        if (accept(parser, "if")) {
            Syntax *choice = wrap(parser, SYNTAX_CHOICE, binary(parser, 0));
            expect(parser, "else");
            add(parser, choice, result);
            result = add(parser, choice, expression(parser));
        }
    }
    parser->depth--;
    return result;
}

/* expressions = expression ("," expression)* */
static const Syntax *expressions(Parser *parser) {
    const Syntax *first = expression(parser);
    if (!at(parser, ",")) {
        return first;
    }
    Syntax *tuple = wrap(parser, SYNTAX_TUPLE, first);
    while (accept(parser, ",")) {
        add(parser, tuple, expression(parser));
    }
    return tuple;
}

/* assignment = expressions OPERATOR? "=" expressions | call */
static const Syntax *assignment(Parser *parser) {
    const Syntax *target = expressions(parser);
    Syntax *result = wrap(parser, SYNTAX_ASSIGN, target);
    for (Operator op = OP_NONE; op <= OP_BIT_XOR; op++) {
        if (accept(parser, workspace_format(parser->workspace, "%s=", operator_spelling(op)))) {
            result->op = op;
            return add(parser, result, expressions(parser));
        }
    }
    if (target->kind != SYNTAX_CALL) {
        unexpected(parser, "`=`");
    }
    return target;
}

/* simple = ("pass" | "break" | "continue" | "assert" expression ("," STRING)?
 *           | "return" expressions | assignment) NEWLINE */
static const Syntax *simple(Parser *parser) {
    Syntax *word = node(parser, SYNTAX_PASS);
    const Syntax *result = word;
    if (accept(parser, "break")) {
        word->kind = SYNTAX_BREAK;
    } else if (accept(parser, "continue")) {
        word->kind = SYNTAX_CONTINUE;
    } else if (accept(parser, "return")) {
        word->kind = SYNTAX_RETURN;
        add(parser, word, expressions(parser));
    } else if (accept(parser, "assert")) {
        const char *start = parser->token->start;
        word->kind = SYNTAX_ASSERT;
        add(parser, word, expression(parser));
        word->text =
            workspace_copy(parser->workspace, start, (size_t)(parser->token[-1].end - start));
        if (accept(parser, ",")) {
            word->text = expect_kind(parser, TOKEN_STRING, "a message")->text;
        }
    } else if (!accept(parser, "pass")) {
        result = assignment(parser);
    }
    expect_kind(parser, TOKEN_NEWLINE, "the end of the line");
    return result;
}

static const Syntax *statement(Parser *parser);

/* suite = ":" (simple | NEWLINE INDENT statement+ DEDENT) */
static const Syntax *suite(Parser *parser) {
    expect(parser, ":");
    Syntax *block = node(parser, SYNTAX_BLOCK);
    if (parser->token->kind != TOKEN_NEWLINE) {
        return add(parser, block, simple(parser));
    }
    parser->token++;
    expect_kind(parser, TOKEN_INDENT, "an indented block");
    while (parser->token->kind != TOKEN_DEDENT) {
        add(parser, block, statement(parser));
    }
    parser->token++;
    return block;
}

/* conditional = expression suite ("elif" conditional | "else" suite)? */
static const Syntax *conditional(Parser *parser) {
    descend(parser);
    Syntax *result = node(parser, SYNTAX_IF);
    parser->token++;
    add(parser, result, expression(parser));
    add(parser, result, suite(parser));
    if (at(parser, "elif")) {
        add(parser, result, wrap(parser, SYNTAX_BLOCK, conditional(parser)));
    } else {
        add(parser, result, accept(parser, "else") ? suite(parser) : NULL);
    }
    parser->depth--;
    return result;
}

/* parameters = (NAME ("=" expression)? ",")* */
static Syntax *parameters(Parser *parser, Syntax *def) {
    while (parser->token->kind == TOKEN_NAME) {
        Syntax *parameter = node(parser, SYNTAX_KEYWORD);
        parameter->text = parser->token++->text;
        add(parser, def, add(parser, parameter, accept(parser, "=") ? expression(parser) : NULL));
        if (!accept(parser, ",")) {
            break;
        }
    }
    return def;
}

/* statement = "if" conditional | "for" NAME "in" expression suite | "while" expression suite
 *           | "def" NAME "(" parameters ")" suite | simple */
static const Syntax *statement(Parser *parser) {
    if (at(parser, "if")) {
        return conditional(parser);
    }
    Syntax *result = node(parser, SYNTAX_WHILE);
    if (accept(parser, "for")) {
        result->kind = SYNTAX_FOR;
        result->text = expect_kind(parser, TOKEN_NAME, "a variable")->text;
        expect(parser, "in");
        add(parser, result, expression(parser));
    } else if (accept(parser, "while")) {
        add(parser, result, expression(parser));
    } else if (accept(parser, "def")) {
        result->kind = SYNTAX_DEF;
        result->text = expect_kind(parser, TOKEN_NAME, "the function's name")->text;
        expect(parser, "(");
        parameters(parser, result);
        expect(parser, ")");
    } else {
        return simple(parser);
    }
    descend(parser);
    add(parser, result, suite(parser));
    parser->depth--;
    return result;
}

static Parser start(Workspace *workspace, const Node *code, bool as_lines) {
    node_expect(workspace, code, NODE_SCALAR, "code");
    return (Parser){workspace, tokenize(workspace, code, as_lines), 0};
}

const Syntax *parse_block(Workspace *workspace, const Node *code) {
    Parser parser = start(workspace, code, true);
    Syntax *block = node(&parser, SYNTAX_BLOCK);
    while (parser.token->kind != TOKEN_END) {
        add(&parser, block, statement(&parser));
    }
    return block;
}

const Syntax *parse_expression(Workspace *workspace, const Node *code) {
    Parser parser = start(workspace, code, false);
    const Syntax *result = expression(&parser);
    expect_kind(&parser, TOKEN_END, "the end of the expression");
    return result;
}

const Syntax *parse_parameters(Workspace *workspace, const char *name, const char *text) {
    Parser parser = start(workspace, &(Node){.text = text}, false);
    Syntax *def = parameters(&parser, node(&parser, SYNTAX_DEF));
    def->text = name;
    return add(&parser, def, NULL);
}

/* declaration = ("in" | "out" | "inout" | "scratch")? NAME ("[" expression? "]")* */
Declaration parse_declaration(Workspace *workspace, const Node *name, const Node *code) {
    static const char *const roles[] = {"in", "out", "inout", "scratch"};
    Parser parser = start(workspace, code, false);
    Declaration result = {.name = name->text, .position = name->position};
    const Token *first = parser.token;
    for (ls_role role = LS_IN; role <= LS_SCRATCH; role++) {
        if (first->kind != TOKEN_STRING && strcmp(first->text, roles[role]) == 0) {
            result.role = role;
            parser.token++;
        }
    }
    bool has_role = parser.token != first;
    result.type = expect_kind(&parser, TOKEN_NAME, "a type");
    if (!has_role && parser.token->kind == TOKEN_NAME) {
        reject(workspace, first->position, "`%s` is not `in`, `out`, `inout` or `scratch`%s",
               first->text, suggest(workspace, first->text, roles, 4));
    }
    while (result.rank < 2 && accept(&parser, "[")) {
        if (at(&parser, "]") && (result.role == LS_OUT || result.role == LS_SCRATCH)) {
            unexpected(&parser, "the output's length");
        }
        result.lengths[result.rank++] = at(&parser, "]") ? NULL : expression(&parser);
        expect(&parser, "]");
    }
    expect_kind(&parser, TOKEN_END, "the end of the declaration");
    if (result.rank > 0 && !has_role) {
        reject(workspace, first->position,
               "an array needs `in`, `out`, `inout` or `scratch` first");
    }
    if (result.rank == 0 && result.role != LS_IN) {
        reject(workspace, first->position, "a scalar is passed by value; write `%s %s[1]`",
               first->text, result.type->text);
    }
    if (result.rank == 2 && result.lengths[0] == NULL && result.lengths[1] != NULL) {
        reject(workspace, first->position, "a table whose rows have a length needs one itself");
    }
    return result;
}
