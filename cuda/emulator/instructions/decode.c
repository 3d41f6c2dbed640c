/* Statements to instructions. A kernel is linked with the functions that it can call, which come
 * before it in the code: the lanes that are furthest behind run first, so a call is then finished
 * before the lanes that skipped it go on. */
#include <assert.h>
#include <inttypes.h>
#include <xxhash.h>

#include "cuda/emulator/instructions/forms.h"
#include "cuda/emulator/ptx/body.h"

enum {
    RECURSION_BYTES = 1 << 16,
    MOST_SHARED_ARRAYS = 4000
};

typedef struct Matched {
    const Form *form;
    Instruction instruction;
} Matched;

typedef struct Decoder {
    Workspace *scratch, *kept;
    Program *program;
    LIST(Body *) bodies;
    LIST(Instruction) code;
    LIST(uint64_t) constants;
    LIST(Matched) matched;
    PtxVariables arrays;
    json_t *constant_numbers, *matched_numbers;

    const Body *body;
    const PtxStatement *statement;
    RowId first_row, next_temporary;
    bool is_understood;
} Decoder;

static RowId constant(Decoder *decoder, uint64_t value) {
    char key[20];
    snprintf(key, sizeof key, "%" PRIx64, value);
    json_t *number = json_object_get(decoder->constant_numbers, key);
    if (number)
        return ~(RowId)json_integer_value(number);
    json_object_set_new(decoder->constant_numbers, key, json_integer(decoder->constants.count));
    APPEND(decoder->scratch, decoder->constants, value);
    return ~(decoder->constants.count - 1);
}

static Matched match(Decoder *decoder, const char *opcode) {
    json_t *number = json_object_get(decoder->matched_numbers, opcode);
    if (number && decoder->matched.items)
        return decoder->matched.items[json_integer_value(number)];
    Matched matched = {.instruction = {.guard = ROW_ZERO, .program = decoder->program}};
    for (int k = 0; k < MOST_OPERANDS + 2; k++)
        matched.instruction.in[k] = ROW_ZERO;
    matched.instruction.opcode = workspace_copy(decoder->kept, opcode, strlen(opcode));
    matched.form = match_form(opcode, &matched.instruction);
    json_object_set_new(decoder->matched_numbers, opcode, json_integer(decoder->matched.count));
    APPEND(decoder->scratch, decoder->matched, matched);
    return matched;
}

/* An instruction before the statement's own, for an operand that is more than a row. */
static Instruction *prepare(Decoder *decoder, const char *opcode, RowId a, RowId b) {
    Instruction instruction = match(decoder, opcode).instruction;
    if (decoder->next_temporary == FIXED_ROWS)
        decoder->is_understood = false;
    else
        instruction.out[0] = decoder->next_temporary++;
    instruction.out_count = 1;
    instruction.in[0] = a;
    instruction.in[1] = b;
    instruction.in_count = 2;
    instruction.place = decoder->statement->place;
    APPEND(decoder->scratch, decoder->code, instruction);
    return &decoder->code.items[decoder->code.count - 1];
}

static uint64_t shared_address_of(Decoder *decoder, PtxVariable *variable) {
    int number = 0;
    while (number < decoder->arrays.count && decoder->arrays.items[number] != variable)
        number++;
    if (variable->is_extern)
        return shared_array_address(DYNAMIC_ARRAY);
    if (number == decoder->arrays.count) {
        const char *name = workspace_copy(decoder->kept, variable->name, strlen(variable->name));
        APPEND(decoder->scratch, decoder->arrays, variable);
        APPEND(decoder->kept, decoder->program->arrays, ((SharedArray){name, variable->size}));
        decoder->program->shared_size += variable->size;
    }
    decoder->is_understood &= number < MOST_SHARED_ARRAYS;
    return shared_array_address(FIRST_STATIC_ARRAY + number);
}

static bool is_kernel_parameter(const Decoder *decoder, const PtxVariable *variable) {
    const PtxVariables *parameters = &decoder->program->kernel->parameters;
    for (int k = 0; k < parameters->count; k++)
        if (parameters->items[k] == variable)
            return true;
    return false;
}

