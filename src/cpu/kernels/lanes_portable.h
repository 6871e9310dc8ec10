/* The operations of lanes.h in plain C, four lanes wide. */
#pragma once
#include <stdint.h>

#define LANES 4
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));

#include "cpu/kernels/lanes.h"

FORMULA Mask is_less(Floats a, Floats b)
{
    return a < b;
}

FORMULA Mask is_greater_int(Ints a, Ints b)
{
    return a > b;
}

FORMULA Mask lacks_bits(Ints a, int32_t bits)
{
    return (a & bits) == 0;
}

FORMULA Mask both(Mask a, Mask b)
{
    return a & b;
}

FORMULA Floats zero_unless(Mask mask, Floats a)
{
    return (Floats)(mask & (Ints)a);
}

FORMULA Floats least(Floats a, Floats b)
{
    return (Floats)(((a < b) & (Ints)a) | (~(a < b) & (Ints)b));
}

FORMULA Floats greatest(Floats a, Floats b)
{
    return (Floats)(((a > b) & (Ints)a) | (~(a > b) & (Ints)b));
}

FORMULA float sum_of_lanes(Floats a)
{
    return (a[0] + a[2]) + (a[1] + a[3]);
}

FORMULA Floats inverse_roots(Floats a)
{
    return 1.0f / (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

FORMULA Floats look_up(const float *row, int n_columns, Ints index)
{
    (void)n_columns;
    return (Floats){row[index[0]], row[index[1]], row[index[2]], row[index[3]]};
}

FORMULA int store_chosen(int32_t *to, Ints values, Mask chosen)
{
    int n = 0;
    for (int lane = 0; lane < LANES; lane++) {
        to[n] = values[lane];
        n -= chosen[lane];
    }
    return n;
}

FORMULA Records load_records(const void *items, size_t item_bytes, const int32_t *index)
{
    Ints r[LANES];
    Records fields;
    for (int lane = 0; lane < LANES; lane++)
        r[lane] = (Ints)load_record(items, item_bytes, index[lane]);
    for (int k = 0; k < 4; k++)
        fields.field[k] = (Floats)(Ints){r[0][k], r[1][k], r[2][k], r[3][k]};
    return fields;
}

FORMULA void add_to_records(void *records, const int32_t *index, Vectors values)
{
    for (int lane = 0; lane < LANES; lane++)
        ((Floats *)records)[index[lane]] += (Floats){values.x[lane], values.y[lane], values.z[lane], 0.0f};
}
