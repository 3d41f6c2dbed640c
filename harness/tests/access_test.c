/* aarch64's signal frames, made up: the floating-point registers, a syndrome, and the end. */
#include <stdint.h>
#include <string.h>

#include "harness/supervise/access.h"
#include "specs/tests/expect.h"

static bool says(const char *verb, uint64_t syndrome) {
    uint32_t frame[1024] = {0x46508001, 528};
    uint32_t record[] = {0x45535201, 16, (uint32_t)syndrome, 0};
    if (syndrome != 0)
        memcpy(frame + 528 / 4, record, sizeof record);
    return strcmp(access_verb_of_records((unsigned char *)frame, sizeof frame), verb) == 0;
}

int main(void) {
    EXPECT(says("read", 0x92000007));
    EXPECT(says("wrote", 0x92000047));
    EXPECT(says("wrote", 0x9200004f));   /* to a read-only page */
    EXPECT(says("read", 0x92000147));    /* cache maintenance */
    EXPECT(says("touched", 0x82000007)); /* a jump */
    EXPECT(says("touched", 0));
    return expect_summary();
}
