#include "model/energy_groups.h"

#include "model/perturbed_charges.h"
#include "model/screening.h"
#include "physics/group_pairs.h"

#include <stdlib.h>

EnergyGroups energy_groups_plan(const Setup *setup)
{
    const Params *params = setup->params;
    const int n = params->energy_groups.n;
    if (n < 2)
        return (EnergyGroups){0};
    EnergyGroups groups = {.n_groups = n, .n_sums = n * (n + 1) / 2 * N_GROUP_SUMS, .pair = setup->pair};
    PairParams *pair = &groups.pair;
    if (setup->mesh.order > 0)
        screening_store_ewald_energy(ewald_beta(params->ewald_rtol), params->coulomb_shift, pair);
    const double of_unit_charge = 0.5 * pair->cutoff_nm * (pair->excluded_shift - screening_stored_energy(pair, 0.0));
    for (int state = STATE_A; state < N_END_STATES; state++) {
        float *charge = charges_in_state(setup, state);
        for (int32_t i = 0; i < setup->system->n_atoms; i++)
            groups.self_energy[energy_group_of(setup->system, i)][state] += of_unit_charge * charge[i] * charge[i];
        free(charge);
    }
    return groups;
}

void energy_groups_report(const EnergyGroups *groups, const Setup *setup, const double *sums, Snapshot *snapshot)
{
    const double lambda = lambda_at(&setup->params->alchemy.path, LAMBDA_COULOMB, snapshot->step);
    double coulomb = 0.0;
    for (int a = 0; a < groups->n_groups; a++) {
        const double self = between_states(groups->self_energy[a][STATE_A], groups->self_energy[a][STATE_B], lambda);
        for (int b = a; b < groups->n_groups; b++) {
            const int first = first_group_sum(groups->n_groups, a, b);
            const GroupEnergies pair = {.coulomb = sums[first + GROUP_COULOMB] + (a == b ? self : 0.0),
                                        .lj = sums[first + GROUP_LJ],
                                        .coulomb_14 = sums[first + GROUP_COULOMB_14],
                                        .lj_14 = sums[first + GROUP_LJ_14]};
            coulomb += pair.coulomb;
            if (snapshot->group_energies)
                snapshot->group_energies[first / N_GROUP_SUMS] = pair;
        }
    }
    double *energy = snapshot->observables.energy;
    if (setup->mesh.order > 0) {
        energy[ENERGY_RECIPROCAL] += energy[ENERGY_COULOMB] - coulomb;
        energy[ENERGY_COULOMB] = coulomb;
    }
}
