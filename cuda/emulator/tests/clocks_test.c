/* Clocks that share their parts, against plain arrays. */
#include <string.h>

#include "cuda/emulator/machine/machine.h"
#include "specs/tests/expect.h"

enum {
    CLOCKS = 5,
    KEYS = 40
};

static uint64_t key_of(uint64_t k) {
    return k < 20 ? k : scramble(k) >> (24 + k % 20) | 32;
}

int main(void) {
    VectorClock *clocks[CLOCKS] = {0};
    uint32_t plain[CLOCKS][KEYS] = {0};
    int differences = 0;
    for (uint64_t step = 0; step < 20000; step++) {
        uint64_t bits = scramble(step), a = bits % CLOCKS, b = (bits >> 8) % CLOCKS;
        uint64_t k = (bits >> 16) % KEYS, choice = bits >> 60;
        uint32_t time = (bits >> 32) % 1000;
        if (choice < 2) {
            clock_clear(&clocks[a]);
            memset(plain[a], 0, sizeof plain[a]);
        } else if (choice < 5) {
            clock_join(&clocks[a], clocks[b]);
            for (k = 0; k < KEYS; k++)
                plain[a][k] = plain[a][k] > plain[b][k] ? plain[a][k] : plain[b][k];
        } else {
            clock_raise(&clocks[a], key_of(k), time);
            plain[a][k] = plain[a][k] > time ? plain[a][k] : time;
        }
        for (a = 0; a < CLOCKS; a++)
            for (k = 0; k < KEYS; k++)
                differences += clock_time(clocks[a], key_of(k)) != plain[a][k];
    }
    EXPECT(differences == 0);
    for (int a = 0; a < CLOCKS; a++)
        clock_clear(&clocks[a]);
    return expect_summary();
}
