#include "harness/supervise/access.h"

#include <stdint.h>
#include <string.h>

/* `struct esr_context` of aarch64's <asm/sigcontext.h>. Every record starts as it does. */
typedef struct SyndromeRecord {
    uint32_t magic;
    uint32_t size;
    uint64_t syndrome;
} SyndromeRecord;

enum {
    SYNDROME_MAGIC = 0x45535201,
    DATA_ABORT = 0x24, /* the class, in bits 26 to 31 */
    WRITES = 1 << 6,
    MAINTAINS_CACHE = 1 << 8 /* which also sets WRITES */
};

const char *access_verb_of_records(const unsigned char *records, size_t size) {
    SyndromeRecord record;
    for (size_t at = 0; at + sizeof record <= size; at += record.size) {
        memcpy(&record, records + at, sizeof record);
        if (record.magic == SYNDROME_MAGIC && (record.syndrome >> 26 & 0x3f) == DATA_ABORT)
            return (record.syndrome & (WRITES | MAINTAINS_CACHE)) == WRITES ? "wrote" : "read";
        if (record.size == 0)
            break;
    }
    return "touched";
}

const char *access_verb(const ucontext_t *context) {
#if defined(__x86_64__)
    return context->uc_mcontext.gregs[REG_ERR] & 2 ? "wrote" : "read";
#elif defined(__aarch64__)
    return access_verb_of_records(context->uc_mcontext.__reserved,
                                  sizeof context->uc_mcontext.__reserved);
#else
    (void)context;
    return "touched";
#endif
}
