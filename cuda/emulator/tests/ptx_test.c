/* Reads sample.ptx, and then damaged copies of it, each of which must be decoded or rejected. With
 * -DWITH_LIBFUZZER and -fsanitize=fuzzer, this file is a target for libFuzzer. */
#include <stdlib.h>

#include "base/files.h"
#include "cuda/emulator/instructions/forms.h"
#include "specs/tests/expect.h"

typedef struct Reading {
    const char *text;
    Module *module;
    Program *program; /* of the last kernel */
} Reading;

static void read_all(Workspace *workspace, void *data) {
    Reading *reading = data;
    reading->module = module_read(workspace, reading->text);
    for (int k = 0; k < reading->module->functions.count; k++) {
        PtxFunction *function = reading->module->functions.items[k];
        if (function->is_kernel && function->body)
            reading->program = decode_kernel(workspace, reading->module, function);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Workspace *workspace = workspace_new();
    Reading reading = {.text = workspace_copy(workspace, (const char *)bytes, size)};
    if (!workspace_try(workspace, read_all, &reading) && !*workspace_message(workspace))
        abort();
    workspace_free(workspace);
    return 0;
}

#ifndef WITH_LIBFUZZER
static void test_sample(Workspace *workspace, const char *text) {
    Reading reading = {.text = text};
    if (!workspace_try(workspace, read_all, &reading)) {
        fputs(workspace_message(workspace), stderr);
        exit(1);
    }
    const PtxVariable *pointers = module_variable(reading.module, "pointers");
    EXPECT(pointers->is_managed && pointers->size == 16 &&
           pointers->relocations.items->offset == 4);
    EXPECT(module_variable(reading.module, "bytes")->relocations.items[1].shift == 8);
    EXPECT(strcmp(module_file(reading.module, 1), "a \"caf\303\251\".cu") == 0);

    const Program *program = reading.program;
    EXPECT(program->shared_size == 128 && program->kernel->most_threads == 128);
    int refusals = 0, waits = 0;
    for (const Instruction *i = program->code.items; i < program->code.items + program->code.count;
         i++) {
        refusals += i->run == run_refusal;
        waits += i->is_awaited && i->place->line == 7 && i->place->caller->line == 4;
        EXPECT(i->run != run_refusal || strncmp(i->opcode, "tex", 3) == 0);
    }
    EXPECT(refusals == 1 && waits == 1);
}

static void test_unknown_forms(void) {
    static const char *const unknown[] = {"add.s32.wide", "mul.s32",    "add.b128", "prmt.b32.f4e",
                                          "sin.f32",      "ld..u32",    "",         "vote.any.pred",
                                          "bar.sync.u32", "ld.mmio.u32"};
    for (size_t k = 0; k < sizeof unknown / sizeof *unknown; k++)
        EXPECT(!match_form(unknown[k], &(Instruction){0}));
}

static void test_damage(TextFile sample) {
    char *copy = must_allocate(sample.size, 1);
    for (uint64_t round = 0; sample.size > 0 && round < 3 * sample.size; round++) {
        memcpy(copy, sample.text, sample.size);
        size_t at = round % sample.size, from = scramble(round) % sample.size;
        size_t most = sample.size - (at > from ? at : from), length = scramble(from) % 12 + 1;
        if (round >= sample.size)
            memcpy(copy + at, sample.text + from, length < most ? length : most);
        LLVMFuzzerTestOneInput((uint8_t *)copy, round < sample.size ? at : sample.size);
    }
    free(copy);
}

int main(int argc, char **argv) {
    Workspace *workspace = workspace_new();
    TextFile sample = read_file(workspace, argv[argc - 1]);
    test_sample(workspace, sample.text);
    test_unknown_forms();
    test_damage(sample);
    workspace_free(workspace);
    return expect_summary();
}
#endif
