/* Vectors of LANES numbers, and what an instruction set must offer for them beyond C's operators.
 *
 * Each lanes_*.h sets LANES and Mask, includes this file, and defines the functions. It comes before any other header,
 * since it also makes physics/pair.h work on vectors. */
#pragma once
#include "base/vector.h"

#include <string.h>

/* With its checks in every inlined copy, the sanitizer's build of the kernels would take six times as long. */
#ifdef __SANITIZE_ADDRESS__
#undef FORMULA
#define FORMULA static inline __attribute__((unused))
#endif

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));

typedef struct {
    Floats x, y, z;
} Vectors;

/* Records of four 32-bit fields, one record a lane. */
typedef struct {
    Floats field[4];
} Records;

FORMULA Mask is_less(Floats a, Floats b);
FORMULA Mask is_greater_int(Ints a, Ints b);
FORMULA Mask lacks_bits(Ints a, int32_t bits);
FORMULA Mask both(Mask a, Mask b);
FORMULA Floats zero_unless(Mask mask, Floats a); /* also where `a` is not finite */
FORMULA Floats least(Floats a, Floats b);
FORMULA Floats greatest(Floats a, Floats b);
FORMULA float sum_of_lanes(Floats a);
FORMULA Floats inverse_roots(Floats a); /* as accurate as inverse_sqrt */

/* row[index], for a row of n_columns that can be read as four whole vectors. */
FORMULA Floats look_up(const float *row, int n_columns, Ints index);
/* Stores the chosen lanes one after the other and counts them. It may write a whole vector. */
FORMULA int store_chosen(int32_t *to, Ints values, Mask chosen);
/* The 16 bytes from each of these items on, which may reach into the next. */
FORMULA Records load_records(const void *items, size_t item_bytes, const int32_t *index);
/* To the first three fields of aligned 16-byte records. An index may stand several times. */
FORMULA void add_to_records(void *records, const int32_t *index, Vectors values);

FORMULA Floats in_all_lanes(float x)
{
    return x - (Floats){0};
}

FORMULA Floats saturate(Floats x)
{
    return least(greatest(x, in_all_lanes(0.0f)), in_all_lanes(1.0f));
}

FORMULA Floats load_floats(const float *from)
{
    Floats v;
    memcpy(&v, from, sizeof v);
    return v;
}

FORMULA Ints load_ints(const void *from)
{
    Ints v;
    memcpy(&v, from, sizeof v);
    return v;
}

typedef float Record __attribute__((vector_size(16)));

FORMULA Record load_record(const void *items, size_t item_bytes, int32_t index)
{
    Record record;
    memcpy(&record, (const char *)items + item_bytes * (uint32_t)index, sizeof record);
    return record;
}

FORMULA Ints lane_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_ints(numbers);
}

/* One Newton step doubles the bits of an estimate of 1 / sqrt(a). */
FORMULA Floats refined_inverse_roots(Floats a, Floats estimate)
{
    return (a * estimate * estimate - 3.0f) * (-0.5f * estimate);
}

#define PAIR_LANES
typedef Floats PairReal;
typedef struct {
    Floats c6, c12;
} PairLennardJones;
