/* Splits a YAML scalar into Python's tokens, and maps each back to its place in the file. */
#include <ctype.h>
#include <string.h>

#include "specs/lang/syntax.h"

enum {
    LONGEST_NAME = 200
};

typedef struct Lexer {
    Workspace *workspace;
    const char *at;
    Position position; /* of `at` */
    int margin;        /* the columns that YAML strips from each line of a literal block */
    bool follows_file; /* false where folding or escapes hide the true positions */
    Position fallback;
    int open_brackets;
    LIST(int) indents;
    LIST(Token) tokens;
} Lexer;

static bool is_keyword(const char *word) {
    static const char *const keywords[] = {"and",  "assert", "break",  "continue", "def",    "elif",
                                           "else", "for",    "if",     "in",       "lambda", "not",
                                           "or",   "pass",   "return", "while"};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++) {
        if (strcmp(word, keywords[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

bool is_name(const char *text) {
    size_t length = 0;
    while (is_name_character(text[length])) {
        length++;
    }
    return length > 0 && length <= LONGEST_NAME && text[length] == '\0' &&
           !isdigit((unsigned char)text[0]) && !is_keyword(text);
}

static Position here(const Lexer *lexer) {
    return lexer->follows_file ? lexer->position : lexer->fallback;
}

static void skip(Lexer *lexer, size_t bytes) {
    for (; bytes > 0; bytes--, lexer->at++) {
        if (*lexer->at == '\n') {
            lexer->position.line++;
            lexer->position.column = lexer->margin + 1;
        } else if ((*lexer->at & 0xc0) != 0x80) {
            lexer->position.column++;
        }
    }
}

static Token *take(Lexer *lexer, TokenKind kind, size_t bytes) {
    Token token = {kind, workspace_copy(lexer->workspace, lexer->at, bytes), here(lexer), lexer->at,
                   lexer->at + bytes};
    APPEND(lexer->workspace, lexer->tokens, token);
    skip(lexer, bytes);
    return &lexer->tokens.items[lexer->tokens.count - 1];
}

/* Mostly docstrings, so a backslash is only text. */
static void read_long_string(Lexer *lexer, const char *quotes) {
    const char *end = strstr(lexer->at + 3, quotes);
    if (end == NULL) {
        reject(lexer->workspace, here(lexer), "this string does not end");
    }
    const char *text =
        workspace_copy(lexer->workspace, lexer->at + 3, (size_t)(end - lexer->at) - 3);
    take(lexer, TOKEN_STRING, (size_t)(end - lexer->at) + 3)->text = text;
}

static void read_string(Lexer *lexer) {
    char quote = *lexer->at;
    size_t end = 1;
    for (; lexer->at[end] != quote; end++) {
        if (lexer->at[end] == '\\' && lexer->at[end + 1] != '\0') {
            end++;
            if (strchr("\\\"'nt", lexer->at[end]) == NULL) {
                skip(lexer, end - 1);
                reject(lexer->workspace, here(lexer),
                       "unknown escape; a string knows \\\\, \\\", \\', \\n and \\t");
            }
        } else if (lexer->at[end] == '\n' || lexer->at[end] == '\0') {
            reject(lexer->workspace, here(lexer), "this string does not end on its line");
        }
    }
    char *text = workspace_allocate(lexer->workspace, end, 1);
    for (size_t from = 1, to = 0; from < end; from++, to++) {
        text[to] = lexer->at[from];
        if (text[to] == '\\') {
            char escaped = lexer->at[++from];
            text[to] = (char)(escaped == 'n' ? '\n' : (escaped == 't' ? '\t' : escaped));
        }
    }
    take(lexer, TOKEN_STRING, end + 1)->text = text;
}

static void read_number(Lexer *lexer) {
    const char *text = lexer->at;
    bool is_hex = text[0] == '0' && tolower((unsigned char)text[1]) == 'x';
    size_t length = 0;
    while (is_name_character(text[length]) || text[length] == '.' ||
           (!is_hex && (text[length] == '-' || text[length] == '+') &&
            tolower((unsigned char)text[length - 1]) == 'e')) {
        length++;
    }
    take(lexer, TOKEN_NUMBER, length);
}

static void read_word(Lexer *lexer) {
    size_t length = 0;
    while (is_name_character(lexer->at[length])) {
        length++;
    }
    if (length > LONGEST_NAME) {
        reject(lexer->workspace, here(lexer), "a name has at most %d characters", LONGEST_NAME);
    }
    Token *token = take(lexer, TOKEN_NAME, length);
    token->kind = is_keyword(token->text) ? TOKEN_SYMBOL : TOKEN_NAME;
}

static void read_symbol(Lexer *lexer) {
    static const char *const symbols[] = {
        "**=", "->", "//=", "<<=", ">>=", "//", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=",
        "*=",  "/=", "%=",  "&=",  "|=",  "^=", "**", "+",  "-",  "*",  "/",  "%",  "&",  "|",
        "^",   "~",  "<",   ">",   "=",   "(",  ")",  "[",  "]",  ",",  ":",  ";",  "."};
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        if (strncmp(lexer->at, symbols[i], strlen(symbols[i])) == 0) {
            lexer->open_brackets +=
                (*lexer->at == '(' || *lexer->at == '[') - (*lexer->at == ')' || *lexer->at == ']');
            take(lexer, TOKEN_SYMBOL, strlen(symbols[i]));
            return;
        }
    }
    if ((*lexer->at & 0x80) != 0) {
        reject(lexer->workspace, here(lexer),
               "this character is not ASCII (a curly quote, a dash or a no-break space?); outside "
               "strings and comments, code must be");
    }
    reject(lexer->workspace, here(lexer), "unexpected `%c`", *lexer->at);
}

static void read_indentation(Lexer *lexer) {
    int width = (int)strspn(lexer->at, " ");
    skip(lexer, (size_t)width);
    if (strchr("#\n", lexer->at[strspn(lexer->at, " \t")]) != NULL) {
        return;
    }
    if (*lexer->at == '\t') {
        reject(lexer->workspace, here(lexer), "a tab is used as indentation; use spaces");
    }
    if (width > lexer->indents.items[lexer->indents.count - 1]) {
        APPEND(lexer->workspace, lexer->indents, width);
        take(lexer, TOKEN_INDENT, 0);
    }
    while (width < lexer->indents.items[lexer->indents.count - 1]) {
        lexer->indents.count--;
        take(lexer, TOKEN_DEDENT, 0);
    }
    if (width != lexer->indents.items[lexer->indents.count - 1]) {
        reject(lexer->workspace, here(lexer), "this indentation matches no enclosing block");
    }
}

static void end_line(Lexer *lexer) {
    int count = lexer->tokens.count;
    if (count > 0 && lexer->tokens.items[count - 1].kind != TOKEN_NEWLINE) {
        take(lexer, TOKEN_NEWLINE, 0);
    }
}

/* libyaml gives only the place where a scalar begins, so the rest is found in the file's text. */
static void locate(Lexer *lexer, const Node *code) {
    const char *text = code->text;
    size_t length = 0;
    lexer->position = lexer->fallback = code->position;
    if (code->position.source == NULL) {
        return;
    }
    if (code->style == STYLE_LITERAL) {
        int line = code->position.line + 1;
        for (; text[strspn(text, " ")] == '\n'; line++) {
            text = strchr(text, '\n') + 1;
        }
        const char *in_file = source_line(code->position.source, line, &length);
        lexer->margin = (int)strspn(in_file, " ") - (int)strspn(text, " ");
        lexer->position.line++;
        lexer->position.column = lexer->margin + 1;
        lexer->follows_file = lexer->margin >= 0 && text[0] != '\0';
        return;
    }
    const char *start = source_at(code->position);
    const char *found = memmem(start, strcspn(start, "\r\n"), text, strlen(text));
    if (found != NULL) {
        lexer->position.column += (int)(found - start);
        lexer->follows_file = true;
    }
}

const Token *tokenize(Workspace *workspace, const Node *code, bool as_lines) {
    Lexer lexer = {.workspace = workspace, .at = code->text};
    locate(&lexer, code);
    if (as_lines && code->style == STYLE_FOLDED) {
        reject(workspace, code->position,
               "a folded block (`>`) joins lines of code; write `|` instead");
    }
    if (as_lines && code->style == STYLE_PLAIN && !lexer.follows_file) {
        reject(workspace, code->position,
               "YAML joins these lines of code into one; write `|` after the key");
    }
    APPEND(workspace, lexer.indents, 0);
    if (as_lines) {
        read_indentation(&lexer);
    }
    while (*lexer.at != '\0') {
        unsigned char next = (unsigned char)*lexer.at;
        if (next == '\n' && as_lines && lexer.open_brackets <= 0) {
            end_line(&lexer);
            skip(&lexer, 1);
            read_indentation(&lexer);
        } else if (isspace(next)) {
            skip(&lexer, 1);
        } else if (next == '\\' && lexer.at[1] == '\n') {
            skip(&lexer, 2);
        } else if (next == '#') {
            skip(&lexer, strcspn(lexer.at, "\n"));
        } else if (strncmp(lexer.at, "\"\"\"", 3) == 0 || strncmp(lexer.at, "'''", 3) == 0) {
            read_long_string(&lexer, workspace_copy(workspace, lexer.at, 3));
        } else if (next == '"' || next == '\'') {
            read_string(&lexer);
        } else if (isdigit(next) || (next == '.' && isdigit((unsigned char)lexer.at[1]))) {
            read_number(&lexer);
        } else if (is_name_character((char)next)) {
            read_word(&lexer);
        } else {
            read_symbol(&lexer);
        }
    }
    /* What is missing at the end is reported just after the last token, not on the next key. */
    if (lexer.tokens.count > 0) {
        const Token *last = &lexer.tokens.items[lexer.tokens.count - 1];
        lexer.position = last->position;
        lexer.position.column += (int)(last->end - last->start);
    }
    if (as_lines) {
        end_line(&lexer);
    }
    for (; lexer.indents.count > 1; lexer.indents.count--) {
        take(&lexer, TOKEN_DEDENT, 0);
    }
    take(&lexer, TOKEN_END, 0);
    return lexer.tokens.items;
}
