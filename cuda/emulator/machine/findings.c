#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cuda/emulator/machine/machine.h"

/* The first read of unset bits that an instruction made, in the latest launch in which it made any.
 * Most come to nothing, so no text is made yet. */
typedef struct UnsetRead {
    Work work;
    uint32_t serial;
    unsigned thread;
    Allocation allocation; /* only where it was; of no size for a shuffle */
    size_t offset, size;
} UnsetRead;

void (*before_ending)(void);

static Workspace *phrases;
static EmulatorFinding building, kept;
static char *kept_text;
static UnsetRead *unset_reads;
static size_t unset_read_count;

static const char *phrase_of(const char *format, va_list values) PRINTS(1, 0);
static const char *phrase_of(const char *format, va_list values) {
    phrases = phrases ? phrases : workspace_new();
    return workspace_vformat(phrases, format, values);
}

static void forget_phrases(void) {
    workspace_free(phrases);
    phrases = NULL;
}

const char *phrase(const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *text = phrase_of(format, values);
    va_end(values);
    return text;
}

void finding_begin(const char *kind, const char *format, ...) {
    va_list values;
    va_start(values, format);
    building = (EmulatorFinding){kind, phrase_of(format, values), strcmp(kind, REFUSAL) == 0};
    va_end(values);
}

void finding_note(const char *text) {
    building.text = phrase("%s\n  %s", building.text, text);
}

static const char *position_name(Extent extent, uint64_t number) {
    Extent at = position_in(extent, number);
    return extent.z > 1   ? phrase("(%u, %u, %u)", at.x, at.y, at.z)
           : extent.y > 1 ? phrase("(%u, %u)", at.x, at.y)
                          : phrase("%u", at.x);
}

static const char *side_name(const Work *work, uint32_t serial, unsigned thread,
                             const Instruction *at) {
    const char *stream =
        work->stream && work->stream->number ? phrase(" on stream %d", work->stream->number) : "";
    if (work->call)
        return phrase("%s%s", work->call, stream);
    return phrase("thread %s of block %s in %s%s, at %s", position_name(work->block, thread),
                  position_name(work->grid, serial - work->first),
                  readable_name(at->program->kernel->name), machine.keeps_findings ? "" : stream,
                  place_name(at->place));
}

void finding_side(const char *deed, uint32_t serial, unsigned thread, const Instruction *at) {
    finding_note(phrase("%s by %s", deed, side_name(work_of(serial), serial, thread, at)));
}

void finding_lane(const char *deed, const Warp *warp, unsigned lane, const Instruction *at) {
    finding_side(deed, warp->block->serial, thread_number(warp, lane),
                 own_instruction(warp, lane, at));
}

void tell(EmulatorEvent event) {
    const char *path = getenv(EMULATOR_EVENTS_VARIABLE);
    FILE *out = path ? fopen(path, "ae") : NULL;
    if (out) {
        fputc((int)event, out);
        fclose(out);
    }
}

/* Not by exit(): the program's destructors would call the runtime in the middle of a kernel. */
void end_with(EmulatorEvent event) {
    void (*finish)(void) = before_ending;
    before_ending = NULL;
    tell(event);
    if (finish)
        finish();
    fflush(NULL);
#ifdef HAS_GCOV
    void __gcov_dump(void);
    __gcov_dump();
#endif
    _exit(event == EMULATOR_FOUND ? 1 : 2);
}

void finding_end(void) {
    if (!machine.keeps_findings) {
        fflush(stdout);
        fprintf(stderr, "lockstep: emulator [%s]: %s\n", building.kind, building.text);
        end_with(building.is_refusal ? EMULATOR_REFUSED : EMULATOR_FOUND);
    }
    if (!machine.has_finding) {
        free(kept_text);
        kept = building;
        kept.text = kept_text = strdup(building.text);
        machine.has_finding = true;
    }
    forget_phrases();
}

const EmulatorFinding *take_finding(void) {
    bool has_finding = machine.has_finding;
    machine.has_finding = false;
    return has_finding ? &kept : NULL;
}

void halt(void) {
    finding_end();
    longjmp(machine.stop, 1);
}

void halt_at(const Warp *warp, const Instruction *at, unsigned lane, const char *kind,
             const char *deed, const char *format, ...) {
    va_list values;
    va_start(values, format);
    finding_begin(kind, "%s", phrase_of(format, values));
    va_end(values);
    finding_lane(deed, warp, lane, at);
    halt();
}

Origin origin_note(const Warp *warp, const Instruction *at, unsigned lane,
                   const Allocation *allocation, size_t offset, size_t size) {
    at = own_instruction(warp, lane, at);
    if (at->site >= unset_read_count) {
        unset_reads =
            must_grow(unset_reads, unset_read_count, 2 * (size_t)at->site, sizeof *unset_reads);
        unset_read_count = 2 * (size_t)at->site;
    }
    UnsetRead *read = &unset_reads[at->site];
    if (read->work.first != machine.first_serial)
        *read = (UnsetRead){*current_work(),
                            warp->block->serial,
                            thread_number(warp, lane),
                            allocation ? *allocation : (Allocation){0},
                            offset,
                            size};
    return at->site;
}

void finding_of_unset(Origin origin, const char *use) {
    const Instruction *at = instruction_at(origin & ~ORIGIN_IS_PADDING);
    const UnsetRead *read = &unset_reads[at->site];
    Allocation was = read->allocation;
    if (was.size == 0) {
        finding_begin("shuffle", "a shuffle read lane %zu, which took no part in it, and %s",
                      read->offset, use);
    } else {
        const Allocation *now = was.kind == MEMORY_SHARED ? NULL : allocation_at(was.address);
        size_t array = (was.address >> SHARED_RANGE_BITS) - 1;
        was.name = now ? now->name : (char *)at->program->arrays.items[array].name;
        finding_begin("unset", "%s: read while unset, and %s",
                      bytes_name(&was, (int64_t)read->offset, read->size), use);
    }
    finding_note(phrase("read by %s", side_name(&read->work, read->serial, read->thread, at)));
}
