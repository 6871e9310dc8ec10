/* Work is cut into a fixed number of shares, and results are joined in their order, so a run repeats bit for bit. */
#pragma once
#include <stdint.h>

#define PRAGMA(text) _Pragma(#text)

/* Does the statement for each of n shares, a thread each. One share stays outside OpenMP, which makes a system call
 * even for a team of one: that is a quarter of a step of 20 atoms. */
#define FOR_SHARES(share, n, ...)                                       \
    do {                                                                \
        if ((n) > 1) {                                                  \
            PRAGMA(omp parallel for schedule(static, 1) num_threads(n)) \
            for (int share = 0; share < (n); share++)                   \
                __VA_ARGS__;                                            \
        } else {                                                        \
            for (int share = 0; share < (n); share++)                   \
                __VA_ARGS__;                                            \
        }                                                               \
    } while (0)

typedef struct {
    int32_t begin, end;
} Range;

static inline Range share_of(int32_t n_items, int share, int n_shares)
{
    return (Range){(int32_t)((int64_t)n_items * share / n_shares),
                   (int32_t)((int64_t)n_items * (share + 1) / n_shares)};
}
