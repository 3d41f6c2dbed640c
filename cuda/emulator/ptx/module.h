/* One file's PTX. Reading a module notes its variables and where its functions are; a function's
 * body is parsed only when it is needed. */
#ifndef LOCKSTEP_CUDA_EMULATOR_PTX_MODULE_H
#define LOCKSTEP_CUDA_EMULATOR_PTX_MODULE_H

#include <jansson.h>

#include "cuda/emulator/ptx/tokens.h"

/* name, bits, is signed, is a float */
#define PTX_TYPES(X)                                                                               \
    X(none, 64, 0, 0)                                                                              \
    X(pred, 1, 0, 0)                                                                               \
    X(b8, 8, 0, 0)                                                                                 \
    X(b16, 16, 0, 0)                                                                               \
    X(b32, 32, 0, 0)                                                                               \
    X(b64, 64, 0, 0)                                                                               \
    X(u8, 8, 0, 0)                                                                                 \
    X(u16, 16, 0, 0)                                                                               \
    X(u32, 32, 0, 0)                                                                               \
    X(u64, 64, 0, 0)                                                                               \
    X(s8, 8, 1, 0)                                                                                 \
    X(s16, 16, 1, 0)                                                                               \
    X(s32, 32, 1, 0)                                                                               \
    X(s64, 64, 1, 0)                                                                               \
    X(f16, 16, 0, 1)                                                                               \
    X(bf16, 16, 0, 1)                                                                              \
    X(f16x2, 32, 0, 1)                                                                             \
    X(bf16x2, 32, 0, 1)                                                                            \
    X(tf32, 32, 0, 1)                                                                              \
    X(f32, 32, 0, 1)                                                                               \
    X(f64, 64, 0, 1)                                                                               \
    X(b128, 128, 0, 0)

#define AS_ENUMERATOR(name, ...) PTX_##name,
typedef enum PtxTypeId {
    PTX_TYPES(AS_ENUMERATOR) PTX_TYPE_COUNT
} PtxTypeId;
#undef AS_ENUMERATOR

typedef struct PtxType {
    uint8_t id, bits;
    bool is_signed, is_float;
} PtxType;

/* Of id PTX_none if there is no such type. */
PtxType ptx_type_named(const char *name, size_t length);

typedef enum StateSpace {
    IN_GENERIC,
    IN_GLOBAL,
    IN_SHARED,
    IN_LOCAL,
    IN_CONST,
    IN_PARAM
} StateSpace;

/* Bytes of an initial value that are those of a symbol's address. */
typedef struct Relocation {
    size_t at, size;
    const char *symbol;
    uint64_t offset;
    int shift;
} Relocation;

typedef struct PtxVariable {
    const char *name;
    StateSpace space;
    size_t size, alignment;
    bool is_extern, is_managed;
    LIST(uint8_t) initial; /* zeros follow */
    LIST(Relocation) relocations;
    uint64_t address; /* or the offset among a kernel's parameters, or in a frame */
} PtxVariable;

typedef LIST(PtxVariable *) PtxVariables;

typedef struct PtxFunction {
    const char *name;
    int number;
    bool is_kernel;
    PtxVariables results, parameters;
    uint64_t most_threads; /* 0 if it does not say */
    const char *body;      /* NULL if it is only declared */
    struct Program *program;
} PtxFunction;

typedef struct Module {
    Workspace *workspace;
    int target; /* 80 for sm_80 */
    PtxVariables variables;
    LIST(PtxFunction *) functions;
    json_t *variable_numbers, *function_numbers, *files;
} Module;

/* A line of CUDA source, and that of the call it was inlined at. */
typedef struct Place {
    const char *file;
    int line, column;
    const struct Place *caller;
} Place;

/* The module lives in the workspace and refers to `text`. */
Module *module_read(Workspace *workspace, const char *text);
PtxVariable *module_variable(const Module *module, const char *name);
PtxFunction *module_function(const Module *module, const char *name);
/* NULL if the module has no such `.file`. */
const char *module_file(const Module *module, uint64_t number);

/* NULL if no state space comes next. */
PtxVariable *parse_variable(Scanner *scanner);
/* A JSON object that the workspace frees. */
json_t *new_name_table(Workspace *workspace);

#endif
