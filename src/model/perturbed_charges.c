#include "model/perturbed_charges.h"

#include "base/memory.h"

#include <string.h>

double charge_scale(const Params *params)
{
    return sqrt(coulomb_factor(params)) / longest_cutoff_nm(params);
}

bool charges_change(const System *system)
{
    for (size_t p = 0; p < system->n_perturbed; p++)
        if (system->perturbed[p].charge_e[STATE_A] != system->perturbed[p].charge_e[STATE_B])
            return true;
    return false;
}

float *charges_in_state(const Setup *setup, int state)
{
    const System *system = setup->system;
    const double scale = charge_scale(setup->params);
    float *charge = NEW(float, system->n_atoms);
    memcpy(charge, setup->charge, (size_t)system->n_atoms * sizeof *charge);
    for (size_t p = 0; p < system->n_perturbed; p++)
        charge[system->perturbed[p].atom] = (float)(scale * system->perturbed[p].charge_e[state]);
    return charge;
}

PerturbedCharge *list_perturbed_charges(const Setup *setup, int32_t *n_listed)
{
    const System *system = setup->system;
    const double scale = charge_scale(setup->params);
    PerturbedCharge *list = NEW(PerturbedCharge, system->n_perturbed);
    *n_listed = 0;
    for (size_t p = 0; p < system->n_perturbed; p++) {
        const double *charge_e = system->perturbed[p].charge_e;
        if (charge_e[STATE_A] != 0.0 || charge_e[STATE_B] != 0.0)
            list[(*n_listed)++] = (PerturbedCharge){system->perturbed[p].atom, (float)(scale * charge_e[STATE_A]),
                                                    (float)(scale * (charge_e[STATE_B] - charge_e[STATE_A]))};
    }
    return list;
}

int count_changing_grids(const LambdaPath *path, bool measures)
{
    const float lambda = (float)lambda_at(path, LAMBDA_COULOMB, 0);
    return measures || path->per_step != 0.0 || weight_of_grid(GRID_OF_CHANGES, lambda) != 0.0f ? N_GRIDS : 1;
}
