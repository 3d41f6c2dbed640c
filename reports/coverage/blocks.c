/* This is no parser of C++. Whatever stands in braces is a block of code, unless it is plainly a
 * type, a namespace or data, so what is not understood raises an alarm and never passes. */
#include "reports/coverage/blocks.h"

#include <ctype.h>
#include <string.h>

enum {
    DEEPEST = 200
};

typedef enum Scope {
    SCOPE_CODE,
    SCOPE_FILE, /* or a namespace */
    SCOPE_TYPE
} Scope;

typedef struct Scanner {
    Workspace *workspace;
    const char *at;
    int line;
    int depth;
    Blocks blocks;
} Scanner;

/* What has been seen of one, up to its semicolon or its brace. */
typedef struct Statement {
    int first; /* 0 until it starts */
    int parentheses;
    int words; /* that it starts with; a declaration has at least a type and a name */
    bool is_past_words;
    Scope opens;    /* by its last keyword */
    bool has_call;  /* this and the next count from that keyword on */
    bool has_value; /* an `=` */
    bool acts;      /* it returns, say, or its value is that of a call */
} Statement;

static size_t word_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] & 0x80)
        length++;
    return length;
}

/* `words` has a space on each side of each. */
static bool is_one_of(const char *at, const char *words) {
    size_t length = word_length(at);
    for (; length > 0 && words[1]; words = strchr(words + 1, ' '))
        if (strncmp(words + 1, at, length) == 0 && words[length + 1] == ' ')
            return true;
    return false;
}

static const char *past_space(const char *at) {
    return at + strspn(at, " \t\n");
}

static void move_to(Scanner *scanner, const char *to) {
    for (; scanner->at < to; scanner->at++)
        scanner->line += *scanner->at == '\n';
}

static void add_block(Scanner *scanner, int first, int last, bool is_elsewhere) {
    APPEND(scanner->workspace, scanner->blocks, ((Block){first, first, last, is_elsewhere, NULL}));
}

/* Where its name starts, or where the line ends if it is none. */
static const char *directive_name(const char *line) {
    line += strspn(line, " \t");
    return *line == '#' ? line + 1 + strspn(line + 1, " \t") : strchrnul(line, '\n');
}

/* One side of an #if, if it has statements. */
static void add_conditional(Scanner *scanner) {
    bool has_statement = false;
    int last = scanner->line;
    int depth = 0;
    for (const char *end = strchr(scanner->at, '\n'); end && depth < DEEPEST; last++) {
        const char *line = end + 1;
        const char *name = directive_name(line);
        if (depth == 0 && (strncmp(name, "el", 2) == 0 || is_one_of(name, " endif ")))
            break;
        depth += (strncmp(name, "if", 2) == 0) - is_one_of(name, " endif ");
        end = strchr(line, '\n');
        has_statement |= *name == '\n' && line[strcspn(line, ";\n")] == ';';
    }
    if (has_statement)
        add_block(scanner, scanner->line + 1, last, false);
}

static void scan_directive(Scanner *scanner, Scope scope) {
    const char *name = directive_name(scanner->at);
    if (scope == SCOPE_CODE && (strncmp(name, "if", 2) == 0 || strncmp(name, "el", 2) == 0))
        add_conditional(scanner);
    const char *end = strchrnul(scanner->at, '\n');
    while (*end && end[-1] == '\\')
        end = strchrnul(end + 1, '\n');
    bool is_code = false;
    if (is_one_of(name, " define ")) {
        name = past_space(name + strlen("define"));
        is_code = name[word_length(name)] == '(';
        for (const char *at = name; at < end; at++)
            is_code |= *at == ';';
    }
    int first = scanner->line;
    move_to(scanner, end);
    if (is_code)
        add_block(scanner, first, scanner->line, true);
}

/* Past the bracket that closes the one at `at`. NULL if a statement or the file ends first. */
static const char *past_brackets(const char *at, char open, char close) {
    for (int depth = 0; *at && *at != ';' && depth < DEEPEST; at++) {
        depth += (*at == open) - (*at == close);
        if (depth == 0)
            return at + 1;
    }
    return NULL;
}

static void scan_word(Scanner *scanner, Statement *statement) {
    const char *word = scanner->at;
    const char *end = word + word_length(word);
    bool is_remark =
        is_one_of(word, " alignas _Alignas __align__ __attribute__ __declspec decltype "
                        "sizeof static_assert _Static_assert ");
    if (is_remark && *past_space(end) == '(' && past_brackets(past_space(end), '(', ')')) {
        end = past_brackets(past_space(end), '(', ')');
        statement->words++;
    }
    move_to(scanner, end);
    statement->words += !statement->is_past_words;
    statement->acts |= is_one_of(word, " return goto throw else do ");
    Scope opens = is_one_of(word, " struct class union enum using ") ? SCOPE_TYPE
                  : is_one_of(word, " namespace extern ")            ? SCOPE_FILE
                                                                     : SCOPE_CODE;
    if (opens != SCOPE_CODE && statement->parentheses == 0 && !statement->acts) {
        statement->opens = opens;
        statement->has_call = statement->has_value = false;
    }
}

