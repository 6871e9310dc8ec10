/* Sums to which the lanes of a warp add in different places. */
#pragma once
#include "sums.cuh"

constexpr int NO_SUM = -1;

/* The whole warp adds N values for each lane, from that lane's own `first` field on. */
template <int N> DEVICE void add_by_field(const Stripes &stripes, int first, const float *values, double scale)
{
    for (Lanes left = __ballot_sync(ALL_LANES, first != NO_SUM); left;) {
        const int chosen = __shfl_sync(ALL_LANES, first, __ffs(left) - 1);
        float counted[N];
        UNROLL
        for (int k = 0; k < N; k++)
            counted[k] = first == chosen ? values[k] : 0.0f;
        add_to_sums<N>(stripes, chosen, counted, scale);
        left &= ~__ballot_sync(ALL_LANES, first == chosen);
    }
}
