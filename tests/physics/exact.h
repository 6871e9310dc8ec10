/* Vectors in double, for references that share nothing with the formulas. */
#pragma once
#include "physics/units.h"
#include "tests/support/model.h"

typedef struct {
    double x[3];
} Exact;

static inline Exact exact(Vec3 v)
{
    return (Exact){{v.x, v.y, v.z}};
}

static inline Vec3 rounded(Exact e)
{
    return vec3((float)e.x[0], (float)e.x[1], (float)e.x[2]);
}

/* a + s b */
static inline Exact plus(Exact a, double s, Exact b)
{
    return (Exact){{a.x[0] + s * b.x[0], a.x[1] + s * b.x[1], a.x[2] + s * b.x[2]}};
}

static inline Exact minus(Exact a, Exact b)
{
    return plus(a, -1.0, b);
}

static inline Exact times(double s, Exact a)
{
    return plus((Exact){{0}}, s, a);
}

static inline double dot(Exact a, Exact b)
{
    return a.x[0] * b.x[0] + a.x[1] * b.x[1] + a.x[2] * b.x[2];
}

static inline double length(Exact a)
{
    return sqrt(dot(a, a));
}

static inline Exact unit(Exact a)
{
    return times(1.0 / length(a), a);
}

static inline Exact cross(Exact a, Exact b)
{
    return (Exact){
        {a.x[1] * b.x[2] - a.x[2] * b.x[1], a.x[2] * b.x[0] - a.x[0] * b.x[2], a.x[0] * b.x[1] - a.x[1] * b.x[0]}};
}

static inline double radians(double degrees)
{
    return degrees * PI / 180.0;
}

/* Each component is normal, of unit variance. */
static inline Exact gaussian(Model *model)
{
    Exact e;
    for (int d = 0; d < 3; d++) {
        const double radius = sqrt(-2.0 * log(1.0 - model_random(model)));
        e.x[d] = radius * cos(2.0 * PI * model_random(model));
    }
    return e;
}

/* The atom after a, b and c, from its bond to c, its angle at c and the dihedral a-b-c-d, in degrees. */
static inline Exact next_in_chain(Exact a, Exact b, Exact c, double bond_nm, double angle, double dihedral)
{
    const Exact axis = unit(minus(c, b)), normal = unit(cross(minus(b, a), axis)), cis = cross(normal, axis);
    const Exact across = plus(times(cos(radians(dihedral)), cis), sin(radians(dihedral)), normal);
    return plus(plus(c, -bond_nm * cos(radians(angle)), axis), bond_nm * sin(radians(angle)), across);
}

/* In the order XX to YZ. */
static const int tensor_row[N_TENSOR] = {0, 1, 2, 0, 0, 1}, tensor_column[N_TENSOR] = {0, 1, 2, 1, 2, 2};
