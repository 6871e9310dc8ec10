/* Vec3 by components, an item a lane. The compiler turns a loop over these lanes of a scalar formula into vector code.
 */
#pragma once
#include "cpu/kernels.h"

typedef struct {
    float x[LANES], y[LANES], z[LANES];
} Columns;

FORMULA Vec3 lane_of(const Columns *columns, int lane)
{
    return vec3(columns->x[lane], columns->y[lane], columns->z[lane]);
}

FORMULA void set_lane(Columns *columns, int lane, Vec3 v)
{
    columns->x[lane] = v.x;
    columns->y[lane] = v.y;
    columns->z[lane] = v.z;
}

FORMULA void set_columns(Columns *columns, Floats x, Floats y, Floats z)
{
    memcpy(columns->x, &x, sizeof x);
    memcpy(columns->y, &y, sizeof y);
    memcpy(columns->z, &z, sizeof z);
}

FORMULA Vectors vectors_of(const Columns *columns)
{
    return (Vectors){load_floats(columns->x), load_floats(columns->y), load_floats(columns->z)};
}

FORMULA void load_columns(Columns *columns, const Vec3 *items, const int32_t *index)
{
    const Records r = load_records(items, sizeof *items, index);
    set_columns(columns, r.field[0], r.field[1], r.field[2]);
}

/* position_difference, of Positions that load_records read. */
FORMULA void set_differences(Columns *columns, Records to, Records from)
{
    set_columns(columns, __builtin_convertvector((Ints)((Words)to.field[0] - (Words)from.field[0]), Floats),
                __builtin_convertvector((Ints)((Words)to.field[1] - (Words)from.field[1]), Floats),
                __builtin_convertvector((Ints)((Words)to.field[2] - (Words)from.field[2]), Floats));
}
