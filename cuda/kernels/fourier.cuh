/* Fourier transforms of short lines in shared memory, in place, by one Cooley-Tukey split into two radices. There is
 * only the forward transform: the backward one is its conjugate. */
#pragma once
#include "mesh.h"
#include "warp.cuh"

constexpr int MAX_LINE = MAX_RADIX * MAX_RADIX;

DEVICE float2 times(float2 a, float2 b)
{
    return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

DEVICE float2 conjugate(float2 a)
{
    return make_float2(a.x, -a.y);
}

/* exp(-2 pi i k / N), by Taylor's series, because the compiler does not evaluate cos. */
template <int N> struct Roots {
    float parts[N][2] = {};

    __host__ __device__ constexpr Roots()
    {
        for (int k = 0; k < N; k++) {
            double sums[2] = {}, term = 1.0;
            for (int power = 0; power < 40; power++) {
                sums[power % 2] += power % 4 < 2 ? term : -term;
                term *= -2.0 * PI * k / N / (power + 1);
            }
            parts[k][0] = sums[0];
            parts[k][1] = sums[1];
        }
    }
};

/* a exp(-2 pi i k / N), for a constant k. */
template <int N> DEVICE float2 turned(float2 a, int k)
{
    constexpr Roots<N> roots;
    k %= N;
    return k == 0           ? a
           : 4 * k == N     ? make_float2(a.y, -a.x)
           : 2 * k == N     ? make_float2(-a.x, -a.y)
           : 4 * k == 3 * N ? make_float2(-a.y, a.x)
                            : times(a, make_float2(roots.parts[k][0], roots.parts[k][1]));
}

/* In registers, from and to natural order. */
template <int N> DEVICE void transform_radix(float2 (&v)[N])
{
    constexpr int P = N % 2 == 0 ? 2 : N % 3 == 0 ? 3 : N, Q = N / P;
    float2 parts[P][Q];
    UNROLL
    for (int p = 0; p < P; p++) {
        UNROLL
        for (int q = 0; q < Q; q++) {
            float2 sum = v[q];
            UNROLL
            for (int t = 1; t < P; t++) {
                const float2 term = turned<P>(v[t * Q + q], t * p);
                sum = make_float2(sum.x + term.x, sum.y + term.y);
            }
            parts[p][q] = turned<N>(sum, p * q);
        }
        if constexpr (Q > 1)
            transform_radix(parts[p]);
    }
    UNROLL
    for (int k = 0; k < N; k++)
        v[k] = parts[k % P][k / P];
}

/* Exact for what a block indexes, and much quicker than a division. */
struct Divisor {
    int n;
    float inverse;

    __device__ __forceinline__ explicit Divisor(int by) : n(by), inverse(1.0f / by)
    {
    }

    __device__ __forceinline__ int2 divide(int i) const /* quotient and remainder */
    {
        const int quotient = int((i + 0.5f) * inverse);
        return make_int2(quotient, i - quotient * n);
    }
};

struct Digit {
    int radix, stride;
};

struct Lines {
    Divisor count;
    int stride;
};

/* Transforms over one digit of the index, for each value of the other. */
template <int RADIX>
DEVICE void transform_digit(float2 *data, Lines lines, Digit digit, Digit other, const float2 *twiddles)
{
    if constexpr (RADIX < MAX_RADIX)
        if (digit.radix > RADIX)
            return transform_digit<RADIX + 1 + (RADIX + 1 == MISSING_RADIX)>(data, lines, digit, other, twiddles);
    for (int work = threadIdx.x; work < lines.count.n * other.radix; work += blockDim.x) {
        const int2 place = lines.count.divide(work);
        float2 *first = data + place.y * lines.stride + place.x * other.stride;
        float2 v[RADIX];
        UNROLL
        for (int k = 0; k < RADIX; k++)
            v[k] = first[k * digit.stride];
        transform_radix(v);
        UNROLL
        for (int k = 0; k < RADIX; k++)
            first[k * digit.stride] = k > 0 && twiddles ? times(v[k], twiddles[k * place.x]) : v[k];
    }
}

/* An axis of n = slow fast points. */
struct Axis {
    Digit slow, fast;
    float2 *twiddles;

    /* Fills the twiddles, which take a barrier to be seen. */
    __device__ __forceinline__ Axis(const int radices[2], int stride, float2 *shared)
        : slow{radices[0], radices[1] * stride}, fast{radices[1], stride}, twiddles(shared)
    {
        const int n = slow.radix * fast.radix;
        for (int k = threadIdx.x; k < n; k += blockDim.x)
            sincospif(-2.0f * k / n, &twiddles[k].y, &twiddles[k].x);
    }

    /* Where a transform from natural order leaves wave k. */
    __device__ __forceinline__ int shuffled(int k) const
    {
        const int2 digits = Divisor(slow.radix).divide(k);
        return digits.y * slow.stride + digits.x * fast.stride;
    }

    /* One of the two passes, and a barrier. From shuffled order, they lead to natural order. */
    __device__ __forceinline__ void pass(int which, bool from_shuffled, float2 *data, Lines lines) const
    {
        const bool over_slow = (which == 0) != from_shuffled;
        transform_digit<2>(data, lines, over_slow ? slow : fast, over_slow ? fast : slow,
                           which == 0 ? twiddles : nullptr);
        __syncthreads();
    }
};
