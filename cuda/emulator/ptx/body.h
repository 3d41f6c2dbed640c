/* A function's body as statements, with every name looked up. */
#ifndef LOCKSTEP_CUDA_EMULATOR_PTX_BODY_H
#define LOCKSTEP_CUDA_EMULATOR_PTX_BODY_H

#include "cuda/emulator/ptx/module.h"

typedef enum OperandKind {
    OPERAND_NONE,
    OPERAND_REGISTER,
    OPERAND_LITERAL,
    OPERAND_VARIABLE,
    OPERAND_FUNCTION,
    OPERAND_LABEL,
    OPERAND_NAME, /* a special register, `_`, or a prototype */
    OPERAND_LIST  /* {a, b}, (a, b), a|b, or the labels of .branchtargets */
} OperandKind;

typedef struct PtxOperand PtxOperand;
typedef LIST(PtxOperand) PtxOperands;

struct PtxOperand {
    OperandKind kind;
    bool is_address, is_negated;
    int number; /* of a register, or of the statement at a label */
    uint64_t offset;
    union {
        Literal literal;
        PtxVariable *variable;
        PtxFunction *function;
        const char *name;
        PtxOperands list;
    };
};

typedef struct PtxStatement {
    const char *opcode; /* with its modifiers */
    PtxOperand guard;
    PtxOperands operands;
    const Place *place; /* NULL without -lineinfo */
    int scope;
} PtxStatement;

typedef struct Body {
    PtxFunction *function;
    const Place *place; /* of its heading */
    LIST(PtxStatement) statements;
    PtxVariables variables;
    int registers;
} Body;

/* Places go into the module's workspace, and all else into this one. */
Body *parse_body(Workspace *workspace, const Module *module, PtxFunction *function);

#endif
