#include "reports/coverage/code.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>
#include <yaml.h>

/* The first row that matches counts. A template, NAME.in, is of the language of NAME. */
static const struct {
    Language language;
    const char *pattern;
} names[] = {
    {LANGUAGE_HEADER, "*.@(h|hh|hpp|hxx|h++|cuh)?(.in)"},
    {LANGUAGE_C, "*.@(c|cc|cpp|cxx|c++|cppm|cu|hip|cl|inl|inc|def|ipp|ixx|tcc|tpp|txx)?(.in)"},
    {LANGUAGE_SCRIPT, "*.@(py|pyi|pyx|sh|bash|pl|rb|r|jl)?(.in)"},
    {LANGUAGE_SPEC, "*.@(yml|yaml)"},
    {LANGUAGE_NONE, "*.@(md|markdown|mdx|rst|txt|adoc|org|tex|bib|cff|dox|ipynb|[1-9])?(.in)"},
    {LANGUAGE_NONE, "*.@(html|htm|css|svg|pdf|eps|dot|json|jsonl|csv|tsv|dat|xml|dict|list|map)"},
    {LANGUAGE_NONE, "*.@(toml|ini|cfg|conf|lock|typed|pc|cmake|mk|ninja|bazel|bzl|am|ac)?(.in)"},
    {LANGUAGE_NONE, "@(*.@(info|lcov|gcov|log|out|err|patch|diff|orig|rej|bak|d)|*~|.*)"},
    {LANGUAGE_NONE, "@(@(make|gnumake|docker|doxy)file|meson.build|build|manifest)?(.in)"},
    {LANGUAGE_NONE, "@(readme|licen[cs]e|copying|notice|authors|contributors|codeowners|changelog|"
                    "changes|news|todo|version|citation)*([!.])"},
};

