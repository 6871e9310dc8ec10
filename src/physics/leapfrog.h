/* One leap-frog step of an update group.
 *
 * Constraints act on displacements, and their impulse is added to the velocity. No velocity is a difference of
 * positions, which would cost digits and make the energy drift. */
#pragma once
#include "physics/settle.h"
#include "physics/star.h"

#define LONGEST_MOVE_NM 1.0f

/* Arrays have MAX_GROUP_ATOMS entries, of which those from n_atoms on are zero. */

/* Moves the force on a virtual site to its parents. */
FORMULA void spread_site_force(const GroupType *type, Vec3 *f)
{
    if (!has_site(type))
        return;
    const Vec3 to_first = vec_scale(type->water.site_a, f[WATER_SITE]);
    const Vec3 to_second = vec_scale(type->water.site_b, f[WATER_SITE]);
    f[0] = vec_add(f[0], vec_sub(f[WATER_SITE], vec_add(to_first, to_second)));
    f[1] = vec_add(f[1], to_first);
    f[2] = vec_add(f[2], to_second);
    f[WATER_SITE] = vec3(0.0f, 0.0f, 0.0f);
}

/* The vector by which the constraint force on atom k > 0 enters the virial. As in LINCS, an arm counts with the length
 * that it should have, which matters on a first step from rounded coordinates. */
FORMULA Vec3 constraint_lever(const GroupType *type, const Vec3 *r, int k)
{
    if (type->shape != GROUP_STAR || k >= type->n_atoms)
        return r[k];
    const float arm_nm2 = type->arm_nm2[k - 1];
    return vec_scale(arm_nm2 * inverse_sqrt(arm_nm2 * vec_dot(r[k], r[k])), r[k]);
}

/* r: places relative to atom 0 at time t. f: forces, already spread. v: from t - dt/2 to t + dt/2. Sets moved to each
 * atom's displacement, a virtual site's too, and adds the constraints' virial to `virial`. False if a constraint cannot
 * be met or the motion is not finite or absurdly large. */
FORMULA bool leapfrog(const GroupType *type, float dt_ps, const Vec3 *r, const Vec3 *f, Vec3 *v, Vec3 *moved,
                      float virial[N_TENSOR])
{
    Vec3 kick[MAX_GROUP_ATOMS];
    UNROLL
    for (int k = 0; k < MAX_GROUP_ATOMS; k++) {
        v[k] = vec_add_scaled(v[k], dt_ps * type->inverse_mass[k], f[k]);
        moved[k] = vec_scale(dt_ps, v[k]);
        kick[k] = vec3(0.0f, 0.0f, 0.0f);
    }

    bool met = true;
    if (type->shape == GROUP_WATER)
        constrain_water(&type->water, r, moved, kick);
    else if (type->n_atoms == MAX_GROUP_ATOMS) /* rare, so the others do not pay for a fourth arm */
        met = constrain_star(MAX_ARMS, type, r, moved, kick);
    else if (type->n_atoms > 1)
        met = constrain_star(MAX_ARMS - 1, type, r, moved, kick);

    const float inv_dt = reciprocal(dt_ps);
    UNROLL
    for (int k = 0; k < MAX_GROUP_ATOMS; k++) {
        v[k] = vec_add_scaled(v[k], type->inverse_mass[k] * inv_dt, kick[k]);
        moved[k] = vec_scale(dt_ps, v[k]);
        if (k > 0)
            tensor_add_outer(virial, -0.5f * inv_dt * inv_dt, constraint_lever(type, r, k), kick[k]);
    }
    if (has_site(type)) {
        v[WATER_SITE] = at_site(type, v);
        /* Built anew from its parents, so that the rounding of positions cannot add up. */
        moved[WATER_SITE] = vec_add(at_site(type, moved), vec_sub(at_site(type, r), r[WATER_SITE]));
    }

    float moved_nm2 = 0.0f;
    UNROLL
    for (int k = 0; k < MAX_GROUP_ATOMS; k++)
        moved_nm2 += vec_dot(moved[k], moved[k]);
    return met && moved_nm2 < LONGEST_MOVE_NM * LONGEST_MOVE_NM;
}
