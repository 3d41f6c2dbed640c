/* PTX as tokens, one at a time. Bad text is rejected through the workspace. */
#ifndef LOCKSTEP_CUDA_EMULATOR_PTX_TOKENS_H
#define LOCKSTEP_CUDA_EMULATOR_PTX_TOKENS_H

#include <stdint.h>

#include "base/workspace.h"

typedef enum PtxTokenKind {
    PTX_END,
    PTX_WORD,      /* a name, or an opcode with its modifiers */
    PTX_DIRECTIVE, /* a dot and one name */
    PTX_NUMBER,
    PTX_STRING,
    PTX_MARK
} PtxTokenKind;

typedef struct Scanner {
    Workspace *workspace;
    PtxTokenKind kind;
    const char *start; /* of the current token */
    size_t length;
} Scanner;

typedef struct Literal {
    uint64_t bits;
    int float_bits; /* 32, 64, or 0 for an integer */
} Literal;

/* `text` ends in a zero byte. */
Scanner scan_from(Workspace *workspace, const char *text);
void scan_next(Scanner *scanner);
bool scan_is(const Scanner *scanner, const char *text);
bool scan_accept(Scanner *scanner, const char *text);
void scan_expect(Scanner *scanner, const char *text);
_Noreturn void scan_reject(const Scanner *scanner, const char *expected);

const char *scan_word(Scanner *scanner);
/* Without its quotes and escapes. */
const char *scan_string(Scanner *scanner);
Literal scan_literal(Scanner *scanner);
uint64_t scan_count(Scanner *scanner, uint64_t most);
/* Any number of `+ N` and `- N`. */
uint64_t scan_offset(Scanner *scanner);
/* A float as one of `bits` bits. Anything else stays as it is. */
uint64_t literal_as(Literal literal, int bits);

void scan_past(Scanner *scanner, const char *mark);
/* From a `{` to after its `}`, much faster than by tokens. */
void scan_past_braces(Scanner *scanner);

#endif
