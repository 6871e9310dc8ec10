/* The operations of lanes.h in AVX-512. */
#pragma once
#include <immintrin.h>

#define LANES 16
typedef __mmask16 Mask;

#include "cpu/kernels/lanes.h"

FORMULA Mask is_less(Floats a, Floats b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

FORMULA Mask is_greater_int(Ints a, Ints b)
{
    return _mm512_cmpgt_epi32_mask((__m512i)a, (__m512i)b);
}

FORMULA Mask lacks_bits(Ints a, int32_t bits)
{
    return _mm512_testn_epi32_mask((__m512i)a, _mm512_set1_epi32(bits));
}

FORMULA Mask both(Mask a, Mask b)
{
    return a & b;
}

FORMULA Floats zero_unless(Mask mask, Floats a)
{
    return _mm512_maskz_mov_ps(mask, a);
}

FORMULA Floats least(Floats a, Floats b)
{
    return _mm512_min_ps(a, b);
}

FORMULA Floats greatest(Floats a, Floats b)
{
    return _mm512_max_ps(a, b);
}

FORMULA float sum_of_lanes(Floats a)
{
    return _mm512_reduce_add_ps(a);
}

FORMULA Floats inverse_roots(Floats a)
{
    return refined_inverse_roots(a, _mm512_rsqrt14_ps(a));
}

FORMULA Floats look_up(const float *row, int n_columns, Ints index)
{
    const __m512i at = (__m512i)index;
    const Floats low = _mm512_permutex2var_ps(load_floats(row), at, load_floats(row + LANES));
    if (n_columns <= 2 * LANES)
        return low;
    if (n_columns > 4 * LANES)
        return _mm512_i32gather_ps(at, row, sizeof *row);
    const float *rest = row + (size_t)2 * LANES;
    const Floats high = _mm512_permutex2var_ps(load_floats(rest), at, load_floats(rest + LANES));
    return _mm512_mask_mov_ps(high, lacks_bits(index, 2 * LANES), low);
}

FORMULA int store_chosen(int32_t *to, Ints values, Mask chosen)
{
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32(chosen, (__m512i)values));
    return __builtin_popcount(chosen);
}

/* Of the 4 x 4 matrix in each 128 bits. */
FORMULA Records transposed(Floats r0, Floats r1, Floats r2, Floats r3)
{
    const __m512 low01 = _mm512_unpacklo_ps(r0, r1), low23 = _mm512_unpacklo_ps(r2, r3);
    const __m512 high01 = _mm512_unpackhi_ps(r0, r1), high23 = _mm512_unpackhi_ps(r2, r3);
    return (Records){{_mm512_shuffle_ps(low01, low23, 0x44), _mm512_shuffle_ps(low01, low23, 0xee),
                      _mm512_shuffle_ps(high01, high23, 0x44), _mm512_shuffle_ps(high01, high23, 0xee)}};
}

FORMULA Records load_records(const void *items, size_t item_bytes, const int32_t *index)
{
    Floats r[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        r[k] = _mm512_insertf32x4(_mm512_castps128_ps512(load_record(items, item_bytes, index[k])),
                                  load_record(items, item_bytes, index[k + 4]), 1);
        r[k] = _mm512_insertf32x4(r[k], load_record(items, item_bytes, index[k + 8]), 2);
        r[k] = _mm512_insertf32x4(r[k], load_record(items, item_bytes, index[k + 12]), 3);
    }
    return transposed(r[0], r[1], r[2], r[3]);
}

FORMULA void add_to_records(void *records, const int32_t *index, Vectors values)
{
    __m128 *to = records;
    const Records r = transposed(values.x, values.y, values.z, values.z);
    UNROLL
    for (int k = 0; k < 4; k++) {
        to[index[k]] += _mm512_castps512_ps128(r.field[k]);
        to[index[k + 4]] += _mm512_extractf32x4_ps(r.field[k], 1);
        to[index[k + 8]] += _mm512_extractf32x4_ps(r.field[k], 2);
        to[index[k + 12]] += _mm512_extractf32x4_ps(r.field[k], 3);
    }
}