/* Returns a row to which `*offset` must be added. `*space` is where the address lies. */
static RowId variable_address(Decoder *decoder, PtxVariable *variable, uint64_t *offset,
                              StateSpace *space) {
    *space = variable->space;
    if (variable->space == IN_SHARED) {
        *offset += shared_address_of(decoder, variable);
        return ROW_ZERO;
    }
    *offset += variable->address;
    if (is_kernel_parameter(decoder, variable)) {
        *offset += PARAMETER_ADDRESS;
    } else if (variable->space == IN_LOCAL || variable->space == IN_PARAM) {
        *space = IN_LOCAL;
        return ROW_FRAME;
    }
    decoder->is_understood &= !variable->is_extern;
    return ROW_ZERO;
}

static RowId source_row(Decoder *decoder, Instruction *user, const PtxOperand *operand) {
    uint64_t offset = operand->offset;
    StateSpace space = IN_GENERIC;
    RowId row = ROW_ZERO;
    if (operand->kind == OPERAND_REGISTER) {
        row = decoder->first_row + operand->number;
    } else if (operand->kind == OPERAND_LITERAL) {
        offset += literal_as(operand->literal, user->from.is_float ? user->from.bits : 0);
    } else if (operand->kind == OPERAND_VARIABLE) {
        row = variable_address(decoder, operand->variable, &offset, &space);
    } else if (operand->kind == OPERAND_FUNCTION) {
        offset += function_address(operand->function);
    } else if (operand->kind == OPERAND_NAME && special_register(operand->name) >= 0) {
        Instruction *read = prepare(decoder, "mov.b64", ROW_ZERO, ROW_ZERO);
        read->run = run_special;
        read->offset = (uint64_t)special_register(operand->name);
        row = read->out[0];
    } else {
        decoder->is_understood = false;
        if (operand->kind == OPERAND_NAME)
            user->opcode = workspace_format(decoder->kept, "%s %s", user->opcode, operand->name);
    }
    if (operand->is_address) {
        *(user->in_count == 0 ? &user->offset : &user->second_offset) = offset;
        if (user->in_count == 0 && space != IN_GENERIC)
            user->space = (uint8_t)space;
        else if (user->space == IN_PARAM && !decoder->body->function->is_kernel)
            user->space = IN_LOCAL;
        return row;
    }
    if (offset != 0 && row == ROW_ZERO)
        row = constant(decoder, offset);
    else if (offset != 0)
        row = prepare(decoder, "add.s64", row, constant(decoder, offset))->out[0];
    return operand->is_negated ? prepare(decoder, "not.pred", row, ROW_ZERO)->out[0] : row;
}

static void add_operand(Decoder *decoder, Instruction *instruction, const PtxOperand *operand,
                        char letter) {
    bool is_sink = operand->kind == OPERAND_NAME && strcmp(operand->name, "_") == 0;
    if (operand->is_address != (letter == 'a') || instruction->out_count == MOST_OPERANDS ||
        instruction->in_count > MOST_OPERANDS) {
        decoder->is_understood = false;
    } else if (letter == 'l') {
        decoder->is_understood &= operand->kind == OPERAND_LABEL;
        APPEND(decoder->kept, instruction->targets, operand->number);
    } else if (letter == 'd') {
        decoder->is_understood &= operand->kind == OPERAND_REGISTER || is_sink;
        instruction->out[instruction->out_count++] =
            is_sink ? ROW_SINK : decoder->first_row + operand->number;
    } else {
        RowId row = source_row(decoder, instruction, operand);
        instruction->in[instruction->in_count++] = row;
    }
}

/* call (results), function, (arguments), prototype */
static void add_call(Decoder *decoder, Instruction *instruction, PtxOperands operands) {
    Call *call = NEW(decoder->kept, Call);
    instruction->call = call;
    bool has_callee = false;
    for (int k = 0; k < operands.count; k++) {
        const PtxOperand *operand = &operands.items[k];
        for (int n = 0; operand->kind == OPERAND_LIST && n < operand->list.count; n++) {
            const PtxOperand *item = &operand->list.items[n];
            if (item->kind != OPERAND_VARIABLE || item->variable->space != IN_PARAM ||
                is_kernel_parameter(decoder, item->variable)) {
                decoder->is_understood = false;
                return;
            }
            Slot slot = {item->variable->address, item->variable->size};
            if (has_callee)
                APPEND(decoder->kept, call->arguments, slot);
            else
                APPEND(decoder->kept, call->results, slot);
        }
        if (operand->kind != OPERAND_LIST && !has_callee) {
            has_callee = true;
            call->function = operand->kind == OPERAND_FUNCTION ? operand->function : NULL;
            add_operand(decoder, instruction, operand, 's');
        }
    }
    decoder->is_understood &= has_callee;
}

