/* Recursive descent over Python's grammar. Each function parses the rule written above it. This
 * header is private to the parser. */
#ifndef LOCKSTEP_LANG_PARSER_H
#define LOCKSTEP_LANG_PARSER_H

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

static inline bool at(const Parser *parser, const char *symbol) {
    return parser->token->kind == TOKEN_SYMBOL && strcmp(parser->token->text, symbol) == 0;
}

static inline bool accept(Parser *parser, const char *symbol) {
    bool found = at(parser, symbol);
    parser->token += found;
    return found;
}

static inline _Noreturn void unexpected(const Parser *parser, const char *wanted) {
    static const char *const descriptions[] = {[TOKEN_STRING] = "a string",
                                               [TOKEN_NEWLINE] = "the end of the line",
                                               [TOKEN_INDENT] = "an indented line",
                                               [TOKEN_DEDENT] = "the end of the block",
                                               [TOKEN_END] = "the end of the code"};
    const Token *token = parser->token;
    if (at(parser, ".")) {
        reject(parser->workspace, token->position,
               "there are no modules, methods or attributes, so no `.`");
    }
    const char *found = descriptions[token->kind];
    reject(parser->workspace, token->position, "expected %s, but found %s", wanted,
           found != NULL ? found : workspace_format(parser->workspace, "`%s`", token->text));
}

static inline void expect(Parser *parser, const char *symbol) {
    if (!accept(parser, symbol)) {
        unexpected(parser, workspace_format(parser->workspace, "`%s`", symbol));
    }
}

static inline const Token *expect_kind(Parser *parser, TokenKind kind, const char *wanted) {
    if (parser->token->kind != kind) {
        unexpected(parser, wanted);
    }
    return parser->token++;
}

static inline void descend(Parser *parser) {
    if (++parser->depth > DEEPEST_CODE) {
        reject(parser->workspace, parser->token->position,
               "this code nests past the limit of %d levels", DEEPEST_CODE);
    }
}

static inline Syntax *node(const Parser *parser, SyntaxKind kind) {
    Syntax *syntax = NEW(parser->workspace, Syntax);
    syntax->kind = kind;
    syntax->position = parser->token->position;
    return syntax;
}

static inline Syntax *add(const Parser *parser, Syntax *parent, const Syntax *part) {
    APPEND(parser->workspace, parent->parts, part);
    return parent;
}

static inline Syntax *wrap(const Parser *parser, SyntaxKind kind, const Syntax *first) {
    Syntax *syntax = add(parser, node(parser, kind), first);
    syntax->position = first->position;
    return syntax;
}

/* parser_expressions.c */
const Syntax *read_expression(Parser *parser);
const Syntax *read_expressions(Parser *parser);
Syntax *read_items(Parser *parser, Syntax *parent, const char *close);
void read_loop_variables(Parser *parser, Syntax *loop);

#endif
