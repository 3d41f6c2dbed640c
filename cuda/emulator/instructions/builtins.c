/* The functions that the driver supplies to device code: printf, assert, malloc and free. */
#include <inttypes.h>

#include "cuda/emulator/instructions/forms.h"

enum {
    LONGEST_TEXT = 1 << 14
};

typedef struct Caller {
    Warp *warp;
    Instruction *at;
    unsigned lane;
} Caller;

static uint64_t fetch(Caller c, uint64_t address, size_t size) {
    Target target = locate(c.warp, c.at, c.lane, IN_GENERIC, address, size, size, false);
    Value value = read_target(c.warp, c.at, c.lane, target, size);
    require_set(c.warp, c.at, c.lane, value, 64,
                c.at->call->function->name[0] == 'v' ? "was printed" : "went into a call");
    return value.bits;
}

static uint64_t slot_address(Caller c, Slot slot) {
    return LOCAL_WINDOW + c.warp->rows[ROW_FRAME][c.lane] + slot.offset;
}

static uint64_t argument(Caller c, int k) {
    Slot slot = c.at->call->arguments.items[k];
    return fetch(c, slot_address(c, slot), slot.size < 8 ? 4 : 8);
}

static const char *fetch_text(Caller c, uint64_t address, size_t most, char text[LONGEST_TEXT]) {
    size_t length = 0;
    while (address && length < most && length + 1 < LONGEST_TEXT &&
           (text[length] = (char)fetch(c, address + length, 1)))
        length++;
    text[length] = '\0';
    return address ? text : "(null)";
}

static uint64_t next_value(Caller c, uint64_t *values, size_t size) {
    *values = (*values + size - 1) / size * size + size;
    return fetch(c, *values - size, size);
}

/* A width or a precision. */
static int scan_amount(Caller c, const char **at, uint64_t *values) {
    if (**at == '*')
        return ++*at, (int)next_value(c, values, 4);
    int amount = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        amount = amount < LONGEST_TEXT ? amount * 10 + (**at - '0') : amount;
    return amount;
}

/* Prints the conversion after a `%`, with a format made only of parts that are known. */
static const char *print_conversion(Caller c, const char *at, uint64_t *values) {
    int flags = (int)strspn(at, "-+ #0");
    const char *start = at;
    at += flags;
    int width = scan_amount(c, &at, values);
    int precision = *at == '.' ? (at++, scan_amount(c, &at, values)) : -1;
    int halves = (int)strspn(at, "h"), longs = (int)strspn(at, "lzjt");
    at += halves + longs;
    char letter = *at, format[24], text[LONGEST_TEXT];
    bool is_integer = letter && strchr("diouxX", letter);
    snprintf(format, sizeof format, "%%%.*s*.*%s%c", flags < 8 ? flags : 8, start,
             is_integer ? "ll" : "", letter);
    if (is_integer) {
        PtxType type = {.bits = longs        ? 64
                                : halves > 1 ? 8
                                : halves     ? 16
                                             : 32,
                        .is_signed = letter == 'd' || letter == 'i'};
        printf(format, width, precision,
               (long long)extended(type, next_value(c, values, longs ? 8 : 4)));
    } else if (letter && strchr("fFeEgGaA", letter)) {
        printf(format, width, precision, as_double(next_value(c, values, 8)));
    } else if (letter == 's') {
        printf(format, width, precision,
               fetch_text(c, next_value(c, values, 8), (size_t)precision, text));
    } else if (letter == 'c') {
        printf("%*c", memchr(start, '-', (size_t)flags) ? -width : width,
               (int)next_value(c, values, 4));
    } else if (letter == 'p') {
        printf("0x%" PRIx64, next_value(c, values, 8));
    } else {
        putchar('%');
        return start;
    }
    return at + 1;
}

static uint64_t print(Caller c) {
    char format[LONGEST_TEXT];
    uint64_t values = argument(c, 1), count = 0;
    for (const char *at = fetch_text(c, argument(c, 0), SIZE_MAX, format); *at;) {
        if (at[0] == '%' && at[1] != '%') {
            at = print_conversion(c, at + 1, &values);
            count++;
        } else {
            putchar(*at);
            at += 1 + (*at == '%');
        }
    }
    return count;
}

static uint64_t fail_assertion(Caller c) {
    char text[LONGEST_TEXT];
    halt_at(c.warp, c.at, c.lane, "assert", "asserted", "`%s` is false",
            fetch_text(c, argument(c, 0), SIZE_MAX, text));
}

static uint64_t allocate(Caller c) {
    Allocation *allocation = allocation_new(MEMORY_HEAP, argument(c, 0), 0, NULL);
    return allocation ? allocation->address : 0;
}

static uint64_t release(Caller c) {
    uint64_t address = argument(c, 0);
    Allocation *allocation = allocation_at(address);
    if (address == 0)
        return 0;
    if (!allocation || allocation->address != address || allocation->kind != MEMORY_HEAP ||
        allocation->is_freed)
        halt_at(c.warp, c.at, c.lane, "use-after-free", "freed", "free is given %s",
                allocation && allocation->is_freed ? "memory that is already freed"
                                                   : "what malloc did not return");
    allocation_free(allocation);
    return 0;
}

bool call_builtin(Warp *warp, Instruction *call, unsigned lane) {
    static const struct {
        const char *name;
        int arguments;
        uint64_t (*run)(Caller);
    } builtins[] = {{"vprintf", 2, print},
                    {"__assertfail", 5, fail_assertion},
                    {"malloc", 1, allocate},
                    {"free", 1, release}};
    for (size_t k = 0; k < sizeof builtins / sizeof *builtins; k++) {
        if (strcmp(builtins[k].name, call->call->function->name) != 0 ||
            builtins[k].arguments != call->call->arguments.count)
            continue;
        Caller caller = {warp, call, lane};
        Value result = {.bits = builtins[k].run(caller)};
        if (call->call->results.count > 0) {
            Slot slot = call->call->results.items[0];
            size_t size = slot.size < 8 ? 4 : 8;
            Target to =
                locate(warp, call, lane, IN_GENERIC, slot_address(caller, slot), size, size, true);
            write_target(warp, call, lane, to, size, result);
        }
        return true;
    }
    return false;
}