static void add_operands(Decoder *decoder, Instruction *instruction, const char *shape) {
    PtxOperands operands = decoder->statement->operands;
    if (*shape == 'c') {
        add_call(decoder, instruction, operands);
        return;
    }
    bool may_end = false;
    for (int k = 0; k < operands.count; k++, shape++) {
        may_end |= *shape == '?';
        shape += *shape == '?';
        if (*shape == '\0') {
            decoder->is_understood = false;
            return;
        }
        const PtxOperand *operand = &operands.items[k];
        char letter = (char)(*shape | 32);
        if (operand->kind != OPERAND_LIST || *shape == letter)
            add_operand(decoder, instruction, operand, letter);
        else
            for (int n = 0; n < operand->list.count; n++)
                add_operand(decoder, instruction, &operand->list.items[n], letter);
    }
    decoder->is_understood &= may_end || *shape == '\0' || *shape == '?';
}

/* What the operands decide, and the opcode does not. */
static void specialize(Instruction *instruction) {
    const char *opcode = instruction->opcode;
    if (instruction->run == run_move && instruction->in_count > 1)
        instruction->run = run_pack;
    if (instruction->run == run_move && instruction->out_count > 1)
        instruction->run = run_unpack;
    if (instruction->space == IN_PARAM && instruction->in[0] == ROW_ZERO && opcode[0] == 'l' &&
        instruction->offset - PARAMETER_ADDRESS <= instruction->program->parameters_size)
        instruction->run = run_parameter;
    instruction->decides = instruction->role <= MOVES && instruction->run != run_move &&
                           (instruction->type.id == PTX_pred || strncmp(opcode, "setp", 4) == 0);
    if (strncmp(opcode, "bar.", 4) == 0)
        instruction->flags |= FLAG_ALIGNED;
    if (strncmp(opcode, "addc", 4) == 0 || strncmp(opcode, "subc", 4) == 0 ||
        strncmp(opcode, "madc", 4) == 0) {
        instruction->in[3] = ROW_CARRY;
        instruction->in_count = 4;
    }
    if (instruction->flags & FLAG_CARRY_OUT)
        instruction->out[instruction->out_count++] = ROW_CARRY;
}

static void decode_statement(Decoder *decoder, const PtxStatement *statement) {
    Matched matched = match(decoder, statement->opcode);
    Instruction instruction = matched.instruction;
    instruction.place = statement->place;
    decoder->statement = statement;
    decoder->next_temporary = ROW_TEMPORARIES;
    decoder->is_understood = matched.form != NULL;
    if (statement->guard.kind == OPERAND_REGISTER) {
        instruction.guard = decoder->first_row + statement->guard.number;
        instruction.is_guard_negated = statement->guard.is_negated;
    } else if (statement->guard.kind != OPERAND_NONE) {
        decoder->is_understood = false;
    }
    if (matched.form)
        add_operands(decoder, &instruction, matched.form->shape);
    if (decoder->is_understood) {
        specialize(&instruction);
    } else {
        instruction.run = run_refusal;
        instruction.role = STEERS;
        instruction.in_count = instruction.out_count = 0;
        instruction.targets.count = 0;
    }
    APPEND(decoder->scratch, decoder->code, instruction);
}

static size_t lay_out(PtxVariables variables, StateSpace space, size_t size) {
    for (int k = 0; k < variables.count; k++) {
        PtxVariable *variable = variables.items[k];
        if (variable->space != space)
            continue;
        variable->address =
            (size + variable->alignment - 1) / variable->alignment * variable->alignment;
        size = variable->address + variable->size;
    }
    return size;
}

