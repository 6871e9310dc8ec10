/* The loop over update groups. */
#pragma once
#include "cpu/kernels.h"

static void add_motion(Sums *sums, float mass, int thermostat, Vec3 before, Vec3 after)
{
    Kinetic kinetic = {0};
    kinetic_add(&kinetic, mass, before, after);
    for (int c = 0; c < N_TENSOR; c++)
        sums->kinetic[c] += kinetic.tensor[c];
    sums->momentum[0] += kinetic.momentum.x;
    sums->momentum[1] += kinetic.momentum.y;
    sums->momentum[2] += kinetic.momentum.z;
    sums->kinetic_before[thermostat] += kinetic.before;
    sums->kinetic_after[thermostat] += kinetic.after;
}

static int32_t update(const Scene *scene, Range groups, Sums *sums)
{
    const Atoms *atoms = scene->atoms;
    const float dt_ps = (float)scene->setup->params->dt_ps;
    for (int32_t g = groups.begin; g < groups.end; g++) {
        const GroupType *type = &scene->setup->groups.types[atoms->group_type[g]];
        const int32_t first = atoms->group_start[g];
        Vec3 r[MAX_GROUP_ATOMS] = {0}, f[MAX_GROUP_ATOMS] = {0}, v[MAX_GROUP_ATOMS] = {0}, moved[MAX_GROUP_ATOMS] = {0};
        float virial[N_TENSOR] = {0};
        for (int k = 0; k < type->n_atoms; k++) {
            r[k] = separation(&scene->lattice, atoms->position[first + k], atoms->position[first]);
            f[k] = atoms->force[first + k];
            v[k] = atoms->velocity[first + k];
        }
        spread_site_force(type, f);
        if (!leapfrog(type, dt_ps, r, f, v, moved, virial))
            return first;
        for (int k = 0; k < type->n_atoms; k++) {
            if (sums)
                add_motion(sums, type->mass[k], atoms->thermostat[first + k], atoms->velocity[first + k], v[k]);
            atoms->position[first + k] = position_moved(&scene->lattice, atoms->position[first + k], moved[k]);
            atoms->velocity[first + k] = v[k];
            atoms->force[first + k] = f[k];
        }
        for (int c = 0; sums && c < N_TENSOR; c++)
            sums->virial[c] += virial[c];
    }
    return ABSENT;
}
