/* The pair energies between the mdp's energy groups, which back ends sum in a pass of their own. */
#pragma once
#include "model/backend.h"

typedef struct {
    int n_groups;
    int n_sums;                        /* laid out as in physics/group_pairs.h; 0 unless there are several groups */
    PairParams pair;                   /* with PME, its energy is split as the mdp asks, whatever the run does */
    double self_energy[MAX_GROUPS][2]; /* in states A and B */
} EnergyGroups;

static inline int energy_group_of(const System *system, int32_t atom)
{
    return system->energy_group ? system->energy_group[atom] : 0;
}

EnergyGroups energy_groups_plan(const Setup *setup);

/* From the sums over all ranks, kJ/mol. The snapshot has its step and observables already. With PME, it then splits the
 * Coulomb energy as the groups do. */
void energy_groups_report(const EnergyGroups *groups, const Setup *setup, const double *sums, Snapshot *snapshot);