static void scan_sign(Scanner *scanner, Statement *statement) {
    const char *sign = scanner->at++;
    bool is_outermost = statement->parentheses == 0;
    statement->parentheses += (*sign == '(') - (*sign == ')' && !is_outermost);
    statement->is_past_words |= statement->words > 0 && strchr("([=+-.", *sign);
    statement->has_call |= *sign == '(';
    statement->has_value |= *sign == '=' && is_outermost;
    statement->acts |= *sign == '(' && statement->has_value && statement->opens != SCOPE_TYPE &&
                       (word_length(sign - 1) > 0 || sign[-1] == '>');
    /* Here the keyword is part of a function's return type. */
    if (*sign == '-' && sign[1] == '>' &&
        is_one_of(past_space(sign + 2), " struct class union enum "))
        move_to(scanner, past_space(sign + 2) + word_length(past_space(sign + 2)));
}

static void scan_scope(Scanner *scanner, Scope scope);

/* Returns whether the statement ends with the braces. */
static bool scan_braces(Scanner *scanner, Scope scope, const Statement *statement) {
    const char *end = past_brackets(scanner->at, '{', '}');
    bool is_plain = !statement->has_call && !statement->has_value;
    Scope inner = is_plain ? statement->opens : SCOPE_CODE;
    if (end &&
        inner != SCOPE_FILE) { /* it holds no statement, so it is data or an empty function */
        move_to(scanner, end);
        char next = *past_space(end);
        bool goes_on =
            statement->parentheses > 0 || next == ',' || next == '{' || inner == SCOPE_TYPE;
        if (!goes_on && scope != SCOPE_CODE && statement->has_call && !statement->has_value)
            add_block(scanner, statement->first, scanner->line, false);
        return !goes_on;
    }
    int brace = scanner->line;
    scanner->at++;
    if (++scanner->depth < DEEPEST)
        scan_scope(scanner, inner);
    scanner->depth--;
    /* The line of an `if` vouches for its block, but a macro above a function not for that. */
    if (inner == SCOPE_CODE)
        APPEND(scanner->workspace, scanner->blocks,
               ((Block){statement->first, scope == SCOPE_CODE ? statement->first : brace,
                        .last = scanner->line}));
    return inner != SCOPE_TYPE && statement->parentheses == 0;
}

/* Up to and past its closing brace. */
static void scan_scope(Scanner *scanner, Scope scope) {
    Statement statement = {0};
    for (;;) {
        move_to(scanner, past_space(scanner->at));
        char next = *scanner->at;
        if (next == '#') {
            scan_directive(scanner, scope);
        } else if (!next || next == '}' ||
                   (next == ';' && (statement.parentheses == 0 || scope != SCOPE_CODE))) {
            bool declares = !statement.acts && (scope == SCOPE_TYPE || statement.words > 1);
            if (scope != SCOPE_CODE && statement.first > 0 && !declares)
                add_block(scanner, statement.first, scanner->line, true);
            statement = (Statement){0};
            scanner->at += next != '\0';
            if (!next || (next == '}' && scanner->depth > 0))
                return;
        } else {
            statement.first = statement.first > 0 ? statement.first : scanner->line;
            if (word_length(scanner->at) > 0)
                scan_word(scanner, &statement);
            else if (next != '{')
                scan_sign(scanner, &statement);
            else if (scan_braces(scanner, scope, &statement))
                statement = (Statement){0};
        }
    }
}

/* Each `def`, with the lines below it that are indented further. */
static void scan_spec(Scanner *scanner) {
    size_t outer = 0;
    bool is_open = false;
    for (const char *line = scanner->at; *line; line = strchr(line, '\n') + 1, scanner->line++) {
        size_t indent = strspn(line, " \t");
        is_open &= line[indent] == '\n' || indent > outer;
        if (!is_open && strncmp(line + indent, "def ", 4) == 0) {
            const char *name = past_space(line + indent + 4);
            APPEND(scanner->workspace, scanner->blocks,
                   ((Block){scanner->line, scanner->line,
                            .name = workspace_copy(scanner->workspace, name, word_length(name))}));
            outer = indent;
            is_open = true;
        }
        if (is_open)
            scanner->blocks.items[scanner->blocks.count - 1].last = scanner->line;
    }
}

Blocks find_blocks(Workspace *workspace, const Code *code) {
    Scanner scanner = {workspace, code->bare, .line = 1};
    if (code->language == LANGUAGE_SPEC)
        scan_spec(&scanner);
    else if (code->language != LANGUAGE_SCRIPT)
        scan_scope(&scanner, SCOPE_FILE);
    return scanner.blocks;
}
