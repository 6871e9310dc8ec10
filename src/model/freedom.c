#include "model/freedom.h"

#include "base/memory.h"

#include <stdlib.h>

static int count_axes(int axes)
{
    return (axes & 1) + (axes >> 1 & 1) + (axes >> 2 & 1);
}

static void take(int8_t *halves, int n)
{
    *halves = (int8_t)MAX(*halves - n, 0);
}

/* A constraint takes half a degree from each of its atoms, or a whole one where the other has none left. */
static int8_t *count_halves(const Setup *setup)
{
    const System *system = setup->system;
    int8_t *halves = NEW(int8_t, system->n_atoms);
    for (int32_t i = 0; i < system->n_atoms; i++)
        if (system->mass_u[i] > 0.0)
            halves[i] = (int8_t)(2 * count_axes(~setup->coupling.roles[setup->role[i]].frozen));
    for (size_t c = 0; c < system->n_constraints; c++) {
        const int32_t i = system->constraints[c].atoms[0], j = system->constraints[c].atoms[1];
        const int from_i = halves[j] > 0 ? 1 : 2, from_j = halves[i] > 0 ? 1 : 2;
        take(&halves[i], from_i);
        take(&halves[j], from_j);
    }
    for (size_t s = 0; s < system->n_settles; s++)
        for (int k = 0; k < WATER_SITE; k++)
            take(&halves[system->settles[s].oxygen + k], 2);
    return halves;
}

/* A pull constraint takes half a degree from where the first atom of each group is. An absolute reference hands its
 * half to the other group. */
static void take_pull_constraints(const Setup *setup, double *of_bath, double *of_group)
{
    const Pull *pull = setup->system->pull;
    for (int c = 0; pull && c < pull->n_coordinates; c++) {
        const int *groups = pull->coordinates[c].groups;
        for (int k = 0; k < 2 && pull->coordinates[c].kind == PULL_CONSTRAINT; k++) {
            if (groups[k] == 0)
                continue;
            const AtomRole role = setup->coupling.roles[setup->role[pull->groups[groups[k]].atoms[0]]];
            const double taken = groups[1 - k] == 0 ? 1.0 : 0.5;
            of_bath[role.thermostat] = fmax(of_bath[role.thermostat] - taken, 0.0);
            of_group[role.drift_group] -= taken;
        }
    }
}

/* A drift group loses those of its centre of mass. A bath loses the same share, weighted by its atoms that move. */
void count_freedom(Setup *setup)
{
    Coupling *coupling = &setup->coupling;
    int8_t *halves = count_halves(setup);
    double of_bath[MAX_THERMOSTATS] = {0}, of_group[MAX_DRIFT_GROUPS + 1] = {0};
    double n_moving[MAX_THERMOSTATS] = {0}, n_shared[MAX_THERMOSTATS][MAX_DRIFT_GROUPS + 1] = {{0}};
    int free_axes[MAX_DRIFT_GROUPS + 1] = {0};
    for (int32_t i = 0; i < setup->system->n_atoms; i++) {
        const AtomRole role = coupling->roles[setup->role[i]];
        of_bath[role.thermostat] += 0.5 * halves[i];
        of_group[role.drift_group] += 0.5 * halves[i];
        free_axes[role.drift_group] |= setup->system->mass_u[i] > 0.0 ? ~role.frozen : 0;
        n_moving[role.thermostat] += role.frozen != FROZEN_WHOLLY;
        n_shared[role.thermostat][role.drift_group] += role.frozen != FROZEN_WHOLLY;
    }
    free(halves);
    take_pull_constraints(setup, of_bath, of_group);

    for (int d = 0; d <= coupling->n_drift_groups; d++) {
        const bool is_held = setup->params->nstcomm > 0 && d < coupling->n_drift_groups;
        const double lost = !is_held ? 0.0 : coupling->removes_spin ? 6.0 : count_axes(free_axes[d]);
        for (int g = 0; g < coupling->n_thermostats; g++)
            if (n_shared[g][d] > 0.0 && of_group[d] > lost)
                coupling->baths[g].freedom +=
                    of_bath[g] * (n_shared[g][d] / n_moving[g]) * (of_group[d] - lost) / of_group[d];
    }
    for (int g = 0; g < coupling->n_thermostats; g++)
        coupling->freedom += coupling->baths[g].freedom;
}
