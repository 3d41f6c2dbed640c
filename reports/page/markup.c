#include "reports/page/markup.h"

#include <string.h>

enum {
    LONGEST_SPAN = 300
};

static bool is_control(char c) {
    return (unsigned char)c < ' ' || c == 0x7f;
}

/* XML cannot hold control characters, U+FFFE or U+FFFF, even escaped. */
static void put_html_text(FILE *out, const char *text) {
    for (; *text; text++) {
        bool is_illegal = strncmp(text, "\xef\xbf", 2) == 0 && (unsigned char)text[2] >= 0xbe;
        if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(is_illegal || (is_control(*text) && !strchr("\n\t", *text)) ? '?' : *text, out);
        text += is_illegal ? 2 : 0;
    }
}

static void put_fence(FILE *out, size_t length) {
    while (length-- > 0)
        fputc('`', out);
}

static void put_code_span(FILE *out, const char *text) {
    size_t length = strnlen(text, LONGEST_SPAN);
    while (length > 0 && (text[length] & 0xc0) == 0x80) /* inside a character */
        length--;
    size_t fence = 1;
    for (size_t i = 0, run = 0; i < length; i++) {
        run = text[i] == '`' ? run + 1 : 0;
        fence = run >= fence ? run + 1 : fence;
    }
    const char *padding = fence > 1 || length == 0 ? " " : "";
    put_fence(out, fence);
    fputs(padding, out);
    for (size_t i = 0; i < length; i++)
        fputc(is_control(text[i]) ? ' ' : text[i], out);
    fprintf(out, "%s%s", text[length] ? "..." : "", padding);
    put_fence(out, fence);
}

static void fill_in(FILE *out, const char *markup, va_list texts,
                    void (*put_text)(FILE *, const char *)) {
    for (; *markup; markup++) {
        if (*markup == '%' && *++markup == 's') {
            const char *text = va_arg(texts, const char *);
            put_text(out, text ? text : "");
        } else {
            fputc(*markup, out);
        }
    }
}

void html(const Writer *writer, const char *markup, ...) {
    va_list texts;
    va_start(texts, markup);
    fill_in(writer->out, markup, texts, put_html_text);
    va_end(texts);
}

void markdown(const Writer *writer, const char *markup, ...) {
    va_list texts;
    va_start(texts, markup);
    fill_in(writer->out, markup, texts, put_code_span);
    va_end(texts);
}
