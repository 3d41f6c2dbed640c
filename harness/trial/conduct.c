#include "harness/trial/conduct.h"

#include <fenv.h>
#include <float.h>
#include <stddef.h>
#include <string.h>

#include "base/clock.h"

size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));
int __lsan_do_recoverable_leak_check(void) __attribute__((weak));

/* Searches for leaks may take this long, and this share of the time since the first. */
#define SECONDS_FOR_LEAKS 0.5
#define SHARE_FOR_LEAKS 0.1

static femode_t current_mode(void) {
    femode_t mode;
    memset(&mode, 0, sizeof mode);
    fegetmode(&mode);
#ifdef __x86_64__
    mode.__mxcsr &= ~0x3fU; /* the flags, which say only what has happened */
#endif
    return mode;
}

static const char *describe_mode(void) {
    if (fegetexcept() > 0)
        return "exceptions now trap";
    volatile float least = FLT_MIN;
    volatile float half = least / 2;
    if (half * 2 != least)
        return "subnormals now count as zero, which linking with -ffast-math or -Ofast causes";
    volatile float one = 1;
    volatile float up = one + FLT_EPSILON * 0.75F;
    volatile float down = one + FLT_EPSILON * 0.25F;
    return up == one || down != one || fegetround() != FE_TONEAREST
               ? "rounding is no longer to nearest"
               : "its precision or traps differ";
}

const char *restore_float_mode(void) {
    static femode_t usual;
    static bool knows_usual;
    femode_t mode = current_mode();
    if (!knows_usual) {
        fesetmode(FE_DFL_MODE);
        usual = current_mode();
        knows_usual = true;
        fesetmode(&mode);
    }
    if (memcmp(&mode, &usual, sizeof mode) == 0) /* NOLINT(bugprone-suspicious-memory-comparison) */
        return NULL;
    fedisableexcept(fegetexcept() > 0 ? 0 : FE_ALL_EXCEPT);
    const char *change = describe_mode();
    fesetmode(FE_DFL_MODE);
    return change;
}

static size_t marked_bytes;

void leaks_mark(void) {
    if (__sanitizer_get_current_allocated_bytes)
        marked_bytes = __sanitizer_get_current_allocated_bytes();
}

bool leaks_found(bool urgent) {
    static bool has_grown;
    static double first;
    static double spent;
    if (!__sanitizer_get_current_allocated_bytes || !__lsan_do_recoverable_leak_check)
        return false;
    has_grown |= __sanitizer_get_current_allocated_bytes() > marked_bytes;
    if (!has_grown)
        return false;
    double start = seconds_now();
    first = first > 0 ? first : start;
    if (!urgent && spent > SECONDS_FOR_LEAKS + SHARE_FOR_LEAKS * (start - first))
        return false;
    has_grown = false;
    bool found = __lsan_do_recoverable_leak_check();
    spent += seconds_now() - start;
    return found;
}
