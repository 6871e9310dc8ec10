#include "tests/coupling/fluids.h"
#include "tests/physics/warming.h"

Model *argon(double edge_nm, double epsilon_kj_mol)
{
    enum { SIDE = 5 };
    Model *model = model_create(cubic_box(edge_nm));
    const int32_t type = model_add_type(model, 0.34, epsilon_kj_mol);
    const double spacing_nm = edge_nm / SIDE;
    for (int i = 0; i < N_ARGON_ATOMS; i++) {
        const int x = i % SIDE, y = i / SIDE % SIDE, z = i / SIDE / SIDE;
        model_add_atom(model, (Atom){.x_nm = {(x + 0.5) * spacing_nm, (y + 0.5) * spacing_nm, (z + 0.5) * spacing_nm},
                                     .mass_u = ARGON_U,
                                     .type = type});
    }
    Params *params = &model->input.params;
    params->dt_ps = 0.005;
    params->rcoulomb_nm = params->rvdw_nm = 0.6;
    params->buffer_tolerance = 1e-4;
    params->generate_velocities = true;
    return model;
}

static void add_methyl(Model *model, int32_t type, double x_nm, double y_nm)
{
    const double arm_nm = 0.109;
    const int32_t carbon = model_add_atom(model, (Atom){.x_nm = {x_nm, y_nm, 0.3}, .type = type, .thermostat = 1});
    for (int k = 0; k < METHYL_ATOMS - 1; k++) {
        Atom hydrogen = {.x_nm = {x_nm, y_nm, 0.3}, .mass_u = 3.0, .thermostat = 1, .joins_molecule = true};
        hydrogen.x_nm[k] += arm_nm;
        const int32_t i = model_add_atom(model, hydrogen);
        model_add_constraint(model, carbon, i, arm_nm);
        for (int32_t j = carbon + 1; j < i; j++)
            model_add_term(model, TERM_ANGLE, (int32_t[]){i, carbon, j}, (TermValues){{90.0, 300.0}});
    }
}

Model *methyls_in_water(double edge_nm)
{
    Model *model = model_create(cubic_box(edge_nm));
    const int32_t type = model_add_type(model, 0.35, 0.5);
    for (int m = 0; m < N_METHYLS; m++)
        add_methyl(model, type, m % 2 ? 0.9 : 0.3, m < 2 ? 0.3 : 0.9);
    model_fill_with_water(model, FOUR_SITE_WATER, 0.3);
    Params *params = &model->input.params;
    params->coulomb = COULOMB_REACTION_FIELD;
    params->rcoulomb_nm = params->rvdw_nm = 0.6;
    params->lj_form = LJ_FORCE_SWITCH;
    params->rvdw_switch_nm = 0.5;
    params->buffer_tolerance = 1e-4;
    params->generate_velocities = true;
    params->continuation = false;
    params->n_thermostats = 2;
    params->thermostats[1] = params->thermostats[0];
    return model;
}

void warm(const Rig *rig, Model *model, int n_steps)
{
    Input *input = &model->input;
    const Params saved = input->params;
    set_thermostat(model, THERMOSTAT_V_RESCALE, 2, 0.01);
    input->params.nstcomm = 10;
    Rig on_cpu = *rig;
    on_cpu.backend = &cpu_backend;
    run_and_keep(&on_cpu, model, n_steps);
    input->params = saved;
    input->params.generate_velocities = false;
    input->params.continuation = true;
}

void set_thermostat(Model *model, ThermostatKind kind, int interval, double tau_ps)
{
    Params *params = &model->input.params;
    params->thermostat = kind;
    params->nsttcouple = interval;
    for (int g = 0; g < params->n_thermostats; g++)
        params->thermostats[g].tau_ps = tau_ps;
}

void set_barostat(Model *model, BarostatKind kind, PressureShape shape, int interval, double bar, double per_bar)
{
    Params *params = &model->input.params;
    params->barostat = kind;
    params->pressure_shape = shape;
    params->nstpcouple = interval;
    for (int c = 0; c < N_TENSOR; c++) {
        params->pressure_bar[c] = c <= ZZ ? bar : 0.0;
        params->compressibilities_per_bar[c] = c <= ZZ || shape == PRESSURE_ANISOTROPIC ? per_bar : 0.0;
    }
}
