#include "folds_reference.h"

int main(void) {
    const int32_t values[] = {-3, 8, -1};
    int64_t total = 0;
    return count_negatives(&total, values, 3).str || total != 2;
}
