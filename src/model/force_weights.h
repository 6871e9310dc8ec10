/* Multiple time stepping: how many times each force counts in one evaluation. */
#pragma once
#include "model/params.h"

/* A force of weight 0 is not computed. */
typedef struct {
    float fast, slow;
} ForceWeights;

#define PLAIN_WEIGHTS ((ForceWeights){1.0f, 1.0f})

/* The slow forces act as an impulse, on every mts_factor-th step (Tuckerman, Berne and Martyna, J. Chem. Phys. 97,
 * 1990). */
static inline ForceWeights weights_of_step(const Params *p, int64_t step)
{
    return p->mts_factor == 0 ? PLAIN_WEIGHTS
                              : (ForceWeights){1.0f, step % p->mts_factor ? 0.0f : (float)p->mts_factor};
}

/* A step whose forces, energies or virial are looked at takes the plain forces first, and then adds these. */
static inline ForceWeights rest_of_weights(ForceWeights weights)
{
    return (ForceWeights){0.0f, weights.slow - 1.0f};
}

/* `force` is a SLOW_ flag, or 0 for one that is never slow. */
static inline float weight_of(const Params *p, ForceWeights weights, int force)
{
    return p->slow_forces & force ? weights.slow : weights.fast;
}

/* As in GROMACS, restraints and cross terms are never slow. */
static inline int force_of_term(TermKind kind)
{
    switch (kind) {
    case TERM_PAIR:
    case TERM_PLAIN_PAIR:
        return SLOW_PAIRS_14;
    case TERM_ANGLE:
    case TERM_UREY_BRADLEY:
    case TERM_GROMOS_ANGLE:
    case TERM_QUARTIC_ANGLE:
    case TERM_LINEAR_ANGLE:
    case TERM_RESTRICTED_ANGLE:
        return SLOW_ANGLES;
    case TERM_PROPER:
    case TERM_RYCKAERT_BELLEMANS:
    case TERM_FOURIER:
    case TERM_IMPROPER:
    case TERM_PERIODIC_IMPROPER:
    case TERM_RESTRICTED_DIHEDRAL:
    case TERM_BENDING_TORSION:
    case TERM_CMAP:
        return SLOW_DIHEDRALS;
    default:
        return 0;
    }
}
