/* The whole test framework: a test is one line, and a failure shows its expression. */
#ifndef LOCKSTEP_TESTS_EXPECT_H
#define LOCKSTEP_TESTS_EXPECT_H

#include <stdbool.h>
#include <stdio.h>

static int expectations_met;
static int expectations_failed;

static inline bool expect_at(bool met, const char *text, const char *file, int line) {
    if (met) {
        expectations_met++;
    } else {
        expectations_failed++;
        fprintf(stderr, "%s:%d: expected %s\n", file, line, text);
    }
    return met;
}

#define EXPECT(condition) expect_at((condition), #condition, __FILE__, __LINE__)

/* The exit code of a test program. One that checked nothing fails. */
static inline int expect_summary(void) {
    printf("%d met, %d not met\n", expectations_met, expectations_failed);
    return expectations_failed > 0 || expectations_met == 0;
}

#endif