static Language language_by_name(const char *path) {
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (fnmatch(names[i].pattern, basename(path), FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            return names[i].language;
    return LANGUAGE_UNKNOWN;
}

bool may_hold_code(const char *path) {
    Language language = language_by_name(path);
    FILE *file = language == LANGUAGE_UNKNOWN ? fopen(path, "rbe") : NULL;
    if (!file)
        return language != LANGUAGE_NONE;
    unsigned char start[4096];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    /* A fuzzer's short input has no extension, and may happen to be printable. */
    bool is_text = strchr(basename(path), '.') || memchr(start, '\n', size);
    for (size_t i = 0; i < size; i++)
        is_text &= start[i] >= ' ' || isspace(start[i]) || start[i] == '\033';
    return is_text;
}

/* YAML that cannot be read gets no benefit of the doubt. */
static bool is_spec(const Source *source, bool in_doubt) {
    yaml_parser_t parser;
    if (!strstr(source->text, "definition") && !strstr(source->text, "functions"))
        return false;
    if (!yaml_parser_initialize(&parser))
        return in_doubt;
    yaml_parser_set_input_string(&parser, (const unsigned char *)source->text, source->size);
    bool found = false;
    yaml_token_type_t type = YAML_NO_TOKEN;
    for (int depth = 0; !found && type != YAML_STREAM_END_TOKEN;) {
        yaml_token_t token;
        if (!yaml_parser_scan(&parser, &token) || depth > 100) {
            found = in_doubt;
            yaml_token_delete(&token);
            break;
        }
        if (type == YAML_KEY_TOKEN && token.type == YAML_SCALAR_TOKEN) {
            const char *key = (const char *)token.data.scalar.value;
            found = strcmp(key, "definition") == 0 || (depth == 1 && strcmp(key, "functions") == 0);
        }
        type = token.type;
        depth += type == YAML_BLOCK_MAPPING_START_TOKEN || type == YAML_FLOW_MAPPING_START_TOKEN ||
                 type == YAML_BLOCK_SEQUENCE_START_TOKEN || type == YAML_FLOW_SEQUENCE_START_TOKEN;
        depth -= type == YAML_BLOCK_END_TOKEN || type == YAML_FLOW_MAPPING_END_TOKEN ||
                 type == YAML_FLOW_SEQUENCE_END_TOKEN;
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&parser);
    return found;
}

static Language language_of(const Source *source) {
    Language language = language_by_name(source->path);
    if (language == LANGUAGE_SPEC)
        return is_spec(source, true) ? LANGUAGE_SPEC : LANGUAGE_NONE;
    if (language != LANGUAGE_UNKNOWN)
        return language;
    return strncmp(source->text, "#!", 2) == 0 ? LANGUAGE_SCRIPT
           : is_spec(source, false)            ? LANGUAGE_SPEC
                                               : LANGUAGE_UNKNOWN;
}

static const char *past(const char *at, const char *ending) {
    const char *found = strstr(at, ending);
    return found ? found + strlen(ending) : at + strlen(at);
}

/* `at` itself if no comment starts there. */
static const char *comment_end(Language language, const char *at, bool after_space, bool is_first) {
    if (language == LANGUAGE_SPEC || language == LANGUAGE_SCRIPT)
        return *at == '#' && after_space ? strchrnul(at, '\n') : at;
    /* In the middle of a line of another language, these may be operators. */
    if (*at != '/' || !(is_first || language == LANGUAGE_C || language == LANGUAGE_HEADER))
        return at;
    return at[1] == '*' ? past(at + 2, "*/") : at[1] == '/' ? strchrnul(at, '\n') : at;
}

/* The same for a string or a character. One that is not closed ends with its line. */
static const char *literal_end(const char *at, char before) {
    char ending[20];
    size_t tag = *at == '"' && before == 'R' ? strcspn(at + 1, "()\\ \n") : sizeof ending;
    if (tag + 3 < sizeof ending && at[tag + 1] == '(') {
        snprintf(ending, sizeof ending, ")%.*s\"", (int)tag, at + 1);
        return past(at, ending);
    }
    bool parts_digits = isxdigit((unsigned char)before) && isxdigit((unsigned char)at[*at != 0]) &&
                        *at == '\'' && at[2] != '\'';
    if ((*at != '"' && *at != '\'') || parts_digits)
        return at;
    const char *end = at + 1;
    while (*end && *end != *at && *end != '\n')
        end += 1 + (*end == '\\' && end[1]);
    return end + (*end == *at);
}

/* Without carriage returns, and with no zero byte to hide what follows it. */
static const char *plain_text(Workspace *workspace, const Source *source) {
    char *text = workspace_allocate(workspace, source->size + 1, 1);
    char *end = text;
    for (const char *at = source->text; at < source->text + source->size; at++) {
        if (*at == '\r' && at[1] != '\n')
            *end++ = '\n';
        else if (*at != '\r')
            *end++ = (char)(*at ? *at : '?');
    }
    return text;
}

Code code_of(Workspace *workspace, const Source *source) {
    char *text = workspace_allocate(workspace, source->size + 2, 1);
    char *bare = workspace_allocate(workspace, source->size + 2, 1);
    Code code = {language_of(source), source, text, bare, 0};
    size_t size = 0;
    size_t solid = 0; /* the size without the space at the end of the line */
    const char *at = plain_text(workspace, source);
    for (const char *comment = at, *literal = at;; at++) { /* where the last of each ends */
        bool is_first = solid == 0 || text[solid - 1] == '\n';
        if (at >= comment && at >= literal) {
            comment = comment_end(code.language, at, is_first || solid < size, is_first);
            literal = literal_end(at, (char)(size > 0 ? text[size - 1] : ' '));
        }
        char next = (char)(!*at || *at == '\n' ? '\n' : at < comment ? ' ' : *at);
        if (at < comment && next == ' ' && solid < size)
            continue;
        size = next == '\n' ? solid : size;
        bare[size] = (char)(at < literal && next != '\n' ? '"' : next);
        text[size++] = next;
        solid = next == '\n' || !isspace((unsigned char)next) ? size : solid;
        code.line_count += next == '\n';
        if (!*at)
            break;
    }
    text[size] = bare[size] = '\0';
    return code;
}

const char *code_fingerprint(Workspace *workspace, const Source *source) {
    Workspace *scratch = workspace_new();
    const char *text = code_of(scratch, source).text;
    size_t size = strlen(text);
    while (size > 0 && text[size - 1] == '\n')
        size--;
    uint64_t hash = XXH3_64bits(text, size);
    workspace_free(scratch);
    return workspace_format(workspace, "%016" PRIx64, hash);
}
