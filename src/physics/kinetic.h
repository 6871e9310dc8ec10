/* The kinetic members of Sums, for a few atoms. Back ends add these up in double. */
#pragma once
#include "base/vector.h"

typedef struct {
    float before, after;    /* kJ/mol, at the two half steps */
    float tensor[N_TENSOR]; /* the mean of both */
    Vec3 momentum;          /* after */
} Kinetic;

FORMULA void kinetic_add(Kinetic *sum, float mass_u, Vec3 before, Vec3 after)
{
    sum->before += 0.5f * mass_u * vec_dot(before, before);
    sum->after += 0.5f * mass_u * vec_dot(after, after);
    tensor_add_outer(sum->tensor, 0.25f * mass_u, before, before);
    tensor_add_outer(sum->tensor, 0.25f * mass_u, after, after);
    sum->momentum = vec_add_scaled(sum->momentum, mass_u, after);
}
