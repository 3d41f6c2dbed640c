#include "cuda/emulator/ptx/tokens.h"

#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_in_name(char c) {
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || is_digit(c) || c == '_' || c == '$' || c == '%';
}

static const char *after_comment(const char *at) {
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\n");
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    return at;
}

static const char *after_string(const char *at) {
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

static const char *after_name(const char *at, bool takes_dots) {
    for (;; at++) {
        if (at[0] == ':' && at[1] == ':')
            at++;
        else if (!is_in_name(*at) && !(takes_dots && *at == '.'))
            return at;
    }
}

void scan_next(Scanner *scanner) {
    const char *at = scanner->start + scanner->length;
    for (const char *before = NULL; at != before;) {
        before = at;
        while (*at == ' ' || (*at >= '\t' && *at <= '\r'))
            at++;
        at = after_comment(at);
    }
    const char *end = at + (*at != '\0');
    scanner->kind = *at ? PTX_MARK : PTX_END;
    if (is_digit(*at)) {
        scanner->kind = PTX_NUMBER;
        end = after_name(at, true);
        if ((end[-1] | 32) == 'e' && (*end == '-' || *end == '+') && memchr(at, '.', end - at))
            end = after_name(end + 1, false);
    } else if (is_in_name(*at)) {
        scanner->kind = PTX_WORD;
        end = after_name(at, true);
    } else if (*at == '.') {
        scanner->kind = PTX_DIRECTIVE;
        end = after_name(at + 1, false);
    } else if (*at == '"') {
        scanner->kind = PTX_STRING;
        end = after_string(at);
    }
    scanner->start = at;
    scanner->length = (size_t)(end - at);
}

Scanner scan_from(Workspace *workspace, const char *text) {
    Scanner scanner = {workspace, PTX_END, text, 0};
    scan_next(&scanner);
    return scanner;
}

bool scan_is(const Scanner *scanner, const char *text) {
    return *scanner->start == *text && strncmp(scanner->start, text, scanner->length) == 0 &&
           text[scanner->length] == '\0';
}

bool scan_accept(Scanner *scanner, const char *text) {
    bool is_there = scan_is(scanner, text);
    if (is_there)
        scan_next(scanner);
    return is_there;
}

void scan_reject(const Scanner *scanner, const char *expected) {
    static const Source source = {"PTX", "", 0};
    size_t shown = strcspn(scanner->start, "\n");
    reject(scanner->workspace, (Position){&source, 0, 0}, "expected %s at `%.*s`", expected,
           shown < 60 ? (int)shown : 60, scanner->start);
}

void scan_expect(Scanner *scanner, const char *text) {
    if (!scan_accept(scanner, text))
        scan_reject(scanner, workspace_format(scanner->workspace, "`%s`", text));
}

const char *scan_word(Scanner *scanner) {
    if (scanner->kind != PTX_WORD)
        scan_reject(scanner, "a name");
    const char *word = workspace_copy(scanner->workspace, scanner->start, scanner->length);
    scan_next(scanner);
    return word;
}

const char *scan_string(Scanner *scanner) {
    if (scanner->kind != PTX_STRING || scanner->length < 2)
        scan_reject(scanner, "a string");
    char *text = workspace_copy(scanner->workspace, scanner->start + 1, scanner->length - 2);
    char *to = text;
    for (const char *from = text; *from; to++) {
        bool is_escape = from[0] == '\\' && from[1];
        from += is_escape;
        if (is_escape && strspn(from, "01234567") >= 3) {
            *to = (char)((from[0] - '0') * 64 + (from[1] - '0') * 8 + (from[2] - '0'));
            from += 3;
        } else {
            *to = *from++;
        }
    }
    *to = '\0';
    scan_next(scanner);
    return text;
}

Literal scan_literal(Scanner *scanner) {
    bool is_negative = scan_accept(scanner, "-");
    if (scanner->kind != PTX_NUMBER)
        scan_reject(scanner, "a number");
    const char *text = scanner->start;
    int prefix = text[0] == '0' ? text[1] | 32 : 0;
    char *end = NULL;
    Literal literal = {0};
    if (prefix == 'f' || prefix == 'd') {
        literal = (Literal){strtoull(text + 2, &end, 16), prefix == 'f' ? 32 : 64};
    } else if (prefix == 'b') {
        literal.bits = strtoull(text + 2, &end, 2);
    } else if (memchr(text, '.', scanner->length)) {
        double value = strtod(text, &end);
        memcpy(&literal.bits, &value, sizeof value);
        literal.float_bits = 64;
    } else {
        literal.bits = strtoull(text, &end, 0);
    }
    if (end + (*end == 'U') != text + scanner->length)
        scan_reject(scanner, "a number");
    if (is_negative)
        literal.bits =
            literal.float_bits ? literal.bits ^ 1ULL << (literal.float_bits - 1) : -literal.bits;
    scan_next(scanner);
    return literal;
}

uint64_t literal_as(Literal literal, int bits) {
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } from = {literal.bits}, to = {0};
    if (literal.float_bits == 64 && bits == 32)
        to.narrow = (float)from.wide;
    else if (literal.float_bits == 32 && bits == 64)
        to.wide = from.narrow;
    else
        return literal.bits;
    return to.bits;
}

uint64_t scan_count(Scanner *scanner, uint64_t most) {
    Scanner before = *scanner;
    Literal literal = scan_literal(scanner);
    if (literal.float_bits || literal.bits > most)
        scan_reject(&before, "a smaller count");
    return literal.bits;
}

uint64_t scan_offset(Scanner *scanner) {
    uint64_t offset = 0;
    while (scan_accept(scanner, "+") || scan_is(scanner, "-"))
        offset += scan_literal(scanner).bits;
    return offset;
}

void scan_past(Scanner *scanner, const char *mark) {
    while (scanner->kind != PTX_END && !scan_is(scanner, mark))
        scan_next(scanner);
    scan_expect(scanner, mark);
}

void scan_past_braces(Scanner *scanner) {
    if (!scan_is(scanner, "{"))
        scan_reject(scanner, "`{`");
    const char *at = scanner->start + 1;
    for (size_t depth = 1; depth > 0;) {
        at += strcspn(at, "{}\"/");
        if (*at == '\0')
            scan_reject(scanner, "a closing `}`");
        depth += (size_t)((*at == '{') - (*at == '}'));
        const char *after = *at == '"' ? after_string(at) : after_comment(at);
        at = after > at ? after : at + 1;
    }
    *scanner = scan_from(scanner->workspace, at);
}
