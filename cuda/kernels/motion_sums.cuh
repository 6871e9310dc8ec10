/* What every kernel that moves atoms reports of them. */
#pragma once
#include "sums.cuh"
#include "update.h"

/* The whole warp adds N atoms a lane to the kinetic sums. An absent atom has no mass and finite velocities. */
template <int N>
DEVICE void add_kinetic_sums(const Stripes &sums, const Drive &drive, const AtomRole *role, const float *mass_u,
                             const Vec3 *before, const Vec3 *after)
{
    Kinetic kinetic = {};
    for (int thermostat = 0; thermostat < drive.n_thermostats; thermostat++) {
        kinetic.before = kinetic.after = 0.0f;
        UNROLL
        for (int k = 0; k < N; k++)
            if (mass_u[k] != 0.0f && role[k].thermostat == thermostat)
                kinetic_add(&kinetic, mass_u[k], before[k], after[k]);
        add_to_sums<1>(sums, FIELD(kinetic_before) + thermostat, &kinetic.before, 1.0);
        add_to_sums<1>(sums, FIELD(kinetic_after) + thermostat, &kinetic.after, 1.0);
    }
    add_to_sums<N_TENSOR>(sums, FIELD(kinetic), kinetic.tensor, 1.0);
    for (int group = 0; group < drive.n_drift_groups; group++) {
        Kinetic of_group = {};
        UNROLL
        for (int k = 0; k < N; k++)
            if (role[k].drift_group == group)
                kinetic_add(&of_group, mass_u[k], before[k], after[k]);
        const float momentum[3] = {of_group.momentum.x, of_group.momentum.y, of_group.momentum.z};
        add_to_sums<3>(sums, FIELD(momentum) + 3 * group, momentum, 1.0);
    }
}
