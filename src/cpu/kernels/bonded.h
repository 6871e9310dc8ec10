/* The loop over bonded terms. */
#pragma once
#include "cpu/kernels.h"
#include "physics/bonded.h"

FORMULA void add_terms_of_kind(const Scene *scene, TermKind kind, const LocalTerms *terms, Range range,
                               ImageForce *force, Sums *sums)
{
    const int arity = term_arity(kind);
    const Position *position = scene->atoms->position;
    for (int32_t t = range.begin; t < range.end; t++) {
        const int32_t *slots = terms->slots + (size_t)t * arity;
        Vec3 r[MAX_TERM_ATOMS] = {0}, f[MAX_TERM_ATOMS];
        for (int k = 1; k < arity; k++)
            r[k] = separation(&scene->lattice, position[slots[k]], position[slots[0]]);
        const TermEnergy energy = evaluate_term(kind, scene->setup->bonded.pool, terms->row[t], r, f);
        float virial[N_TENSOR] = {0};
        for (int k = 0; k < arity; k++) {
            force[slots[k]].x += f[k].x;
            force[slots[k]].y += f[k].y;
            force[slots[k]].z += f[k].z;
            tensor_add_outer(virial, -0.5f, r[k], f[k]);
        }
        if (!sums)
            continue;
        sums->energy[kind] += energy.energy;
        if (kind == TERM_PAIR)
            sums->energy[ENERGY_COULOMB_14] += energy.coulomb;
        for (int c = 0; c < N_TENSOR; c++)
            sums->virial[c] += virial[c];
    }
}

static void add_term_forces(const Scene *scene, TermKind kind, const LocalTerms *terms, Range range, ImageForce *force,
                            Sums *sums)
{
    _Static_assert(N_TERM_KINDS <= 16, "UNROLL must make each kind a constant");
    UNROLL
    for (int constant = 0; constant < N_TERM_KINDS; constant++)
        if ((TermKind)constant == kind)
            add_terms_of_kind(scene, (TermKind)constant, terms, range, force, sums);
}
