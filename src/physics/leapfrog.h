/* One leap-frog step of an update group: atoms that are constrained together, and so move together. */
#pragma once
#include "base/vector.h"

enum { MAX_GROUP_ATOMS = 5 };

typedef enum {
    GROUP_STAR, /* atom 0, with each other atom (if any) constrained to it */
    GROUP_WATER /* O, H, H, rigid; a fourth atom is a virtual site in their plane */
} GroupShape;

typedef struct {
    GroupShape shape;
    int n_atoms;
    float mass[MAX_GROUP_ATOMS]; /* u; 0 for a virtual site */
} GroupType;

/* In both functions, arrays have MAX_GROUP_ATOMS entries, of which those from n_atoms on are zero. */

/* Moves the force on a virtual site to its parents. */
FORMULA void spread_site_force(const GroupType *type, Vec3 *f);

/* r: places relative to atom 0 at time t. f: forces, already spread. v: from t - dt/2 to t + dt/2. Sets moved to each
 * atom's displacement, a virtual site's too, and adds the constraints' virial to `virial`. False if a constraint cannot
 * be met or the motion is not finite or absurdly large. */
FORMULA bool leapfrog(const GroupType *type, float dt_ps, const Vec3 *r, const Vec3 *f, Vec3 *v, Vec3 *moved,
                      float virial[N_TENSOR]);
