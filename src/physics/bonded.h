/* Energy and forces of the bonded terms. */
#pragma once
#include "physics/term.h"

typedef struct {
    float energy;  /* kJ/mol; of a 1-4 pair, the Lennard-Jones part */
    float coulomb; /* of a 1-4 pair */
} TermEnergy;

/* `kind` is a constant. `pool` is Bonded.pool and `row` the term's offset in it. r[k] is atom k's place relative to
 * atom 0, nm. Sets f[k], kJ/mol/nm; the term's virial is -1/2 sum r[k] f[k]^T. */
FORMULA TermEnergy evaluate_term(TermKind kind, const float *pool, int32_t row, const Vec3 *r, Vec3 *f);
