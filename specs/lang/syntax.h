/* A code block as it was written: tokens, then an untyped tree. Positions are the YAML file's. */
#ifndef LOCKSTEP_LANG_SYNTAX_H
#define LOCKSTEP_LANG_SYNTAX_H

#include "specs/lang/document.h"
#include "specs/lang/tree.h"

typedef enum TokenKind {
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_SYMBOL, /* punctuation or a keyword */
    TOKEN_NEWLINE,
    TOKEN_INDENT,
    TOKEN_DEDENT,
    TOKEN_END
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *text;
    Position position;
    const char *start; /* in the block's text */
    const char *end;
} Token;

/* Ends in a TOKEN_END. With `as_lines` false, line ends and indentation are only spaces. */
const Token *tokenize(Workspace *workspace, const Node *code, bool as_lines);

typedef enum SyntaxKind {
    SYNTAX_NAME,      /* text */
    SYNTAX_NUMBER,    /* text */
    SYNTAX_STRING,    /* text */
    SYNTAX_UNARY,     /* op; parts: operand */
    SYNTAX_BINARY,    /* op; parts: left, right */
    SYNTAX_COMPARE,   /* parts: SYNTAX_BINARYs, each sharing an operand with the next */
    SYNTAX_CHOICE,    /* parts: condition, if true, if false */
    SYNTAX_CALL,      /* text; parts: arguments */
    SYNTAX_KEYWORD,   /* text; parts: value. An argument, or a parameter and perhaps its default */
    SYNTAX_LAMBDA,    /* text: the parameter; parts: body */
    SYNTAX_INDEX,     /* parts: array, subscript */
    SYNTAX_SLICE,     /* parts: array, from or NULL, to or NULL */
    SYNTAX_TUPLE,     /* parts */
    SYNTAX_LIST,      /* parts; a comprehension has one, a SYNTAX_GENERATOR */
    SYNTAX_GENERATOR, /* parts: element, then clauses: bodiless SYNTAX_FORs and SYNTAX_IFs */
    SYNTAX_BLOCK,     /* parts: statements */
    SYNTAX_ASSIGN,    /* op or OP_NONE; parts: target, value */
    SYNTAX_IF,        /* parts: condition, block, block or NULL */
    SYNTAX_FOR,       /* text: the variable; counter; parts: iterable, block */
    SYNTAX_WHILE,     /* parts: condition, block */
    SYNTAX_BREAK,
    SYNTAX_CONTINUE,
    SYNTAX_PASS,
    SYNTAX_ASSERT, /* text: its source; parts: condition */
    SYNTAX_RETURN, /* parts: value or NULL */
    SYNTAX_DEF     /* text; parts: SYNTAX_KEYWORDs, then the block */
} SyntaxKind;

typedef struct Syntax Syntax;
struct Syntax {
    SyntaxKind kind;
    Position position;
    const char *text;
    const char *counter; /* the first of two loop variables, or NULL */
    Operator op;
    LIST(const Syntax *) parts;
};

/* An entry of `args`. */
typedef struct Declaration {
    const char *name;
    Position position;
    ls_role role;
    const Token *type;
    int rank;
    const Syntax *lengths[2]; /* NULL for `[]` */
} Declaration;

const Syntax *parse_block(Workspace *workspace, const Node *code);
const Syntax *parse_expression(Workspace *workspace, const Node *code);
Declaration parse_declaration(Workspace *workspace, const Node *name, const Node *code);
/* Parses "a, b=0" into a SYNTAX_DEF with no block. */
const Syntax *parse_parameters(Workspace *workspace, const char *name, const char *text);
/* Whether `text` can name a variable. */
bool is_name(const char *text);

#endif
