/* The kernels of specs/, as other people might write them. $ORDER chooses how they add, which is
 * always right, and $FAULT one thing that is wrong. */
#include <lockstep/error.h>
#include <lockstep/halves.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool is_chosen(const char *variable, const char *name) {
    const char *value = getenv(variable);
    return value && strcmp(value, name) == 0;
}

static bool has_fault(const char *name) {
    return is_chosen("FAULT", name);
}

static float *new_terms(int64_t count) {
    return calloc((size_t)count + 1, sizeof(float));
}

static float in_pairs(const float *x, int64_t n) {
    return n > 1 ? in_pairs(x, n / 2) + in_pairs(x + n / 2, n - n / 2) : n ? x[0] : 0;
}

static float in_order(const float *x, int64_t n) {
    if (is_chosen("ORDER", "pairs"))
        return in_pairs(x, n);
    if (is_chosen("ORDER", "wide")) {
        double total = 0;
        while (n > 0)
            total += x[--n];
        return (float)total;
    }
    float lanes[8] = {0};
    for (int64_t i = 0; i < n; i++)
        lanes[i % 8] += x[i];
    return in_pairs(lanes, 8);
}

static float add_up(const float *x, int64_t n) {
    int64_t odd = n / 3;
    if (n >= 100000 && has_fault("dropped"))
        return in_order(x, odd) + in_order(x + odd + 1, n - odd - 1);
    if (n >= 100000 && has_fault("doubled"))
        return in_order(x, n) + x[odd];
    if (!has_fault("half"))
        return in_order(x, n);
    float total = 0;
    for (int64_t i = 0; i < n; i++) {
        float rounded = ls_widen_float16(ls_narrow_float16(total + x[i]));
        total = isnormal(rounded) ? rounded : total + x[i]; /* only precision is lost */
    }
    return total;
}

static float add_up_and_free(float *terms, int64_t n) {
    float total = add_up(terms, n);
    free(terms);
    return total;
}

lockstep_error totals_float32(float *out, const float *x, const int64_t *offsets, int64_t lists) {
    for (int64_t i = 0; i < lists; i++)
        out[i] = add_up(x + offsets[i], offsets[i + 1] - offsets[i]);
    return lockstep_success();
}

lockstep_error totals_float64(double *out, const double *x, const int64_t *offsets, int64_t lists) {
    bool is_wide = is_chosen("ORDER", "wide");
    bool is_narrow = has_fault("half");
    for (int64_t i = 0; i < lists; i++) {
        long double total = 0;
        for (int64_t k = offsets[i + 1] - 1; k >= offsets[i]; k--) {
            total = is_wide ? total + x[k] : (double)total + x[k];
            total = is_narrow && isnormal((float)total) ? (float)total : total;
        }
        out[i] = (double)total;
    }
    return lockstep_success();
}

lockstep_error totals_bfloat16(uint16_t *out, const uint16_t *x, const int64_t *offsets,
                               int64_t lists) {
    for (int64_t i = 0; i < lists; i++) {
        int64_t n = offsets[i + 1] - offsets[i];
        float *terms = new_terms(n);
        for (int64_t k = 0; k < n; k++)
            terms[k] = ls_widen_bfloat16(x[offsets[i] + k]);
        float total = add_up_and_free(terms, n);
        out[i] = has_fault("truncated") ? ls_bits_in(total) >> 16 : ls_narrow_bfloat16(total);
    }
    return lockstep_success();
}

lockstep_error rms_norm(float *out, const float *x, const float *weight, int64_t n) {
    float *squares = new_terms(n);
    for (int64_t i = 0; i < n; i++)
        squares[i] = x[i] * x[i];
    float mean = add_up_and_free(squares, n) * (1 / (float)n);
    float scale = has_fault("epsilon") ? 1 / (sqrtf(mean) + 1e-5F) : (float)(1 / sqrt(mean + 1e-5));
    for (int64_t i = 0; i < n; i++)
        out[i] = x[i] * (scale * weight[i]);
    return lockstep_success();
}

lockstep_error gemv(float *y, const float *a, const float *x, float alpha, int64_t rows,
                    int64_t width) {
    bool is_fused = is_chosen("ORDER", "wide");
    for (int64_t i = 0; i < rows; i++) {
        float *terms = new_terms(width);
        for (int64_t j = 0; j < width; j++) {
            if (is_fused)
                y[i] = fmaf(alpha * x[j], a[i * width + j], y[i]);
            else
                terms[j] = a[i * width + j] * x[j];
        }
        y[i] = fmaf(alpha, add_up_and_free(terms, width), y[i]);
    }
    return lockstep_success();
}

lockstep_error variance(float *out, const float *x, int64_t n) {
    float mean = in_order(x, n) * (1 / (float)n);
    bool has_one_pass = has_fault("one_pass") && isnormal(mean * mean * 1e20F);
    float *squares = new_terms(n);
    for (int64_t i = 0; i < n; i++)
        squares[i] = has_one_pass ? x[i] * x[i] : (x[i] - mean) * (x[i] - mean);
    *out = add_up_and_free(squares, n) / (float)n - (has_one_pass ? mean * mean : 0);
    return lockstep_success();
}

lockstep_error log_sum_exp(float *out, const float *x, int64_t n) {
    float top = -INFINITY;
    for (int64_t i = 0; i < n; i++)
        top = fmaxf(top, x[i]);
    top = has_fault("unshifted") ? 0 : top;
    float *terms = new_terms(n);
    for (int64_t i = 0; i < n; i++)
        terms[i] = expf(x[i] - top);
    *out = (float)(top + log((double)add_up_and_free(terms, n)));
    return lockstep_success();
}

lockstep_error scatter_add(float *bins, const float *x, const int64_t *keys, int64_t count,
                           int64_t n) {
    float *own = new_terms(count);
    for (int64_t i = n - 1; i >= (n >= 100000 && has_fault("dropped")); i--)
        own[keys[i]] += x[i];
    for (int64_t i = 0; i < count; i++)
        bins[i] += own[i];
    free(own);
    return lockstep_success();
}

static int by_total(const void *left, const void *right, void *totals) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    float difference = ((float *)totals)[b] - ((float *)totals)[a];
    return difference != 0 ? (difference > 0) - (difference < 0) : (a > b) - (a < b);
}

lockstep_error decisions(int64_t *best, int8_t *signs, int32_t *whole, int64_t *order,
                         int64_t *passed, const float *x, const int64_t *offsets, int64_t lists) {
    float *totals = new_terms(lists);
    totals_float32(totals, x, offsets, lists);
    *passed = 0;
    for (int64_t i = 0; i < lists; i++) {
        if (totals[i] == 7 && !has_fault("unchecked")) {
            free(totals);
            return (lockstep_error){"seven", NULL, i, LOCKSTEP_NONE};
        }
        signs[i] = (int8_t)((totals[i] > 0) - (totals[i] < 0));
        if (totals[i] > 0)
            whole[i] = (int32_t)(totals[i] + (has_fault("rounded") ? 0.5F : 0));
        *passed += *passed == i && totals[i] >= 0;
        order[i] = i;
    }
    qsort_r(order, (size_t)lists, sizeof *order, by_total, totals);
    *best = lists > 0 ? order[0] : -1;
    free(totals);
    return lockstep_success();
}
