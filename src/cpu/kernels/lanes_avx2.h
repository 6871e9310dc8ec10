/* The operations of lanes.h in AVX2. */
#pragma once
#include <immintrin.h>

#define LANES 8
typedef __m256 Mask;

#include "cpu/kernels/lanes.h"

FORMULA Mask is_less(Floats a, Floats b)
{
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

FORMULA Mask is_greater_int(Ints a, Ints b)
{
    return (Mask)(a > b);
}

FORMULA Mask lacks_bits(Ints a, int32_t bits)
{
    return (Mask)((a & bits) == 0);
}

FORMULA Mask both(Mask a, Mask b)
{
    return _mm256_and_ps(a, b);
}

FORMULA Floats zero_unless(Mask mask, Floats a)
{
    return _mm256_and_ps(mask, a);
}

FORMULA Floats least(Floats a, Floats b)
{
    return _mm256_min_ps(a, b);
}

FORMULA Floats greatest(Floats a, Floats b)
{
    return _mm256_max_ps(a, b);
}

FORMULA float sum_of_lanes(Floats a)
{
    const __m128 four = _mm256_castps256_ps128(a) + _mm256_extractf128_ps(a, 1);
    const __m128 two = four + _mm_movehl_ps(four, four);
    return two[0] + two[1];
}

FORMULA Floats inverse_roots(Floats a)
{
    return refined_inverse_roots(a, _mm256_rsqrt_ps(a));
}

FORMULA Floats look_up(const float *row, int n_columns, Ints index)
{
    if (n_columns > 2 * LANES)
        return (Floats){row[index[0]], row[index[1]], row[index[2]], row[index[3]],
                        row[index[4]], row[index[5]], row[index[6]], row[index[7]]};
    return _mm256_blendv_ps(_mm256_permutevar8x32_ps(load_floats(row), (__m256i)index),
                            _mm256_permutevar8x32_ps(load_floats(row + LANES), (__m256i)index),
                            (__m256)((Words)index << 28));
}

FORMULA int store_chosen(int32_t *to, Ints values, Mask chosen)
{
    const unsigned bits = (unsigned)_mm256_movemask_ps(chosen);
    const uint64_t bytes = _pdep_u64(bits, 0x0101010101010101) * 0xff;
    const __m256i lanes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)_pext_u64(0x0706050403020100, bytes)));
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32((__m256i)values, lanes));
    return __builtin_popcount(bits);
}

/* Of the 4 x 4 matrix in each 128 bits. */
FORMULA Records transposed(Floats r0, Floats r1, Floats r2, Floats r3)
{
    const __m256 low01 = _mm256_unpacklo_ps(r0, r1), low23 = _mm256_unpacklo_ps(r2, r3);
    const __m256 high01 = _mm256_unpackhi_ps(r0, r1), high23 = _mm256_unpackhi_ps(r2, r3);
    return (Records){{_mm256_shuffle_ps(low01, low23, 0x44), _mm256_shuffle_ps(low01, low23, 0xee),
                      _mm256_shuffle_ps(high01, high23, 0x44), _mm256_shuffle_ps(high01, high23, 0xee)}};
}

FORMULA Records load_records(const void *items, size_t item_bytes, const int32_t *index)
{
    Floats r[4];
    UNROLL
    for (int k = 0; k < 4; k++)
        r[k] = _mm256_set_m128(load_record(items, item_bytes, index[k + 4]), load_record(items, item_bytes, index[k]));
    return transposed(r[0], r[1], r[2], r[3]);
}

FORMULA void add_to_records(void *records, const int32_t *index, Vectors values)
{
    __m128 *to = records;
    const Records r = transposed(values.x, values.y, values.z, values.z);
    UNROLL
    for (int k = 0; k < 4; k++) {
        to[index[k]] += _mm256_castps256_ps128(r.field[k]);
        to[index[k + 4]] += _mm256_extractf128_ps(r.field[k], 1);
    }
}
