/* One leap-frog step of an update group (Hockney, Goel and Eastwood, J. Comput. Phys. 14, 148).
 *
 * Constraints act on displacements, and their impulse is added to the velocity. No velocity is a difference of
 * positions, which would cost digits and make the energy drift. */
#pragma once
#include "physics/drive.h"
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

/* Sets kick[k] to mass times what the constraints add to the displacement moved[k]. False if they cannot be met. */
FORMULA bool constrain_group(const GroupType *type, const Vec3 *r, const Vec3 *moved, Vec3 *kick)
{
    UNROLL
    for (int k = 0; k < MAX_GROUP_ATOMS; k++)
        kick[k] = vec3(0.0f, 0.0f, 0.0f);
    if (type->shape == GROUP_WATER)
        constrain_water(&type->water, r, moved, kick);
    else if (type->n_atoms == MAX_GROUP_ATOMS) /* rare, so the others do not pay for a fourth arm */
        return constrain_star(MAX_ARMS, type, r, moved, kick);
    else if (type->n_atoms > 1)
        return constrain_star(MAX_ARMS - 1, type, r, moved, kick);
    return true;
}

/* Changes the type so that its constraints do not move wholly frozen atoms, nor strain between two of them. A water can
 * be held by its oxygen or as a whole; its frozen hydrogens count as atoms that are frozen in part. */
FORMULA void anchor_frozen_atoms(const AtomRole *role, const Vec3 *r, GroupType *type, Vec3 *v)
{
    const bool centre = role[0].frozen == FROZEN_WHOLLY;
    if (centre)
        type->inverse_mass[0] = 0.0f;
    if (type->shape != GROUP_WATER) {
        UNROLL
        for (int k = 1; k < MAX_GROUP_ATOMS; k++) {
            if (k >= type->n_atoms || role[k].frozen != FROZEN_WHOLLY)
                continue;
            if (centre)
                type->arm_nm2[k - 1] = vec_dot(r[k], r[k]);
            else
                type->inverse_mass[k] = 0.0f;
        }
    } else if ((role[0].frozen & role[1].frozen & role[2].frozen) == FROZEN_WHOLLY) {
        type->shape = GROUP_STAR;
        type->n_atoms = 1;
        v[WATER_SITE] = vec3(0.0f, 0.0f, 0.0f);
    } else if (centre) {
        type->water.axis_mass = 2.0f * type->mass[1];
    }
}

/* The second half of a step of stochastic dynamics. */
FORMULA bool add_noise(const Drive *drive, const GroupType *type, const AtomRole *role, const int32_t *id,
                       const Vec3 *r, Vec3 *v, Vec3 *moved)
{
    UNROLL
    for (int k = 0; k < MAX_GROUP_ATOMS; k++) {
        if (type->mass[k] == 0.0f)
            continue;
        const Vec3 impulse = stochastic_impulse(drive, role[k], id[k], type->inverse_mass[k], v[k]);
        v[k] = vec_add(v[k], impulse);
        moved[k] = vec_add_scaled(moved[k], 0.5f * drive->dt_ps, impulse);
    }
    Vec3 kick[MAX_GROUP_ATOMS];
    const bool met = constrain_group(type, r, moved, kick);
    const float per_half_step = 2.0f * reciprocal(drive->dt_ps);
    UNROLL
    for (int k = 0; k < MAX_GROUP_ATOMS; k++) {
        const Vec3 correction = where_free(drive, role[k], vec_scale(type->inverse_mass[k], kick[k]));
        v[k] = vec_add_scaled(v[k], per_half_step, correction);
        moved[k] = vec_add(moved[k], correction);
    }
    return met;
}

/* r: places relative to atom 0 at time t. f: forces, already spread. v: from t - dt/2 to t + dt/2. id: the user's
 * indices, for the noise. Frozen atoms are already anchored. Sets moved to each atom's displacement, a virtual site's
 * too, and adds the constraints' virial to `virial`. False if a constraint cannot be met or the motion is not finite or
 * absurdly large. */
FORMULA bool driven_leapfrog(const Drive *drive, const GroupType *type, const AtomRole *role, const int32_t *id,
                             const Vec3 *r, const Vec3 *f, Vec3 *v, Vec3 *moved, float virial[N_TENSOR])
{
    const float dt_ps = drive->dt_ps;
    UNROLL
    for (int k = 0; k < MAX_GROUP_ATOMS; k++) {
        v[k] = kicked(drive, role[k], type->inverse_mass[k], v[k], f[k]);
        moved[k] = vec_scale(dt_ps, v[k]);
    }

    Vec3 kick[MAX_GROUP_ATOMS];
    bool met = constrain_group(type, r, moved, kick);
    const float inv_dt = reciprocal(dt_ps);
    UNROLL
    for (int k = 0; k < MAX_GROUP_ATOMS; k++) {
        v[k] = where_free(drive, role[k], vec_add_scaled(v[k], type->inverse_mass[k] * inv_dt, kick[k]));
        moved[k] = vec_scale(dt_ps, v[k]);
        if (k > 0)
            tensor_add_outer(virial, -0.5f * inv_dt * inv_dt, constraint_lever(type, r, k), kick[k]);
    }
    if (drive->noise)
        met = add_noise(drive, type, role, id, r, v, moved) && met;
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

/* The same under forces and constraints alone. */
FORMULA bool leapfrog(const GroupType *type, float dt_ps, const Vec3 *r, const Vec3 *f, Vec3 *v, Vec3 *moved,
                      float virial[N_TENSOR])
{
    const Drive drive = plain_drive(dt_ps, 1);
    const AtomRole role[MAX_GROUP_ATOMS] = {{0, 0, 0}};
    return driven_leapfrog(&drive, type, role, NULL, r, f, v, moved, virial);
}
