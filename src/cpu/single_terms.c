/* Bonded terms one at a time. */
#include "cpu/single_terms.h"

void add_single_terms(const Scene *scene, TermKind kind, const LocalTerms *terms, Range range, ImageForce *force,
                      Sums *sums)
{
    const Bonded *bonded = &scene->setup->bonded;
    const int arity = term_arity(kind);
    const bool wide = terms_are_wide(bonded, kind, scene->box);
    for (int32_t t = range.begin; t < range.end; t++) {
        const int32_t *slots = terms->slots + (size_t)t * (size_t)arity;
        const float *row = bonded->pool + terms->row[t];
        Position position[MAX_TERM_ATOMS] = {{0}};
        Vec3 r[MAX_TERM_ATOMS], f[MAX_TERM_ATOMS];
        for (int k = 0; k < arity; k++)
            position[k] = scene->atoms->position[slots[k]];
        place_term(kind, wide, row, &scene->lattice, &scene->box, position, r);
        const TermEnergy energy = evaluate_term(kind, row, 0, r, f);
        for (int k = 0; k < arity; k++) {
            force[slots[k]].x += f[k].x;
            force[slots[k]].y += f[k].y;
            force[slots[k]].z += f[k].z;
        }
        if (sums)
            sum_term(sums, kind, row, energy, r, f);
    }
}
