/* The grammar of expressions. */
#include "specs/lang/parser.h"

static const Syntax *binary(Parser *parser, Precedence level);

/* variables = (NAME ("," NAME)? | "(" NAME "," NAME ")") "in" */
void read_loop_variables(Parser *parser, Syntax *loop) {
    bool is_bracketed = accept(parser, "(");
    loop->text = expect_kind(parser, TOKEN_NAME, "a variable")->text;
    if (accept(parser, ",")) {
        loop->counter = loop->text;
        loop->text = expect_kind(parser, TOKEN_NAME, "a variable")->text;
    }
    if (is_bracketed) {
        expect(parser, ")");
    }
    expect(parser, "in");
}

/* generator = expression ("for" variables binary | "if" binary)+ */
static const Syntax *expression_or_generator(Parser *parser) {
    const Syntax *element = read_expression(parser);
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
            read_loop_variables(parser, clause);
        }
        add(parser, generator, add(parser, clause, binary(parser, BINDS_OR)));
    }
    parser->depth = depth;
    return generator;
}

/* items = ((NAME "=" expression | generator | expression) ",")* CLOSE */
Syntax *read_items(Parser *parser, Syntax *parent, const char *close) {
    while (!accept(parser, close)) {
        if (parent->kind == SYNTAX_CALL && parser->token->kind == TOKEN_NAME &&
            parser->token[1].kind == TOKEN_SYMBOL && strcmp(parser->token[1].text, "=") == 0) {
            Syntax *keyword = node(parser, SYNTAX_KEYWORD);
            keyword->text = parser->token->text;
            parser->token += 2;
            add(parser, parent, add(parser, keyword, read_expression(parser)));
        } else {
            add(parser, parent, expression_or_generator(parser));
        }
        if (!accept(parser, ",") && !at(parser, close)) {
            unexpected(parser, workspace_format(parser->workspace, "`,` or `%s`", close));
        }
    }
    return parent;
}

/* atom = NUMBER | STRING+ | NAME | NAME "(" items | "(" items | "[" items */
static const Syntax *atom(Parser *parser) {
    Syntax *syntax = node(parser, SYNTAX_TUPLE);
    if (accept(parser, "(")) {
        read_items(parser, syntax, ")");
        return syntax->parts.count == 1 ? syntax->parts.items[0] : syntax;
    }
    if (accept(parser, "[")) {
        syntax->kind = SYNTAX_LIST;
        return read_items(parser, syntax, "]");
    }
    if (parser->token->kind > TOKEN_STRING) {
        unexpected(parser, "a value");
    }
    static const SyntaxKind kinds[] = {SYNTAX_NAME, SYNTAX_NUMBER, SYNTAX_STRING};
    syntax->kind = kinds[parser->token->kind];
    syntax->text = parser->token++->text;
    while (syntax->kind == SYNTAX_STRING && parser->token->kind == TOKEN_STRING) {
        descend(parser);
        syntax->text =
            workspace_format(parser->workspace, "%s%s", syntax->text, parser->token++->text);
    }
    if (strcmp(syntax->text, "f") == 0 && parser->token->kind == TOKEN_STRING) {
        reject(parser->workspace, syntax->position,
               "a message is plain text; give numbers with `fail(\"...\", at=i, attempt=x)`");
    }
    if (syntax->kind == SYNTAX_NAME && accept(parser, "(")) {
        syntax->kind = SYNTAX_CALL;
        read_items(parser, syntax, ")");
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
        add(parser, subscripted, at(parser, ":") ? NULL : read_expression(parser));
        if (accept(parser, ":")) {
            subscripted->kind = SYNTAX_SLICE;
            add(parser, subscripted, at(parser, "]") ? NULL : read_expression(parser));
        }
        expect(parser, "]");
        result = subscripted;
    }
    parser->depth = depth;
    return result;
}

/* If an operator that binds so is next, takes it and starts its node. */
static Syntax *accept_operator(Parser *parser, Precedence binds, SyntaxKind kind) {
    Operator op = operator_find(parser->token->text, binds);
    if (parser->token->kind != TOKEN_SYMBOL || op == OP_NONE) {
        return NULL;
    }
    Syntax *syntax = node(parser, kind);
    syntax->op = op;
    parser->token++;
    descend(parser);
    return syntax;
}

/* power = postfix ("**" binary)? */
static const Syntax *power(Parser *parser) {
    const Syntax *base = postfix(parser);
    Syntax *pair = accept_operator(parser, BINDS_POWER, SYNTAX_BINARY);
    return pair == NULL ? base : add(parser, add(parser, pair, base), binary(parser, BINDS_SIGN));
}

/* binary = binary OPERATOR binary | ("not" | "-" | "~") binary | power */
static const Syntax *binary(Parser *parser, Precedence level) {
    int depth = parser->depth;
    const Syntax *result = NULL;
    if (level == BINDS_NOT || level == BINDS_SIGN) {
        Syntax *unary = accept_operator(parser, level, SYNTAX_UNARY);
        if (unary != NULL) {
            result = add(parser, unary, binary(parser, level));
        } else {
            result = level == BINDS_SIGN ? power(parser) : binary(parser, level + 1);
        }
    } else {
        Syntax *chain = NULL;
        result = binary(parser, level + 1);
        for (Syntax *pair; (pair = accept_operator(parser, level, SYNTAX_BINARY)) != NULL;) {
            add(parser, pair, result);
            result = add(parser, pair, binary(parser, level + 1));
            if (level == BINDS_COMPARISON) {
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
const Syntax *read_expression(Parser *parser) {
    descend(parser);
    const Syntax *result = NULL;
    if (at(parser, "lambda")) {
        Syntax *lambda = node(parser, SYNTAX_LAMBDA);
        parser->token++;
        lambda->text = expect_kind(parser, TOKEN_NAME, "a parameter")->text;
        expect(parser, ":");
        result = add(parser, lambda, read_expression(parser));
    } else {
        result = binary(parser, BINDS_OR);
        if (accept(parser, "if")) {
            Syntax *choice = wrap(parser, SYNTAX_CHOICE, binary(parser, BINDS_OR));
            expect(parser, "else");
            add(parser, choice, result);
            result = add(parser, choice, read_expression(parser));
        }
    }
    parser->depth--;
    return result;
}

/* expressions = expression ("," expression)* */
const Syntax *read_expressions(Parser *parser) {
    const Syntax *first = read_expression(parser);
    if (!at(parser, ",")) {
        return first;
    }
    Syntax *tuple = wrap(parser, SYNTAX_TUPLE, first);
    while (accept(parser, ",")) {
        add(parser, tuple, read_expression(parser));
    }
    return tuple;
}
