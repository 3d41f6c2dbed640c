/* The grammar of statements and declarations. */
#include "specs/lang/parser.h"

#include "specs/lang/advice.h"

/* assignment = expressions OPERATOR? "=" expressions | call | STRING */
static const Syntax *assignment(Parser *parser) {
    const Syntax *target = read_expressions(parser);
    Syntax *result = wrap(parser, SYNTAX_ASSIGN, target);
    const Token *token = parser->token;
    size_t length = strlen(token->text);
    if (token->kind == TOKEN_SYMBOL && token->text[length - 1] == '=') { /* a comparison is over */
        const char *spelling = workspace_copy(parser->workspace, token->text, length - 1);
        for (Precedence level = BINDS_BIT_OR; level < BINDS_CALL && result->op == OP_NONE;
             level++) {
            result->op = operator_find(spelling, level);
        }
        parser->token++;
        return add(parser, result, read_expressions(parser));
    }
    if (target->kind != SYNTAX_CALL && target->kind != SYNTAX_STRING) {
        unexpected(parser, "`=`");
    }
    return target;
}

/* raise = "raise" NAME ("(" items)?, which is a call of `fail`. `raise` is no keyword, so a spec
 * may have a variable of that name. */
static void raise_statement(Parser *parser, Syntax *call) {
    parser->token++;
    Syntax *name = node(parser, SYNTAX_STRING);
    name->text = parser->token++->text;
    call->kind = SYNTAX_CALL;
    call->text = "fail";
    if (!accept(parser, "(") || read_items(parser, call, ")")->parts.count == 0) {
        add(parser, call, name);
    }
}

/* simple = "pass" | "break" | "continue" | "assert" expression ("," STRING)?
 *        | "return" expressions? | raise | assignment */
static const Syntax *simple(Parser *parser) {
    Syntax *word = node(parser, SYNTAX_PASS);
    const Syntax *result = word;
    if (accept(parser, "break")) {
        word->kind = SYNTAX_BREAK;
    } else if (accept(parser, "continue")) {
        word->kind = SYNTAX_CONTINUE;
    } else if (accept(parser, "return")) {
        word->kind = SYNTAX_RETURN;
        bool is_bare = parser->token->kind == TOKEN_NEWLINE || at(parser, ";");
        add(parser, word, is_bare ? NULL : read_expressions(parser));
    } else if (parser->token->kind == TOKEN_NAME && strcmp(parser->token->text, "raise") == 0 &&
               parser->token[1].kind == TOKEN_NAME) {
        raise_statement(parser, word);
    } else if (accept(parser, "assert")) {
        const char *start = parser->token->start;
        word->kind = SYNTAX_ASSERT;
        add(parser, word, read_expression(parser));
        word->text =
            workspace_copy(parser->workspace, start, (size_t)(parser->token[-1].end - start));
        if (accept(parser, ",")) {
            word->text = expect_kind(parser, TOKEN_STRING, "a message")->text;
        }
    } else if (!accept(parser, "pass")) {
        result = assignment(parser);
    }
    return result;
}

/* line = simple (";" simple)* ";"? NEWLINE */
static Syntax *line(Parser *parser, Syntax *block) {
    do {
        add(parser, block, simple(parser));
    } while (accept(parser, ";") && parser->token->kind != TOKEN_NEWLINE);
    expect_kind(parser, TOKEN_NEWLINE, "the end of the line");
    return block;
}

static void statement(Parser *parser, Syntax *block);

/* suite = ":" (line | NEWLINE INDENT statement+ DEDENT) */
static const Syntax *suite(Parser *parser) {
    expect(parser, ":");
    Syntax *block = node(parser, SYNTAX_BLOCK);
    if (parser->token->kind != TOKEN_NEWLINE) {
        return line(parser, block);
    }
    parser->token++;
    expect_kind(parser, TOKEN_INDENT, "an indented block");
    while (parser->token->kind != TOKEN_DEDENT) {
        statement(parser, block);
    }
    parser->token++;
    return block;
}

