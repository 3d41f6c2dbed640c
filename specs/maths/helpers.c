/* The parts that parts.h lists are paragraphs with a blank line between. The first LS_(name) in a
 * paragraph that is followed by no other name is what it defines; the rest are what it uses. */
#include "specs/maths/helpers.h"

#include <string.h>

extern const char maths_begin[], maths_float32[], maths_float64[], maths_end[];

typedef struct Paragraph {
    const char *text;
    const char *mention; /* "LS_(exp)" */
    const char *name;    /* "exp" */
    bool is_needed;
} Paragraph;

typedef LIST(Paragraph) Paragraphs;

static Paragraphs split(Workspace *workspace, const char *text) {
    Paragraphs paragraphs = {0};
    while (*text != '\0') {
        const char *end = strstr(text, "\n\n");
        size_t length = end != NULL ? (size_t)(end - text) : strlen(text);
        Paragraph paragraph = {.text = workspace_copy(workspace, text, length)};
        text += length + strspn(text + length, "\n");
        for (const char *at = paragraph.text; (at = strstr(at, "LS_(")) != NULL; at++) {
            length = strcspn(at, ")") + 1;
            if (strncmp(at + length, " LS_(", 5) != 0) {
                paragraph.mention = workspace_copy(workspace, at, length);
                paragraph.name = workspace_copy(workspace, at + 4, length - 5);
                APPEND(workspace, paragraphs, paragraph);
                break;
            }
        }
    }
    return paragraphs;
}

/* From the last back, since each uses only those before it. */
static bool mark_needed(Workspace *workspace, Paragraphs paragraphs, const char *type,
                        const char *code) {
    bool any = false;
    for (int i = paragraphs.count - 1; i >= 0; i--) {
        Paragraph *paragraph = &paragraphs.items[i];
        const char *mention = strcmp(paragraph->name, "pair") == 0 ? "Pair" : paragraph->mention;
        paragraph->is_needed =
            strstr(code, workspace_format(workspace, "ls_%s_%s(", paragraph->name, type)) != NULL;
        for (int k = i + 1; k < paragraphs.count && any; k++) {
            const Paragraph *user = &paragraphs.items[k];
            paragraph->is_needed |= user->is_needed && strstr(user->text, mention) != NULL;
        }
        any |= paragraph->is_needed;
    }
    return any;
}

void put_with_maths(FILE *out, Workspace *workspace, const char *code) {
    static const struct {
        const char *type, *choice, *text;
    } widths[] = {{"float32", "narrow", maths_float32}, {"float64", "wide", maths_float64}};
    bool has_begun = false;
    for (int w = 0; w < 2; w++) {
        Paragraphs paragraphs = split(workspace, widths[w].text);
        if (!mark_needed(workspace, paragraphs, widths[w].type, code)) {
            continue;
        }
        fprintf(out, "\n%s\n#define LS_EITHER(narrow, wide) %s\n", has_begun ? "" : maths_begin,
                widths[w].choice);
        has_begun = true;
        for (int i = 0; i < paragraphs.count; i++) {
            if (paragraphs.items[i].is_needed) {
                fprintf(out, "\n%s\n", paragraphs.items[i].text);
            }
        }
        fputs("\n#undef LS_EITHER\n", out);
    }
    fprintf(out, "%s%s", has_begun ? maths_end : "", code);
}
