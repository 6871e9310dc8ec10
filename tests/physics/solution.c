#include "tests/physics/solution.h"

#include "tests/physics/samples.h"
#include "tests/physics/warming.h"

#include <string.h>

static void add_solutes(Model *model)
{
    System *system = &model->input.system;
    const int32_t centre_type = model_add_type(model, 0.35, 0.5), arm_type = model_add_type(model, 0.2, 0.1);
    for (size_t s = 0; s < n_group_samples; s++) {
        const int n_arms = group_samples[s].n_arms;
        if (n_arms == 0)
            continue;
        const int32_t first =
            add_group_sample(model, &group_samples[s], (double[]){0.593 * (double)(s % 3), s < 3 ? 0.0 : 0.89, 0.0});
        system->lj_type[first] = centre_type;
        system->charge_e[first] = -0.1 * n_arms;
        for (int32_t i = first + 1; i <= first + n_arms; i++) {
            system->lj_type[i] = arm_type;
            system->charge_e[i] = 0.1;
            for (int32_t j = first + 1; j < i; j++)
                model_add_term(model, TERM_ANGLE, (int32_t[]){i, first, j}, (TermValues){{109.5, 300.0}});
        }
    }
}

Model *warm_solution(const Rig *rig)
{
    Model *model = model_create(cubic_box(1.78));
    Input *input = &model->input;
    add_solutes(model);
    model_fill_with_water(model, FOUR_SITE_WATER, 0.296);
    memset(input->system.thermostat, 1, (size_t)input->system.molecule_start[input->system.n_molecules / 4]);

    Params *params = &input->params;
    params->coulomb = COULOMB_PME;
    params->rcoulomb_nm = params->rvdw_nm = 0.75;
    params->lj_form = LJ_FORCE_SWITCH;
    params->rvdw_switch_nm = 0.6;
    params->buffer_tolerance = 1e-5;
    params->dispersion_correction = DISPERSION_ENERGY_PRESSURE;
    params->n_thermostats = 2;
    params->thermostats[0] = params->thermostats[1] = (Thermostat){.tau_ps = 0.02, .reference_k = 300.0};
    params->nsttcouple = params->nstcomm = 2;
    params->generate_velocities = true;

    run_and_keep(rig, model, 2000);
    params->generate_velocities = false;
    params->nsttcouple = params->nstcomm = 0;
    params->dt_ps = 0.002;
    return model;
}
