/* Work is cut into a fixed number of shares, and results are joined in their order, so a run repeats bit for bit. */
#pragma once
#include <stdint.h>

#define PRAGMA(text) _Pragma(#text)

/* Goes before a loop over n shares. */
#define ON_THREADS(n) PRAGMA(omp parallel for schedule(static, 1) num_threads(n) if ((n) > 1))

typedef struct {
    int32_t begin, end;
} Range;

static inline Range share_of(int32_t n_items, int share, int n_shares)
{
    return (Range){(int32_t)((int64_t)n_items * share / n_shares),
                   (int32_t)((int64_t)n_items * (share + 1) / n_shares)};
}
