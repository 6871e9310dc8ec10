/* A mass that differs between states A and B. */
#pragma once
#include "base/vector.h"

typedef struct {
    int32_t id;
    float change_u;
} ChangingMass;

/* Each of a step's two half steps adds this to dH/dlambda. As in GROMACS, it is the slope at constant velocity. */
FORMULA float half_kinetic_slope(float change_u, Vec3 v)
{
    return 0.25f * change_u * vec_dot(v, v);
}