/* conditional = expression suite ("elif" conditional | "else" suite)? */
static const Syntax *conditional(Parser *parser) {
    descend(parser);
    Syntax *result = node(parser, SYNTAX_IF);
    parser->token++;
    add(parser, result, read_expression(parser));
    add(parser, result, suite(parser));
    if (at(parser, "elif")) {
        add(parser, result, wrap(parser, SYNTAX_BLOCK, conditional(parser)));
    } else {
        add(parser, result, accept(parser, "else") ? suite(parser) : NULL);
    }
    parser->depth--;
    return result;
}

/* The types come from the arguments, so an annotation is passed over. */
static void skip_annotation(Parser *parser, const char *opening) {
    if (!accept(parser, opening)) {
        return;
    }
    for (int depth = 0; parser->token->kind != TOKEN_NEWLINE && parser->token->kind != TOKEN_END;
         parser->token++) {
        if (depth == 0 &&
            (at(parser, ",") || at(parser, ")") || at(parser, "=") || at(parser, ":"))) {
            return;
        }
        depth += (at(parser, "[") || at(parser, "(")) - (at(parser, "]") || at(parser, ")"));
    }
}

/* parameters = (NAME (":" annotation)? ("=" expression)? ",")* */
static Syntax *parameters(Parser *parser, Syntax *def) {
    while (parser->token->kind == TOKEN_NAME) {
        Syntax *parameter = node(parser, SYNTAX_KEYWORD);
        parameter->text = parser->token++->text;
        skip_annotation(parser, ":");
        add(parser, def,
            add(parser, parameter, accept(parser, "=") ? read_expression(parser) : NULL));
        if (!accept(parser, ",")) {
            break;
        }
    }
    return def;
}

/* statement = "if" conditional | "for" variables expression suite | "while" expression suite
 *           | "def" NAME "(" parameters ")" ("->" annotation)? suite | line */
static void statement(Parser *parser, Syntax *block) {
    if (at(parser, "if")) {
        add(parser, block, conditional(parser));
        return;
    }
    Syntax *result = node(parser, SYNTAX_WHILE);
    if (accept(parser, "for")) {
        result->kind = SYNTAX_FOR;
        read_loop_variables(parser, result);
        add(parser, result, read_expression(parser));
    } else if (accept(parser, "while")) {
        add(parser, result, read_expression(parser));
    } else if (accept(parser, "def")) {
        result->kind = SYNTAX_DEF;
        result->text = expect_kind(parser, TOKEN_NAME, "the function's name")->text;
        expect(parser, "(");
        parameters(parser, result);
        expect(parser, ")");
        skip_annotation(parser, "->");
    } else {
        line(parser, block);
        return;
    }
    descend(parser);
    add(parser, block, add(parser, result, suite(parser)));
    parser->depth--;
}

static Parser start(Workspace *workspace, const Node *code, bool as_lines) {
    node_expect(workspace, code, NODE_SCALAR, "code");
    return (Parser){workspace, tokenize(workspace, code, as_lines), 0};
}

const Syntax *parse_block(Workspace *workspace, const Node *code) {
    Parser parser = start(workspace, code, true);
    Syntax *block = node(&parser, SYNTAX_BLOCK);
    while (parser.token->kind != TOKEN_END) {
        statement(&parser, block);
    }
    return block;
}

const Syntax *parse_expression(Workspace *workspace, const Node *code) {
    Parser parser = start(workspace, code, false);
    const Syntax *result = read_expression(&parser);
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
               first->text, advise_on_role(workspace, first->text, roles, 4));
    }
    while (result.rank < 2 && accept(&parser, "[")) {
        if (at(&parser, "]") && (result.role == LS_OUT || result.role == LS_SCRATCH)) {
            unexpected(&parser, "the output's length");
        }
        result.lengths[result.rank++] = at(&parser, "]") ? NULL : read_expression(&parser);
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