static void decode_body(Decoder *decoder, const Body *body) {
    Program *program = decoder->program;
    const PtxFunction *function = body->function;
    Routine routine = {.function = function, .entry = decoder->code.count};
    if (!function->is_kernel)
        routine.frame_size =
            lay_out(function->parameters, IN_PARAM, lay_out(function->results, IN_PARAM, 0));
    /* Arrays come last, so that running past them leaves the frame. */
    routine.frame_size =
        lay_out(body->variables, IN_LOCAL, lay_out(body->variables, IN_PARAM, routine.frame_size));
    decoder->first_row = program->rows;
    program->rows += body->registers;
    decoder->body = body;

    int *starts = workspace_allocate(decoder->scratch, body->statements.count, sizeof *starts);
    for (int k = 0; k < body->statements.count; k++) {
        starts[k] = decoder->code.count;
        decode_statement(decoder, &body->statements.items[k]);
    }
    routine.end = decoder->code.count;
    for (int pc = routine.entry; pc < routine.end; pc++) {
        Instruction *instruction = &decoder->code.items[pc];
        for (int k = 0; k < instruction->targets.count; k++)
            instruction->targets.items[k] = starts[instruction->targets.items[k]];
    }
    program->stack_size += frame_room(routine.frame_size + !function->is_kernel);
    APPEND(decoder->kept, program->routines, routine);
}

/* Returns whether the function was there already. */
static bool link_function(Decoder *decoder, PtxFunction *function) {
    for (int k = 0; k < decoder->bodies.count; k++)
        if (decoder->bodies.items[k]->function == function)
            return true;
    if (function->body && (!function->is_kernel || decoder->bodies.count == 0)) {
        Body *body = parse_body(decoder->scratch, decoder->program->module, function);
        APPEND(decoder->scratch, decoder->bodies, body);
    }
    return false;
}

/* Returns whether the call may be part of a recursion. */
static bool link_callees(Decoder *decoder, const PtxStatement *call) {
    for (int k = 0; k < call->operands.count; k++)
        if (call->operands.items[k].kind == OPERAND_FUNCTION)
            return link_function(decoder, call->operands.items[k].function);
    const Module *module = decoder->program->module;
    for (int k = 0; k < module->functions.count; k++)
        link_function(decoder, module->functions.items[k]);
    return true;
}

Program *decode_kernel(Workspace *scratch, const Module *module, PtxFunction *kernel) {
    Program *program = NEW(module->workspace, Program);
    *program = (Program){.module = module,
                         .kernel = kernel,
                         .rows = FIXED_ROWS,
                         .parameters_size = lay_out(kernel->parameters, IN_PARAM, 0),
                         .hash = XXH3_64bits(kernel->name, strlen(kernel->name))};
    Decoder decoder = {.scratch = scratch,
                       .kept = module->workspace,
                       .program = program,
                       .constant_numbers = new_name_table(scratch),
                       .matched_numbers = new_name_table(scratch)};
    constant(&decoder, 0);
    APPEND(decoder.kept, program->arrays, ((SharedArray){NULL, 0}));
    APPEND(decoder.kept, program->arrays, ((SharedArray){"reserved", 1024}));

    link_function(&decoder, kernel);
    assert(decoder.bodies.items);
    program->place = decoder.bodies.items[0]->place;
    for (int k = 0; k < decoder.bodies.count; k++) {
        const Body *body = decoder.bodies.items[k];
        for (int n = 0; n < body->statements.count; n++)
            if (strncmp(body->statements.items[n].opcode, "call", 4) == 0 &&
                link_callees(&decoder, &body->statements.items[n]) && k > 0)
                program->stack_size = RECURSION_BYTES;
    }
    for (int k = decoder.bodies.count - 1; k >= 0; k--)
        decode_body(&decoder, decoder.bodies.items[k]);

    program->code.count = decoder.code.count;
    program->code.items = workspace_allocate(decoder.kept, decoder.code.count, sizeof(Instruction));
    for (int pc = 0; pc < decoder.code.count; pc++)
        program->code.items[pc] = decoder.code.items[pc];
    program->constants = workspace_allocate(decoder.kept, decoder.constants.count, sizeof(Row));
    for (int k = 0; k < decoder.constants.count; k++)
        for (int lane = 0; lane < WARP_LANES; lane++)
            program->constants[k][lane] = decoder.constants.items[k];
    study_flow(program);
    gate_speculations(program);
    pack_rows(program);
    return program;
}
