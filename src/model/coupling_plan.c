#include "model/coupling_plan.h"

#include "base/memory.h"
#include "model/freedom.h"

#include <string.h>

_Static_assert((int)MAX_RAMP_POINTS >= (int)MAX_ANNEALING_POINTS, "a ramp holds any schedule");

static AtomRole role_of_atom(const Setup *setup, int32_t i)
{
    const System *system = setup->system;
    const int none = setup->coupling.n_drift_groups;
    AtomRole role = {.thermostat = system->thermostat[i], .frozen = system->frozen ? system->frozen[i] : 0};
    if (setup->params->nstcomm > 0 && system->drift_group)
        role.drift_group = (uint8_t)MIN(system->drift_group[i], none);
    if (role.frozen == FROZEN_WHOLLY)
        role.drift_group = (uint8_t)none;
    return role;
}

/* The first roles are the thermostats, free and in drift group 0, so that most runs need no table. */
static Status assign_roles(Setup *setup, Error *err)
{
    Coupling *coupling = &setup->coupling;
    int16_t index[MAX_THERMOSTATS][MAX_DRIFT_GROUPS + 1][FROZEN_WHOLLY + 1];
    memset(index, -1, sizeof index);
    int n_roles = 0;
    for (; n_roles < coupling->n_thermostats; n_roles++) {
        coupling->roles[n_roles].thermostat = (uint8_t)n_roles;
        index[n_roles][0][0] = (int16_t)n_roles;
    }
    setup->role = NEW(uint8_t, setup->system->n_atoms);
    for (int32_t i = 0; i < setup->system->n_atoms; i++) {
        const AtomRole role = role_of_atom(setup, i);
        int16_t *known = &index[role.thermostat][role.drift_group][role.frozen];
        if (*known < 0 && n_roles == MAX_ROLES) {
            error_cause(err, NO_ORIGIN, "tc-grps, comm-grps and freezegrps split the atoms into more than %d sets",
                        MAX_ROLES);
            error_cure(err, "use fewer groups");
            return BAD_INPUT;
        }
        if (*known < 0) {
            coupling->roles[n_roles] = role;
            *known = (int16_t)n_roles++;
        }
        setup->role[i] = (uint8_t)*known;
        coupling->freezes |= role.frozen != 0;
    }
    coupling->has_roles = n_roles > coupling->n_thermostats || coupling->n_drift_groups > 1;
    return OK;
}

/* As in GROMACS, an atom that is frozen in part still weighs on its drift group along every axis. */
DriftMasses weigh_drift_groups(const Setup *setup, int state)
{
    const System *system = setup->system;
    const Coupling *coupling = &setup->coupling;
    double role_mass_u[MAX_ROLES] = {0};
    for (int32_t i = 0; i < system->n_atoms; i++)
        role_mass_u[setup->role[i]] += system->mass_u[i];
    for (size_t p = 0; p < system->n_perturbed; p++) {
        const PerturbedAtom *atom = &system->perturbed[p];
        role_mass_u[setup->role[atom->atom]] += atom->mass_u[state] - atom->mass_u[STATE_A];
    }
    DriftMasses masses = {0};
    for (int r = 0; r < MAX_ROLES; r++) {
        const AtomRole role = coupling->roles[r];
        if (role.drift_group == coupling->n_drift_groups)
            continue;
        for (int d = 0; d < 3; d++)
            masses.share_u[role.thermostat][role.drift_group][d] += (role.frozen >> d & 1 ? 2.0 : 1.0) * role_mass_u[r];
        masses.total_u[role.drift_group] += role_mass_u[r];
    }
    return masses;
}

static void plan_drift(Setup *setup)
{
    Coupling *coupling = &setup->coupling;
    const DriftMasses masses = weigh_drift_groups(setup, STATE_A);
    for (int d = 0; d < coupling->n_drift_groups; d++) {
        coupling->drift_inverse_mass[d] = masses.total_u[d] > 0.0 ? 1.0 / masses.total_u[d] : 0.0;
        for (int g = 0; g < coupling->n_thermostats; g++)
            coupling->baths[g].drift_mass_u[d] = vec_of(1.0, masses.share_u[g][d]);
    }
}

static Ramp ramp_of(const Annealing *annealing)
{
    Ramp ramp = {.n_points = annealing->n_points};
    for (int k = 0; k < ramp.n_points; k++) {
        ramp.time_ps[k] = annealing->time_ps[k];
        ramp.kt[k] = BOLTZMANN_KJ_MOL_K * annealing->temperature_k[k];
    }
    if (annealing->kind == ANNEAL_PERIODIC)
        ramp.period_ps = ramp.time_ps[ramp.n_points - 1];
    return ramp;
}

static void plan_baths(const Params *params, Coupling *coupling)
{
    const bool can_be_instant = !coupling->is_stochastic && params->thermostat == THERMOSTAT_V_RESCALE;
    for (int g = 0; g < params->n_thermostats; g++) {
        const Thermostat *given = &params->thermostats[g];
        Bath *bath = &coupling->baths[g];
        if (given->tau_ps > 0.0)
            bath->rate = coupling->thermostat_interval_ps / given->tau_ps;
        else if (given->tau_ps == 0.0 && can_be_instant)
            bath->rate = INFINITY;
        bath->memory = exp(-bath->rate);
        bath->kt = BOLTZMANN_KJ_MOL_K * fmax(given->reference_k, 0.0);
        bath->anneals = given->annealing.kind != ANNEAL_NO && given->annealing.n_points > 0;
        if (bath->anneals) {
            coupling->ramps[g] = ramp_of(&given->annealing);
            bath->kt = bath_kt(coupling, g, 0);
        }
    }
}

static Barostat barostat_of(const Params *params)
{
    const PressureShape shape = params->pressure_shape;
    Barostat barostat = {.n_lengths = shape == PRESSURE_ISOTROPIC     ? 1
                                      : shape == PRESSURE_ANISOTROPIC ? 3
                                                                      : 2,
                         .holds_tension = shape == PRESSURE_SURFACE_TENSION,
                         .has_inertia = params->barostat == BAROSTAT_PARRINELLO_RAHMAN,
                         .interval_ps = (double)params->nstpcouple * params->dt_ps,
                         .tau_ps = params->tau_p_ps,
                         .own_kt = params->has_ensemble_k ? BOLTZMANN_KJ_MOL_K * params->ensemble_k : -1.0};
    for (int c = 0; c < (shape == PRESSURE_ANISOTROPIC ? N_TENSOR : XY); c++) {
        barostat.reference_bar[c] = params->pressure_bar[c];
        barostat.strain_per_bar[c] = params->compressibilities_per_bar[c] * barostat.interval_ps / barostat.tau_ps;
    }
    return barostat;
}

Status coupling_plan(Setup *setup, Error *err)
{
    const Params *params = setup->params;
    const bool removes_drift = params->nstcomm > 0, is_stochastic = params->integrator == INTEGRATOR_SD;
    if (removes_drift && params->drift_groups.n > MAX_DRIFT_GROUPS) {
        error_cause(err, NO_ORIGIN, "comm-grps names %d groups; the limit is %d", params->drift_groups.n,
                    MAX_DRIFT_GROUPS);
        error_cure(err, "join some of them in the index file");
        return BAD_INPUT;
    }
    Coupling *coupling = &setup->coupling;
    *coupling =
        (Coupling){.n_thermostats = params->n_thermostats,
                   .n_drift_groups = removes_drift ? MAX(params->drift_groups.n, 1) : 1,
                   .is_stochastic = is_stochastic,
                   .removes_spin = removes_drift && params->drift_mode == DRIFT_ANGULAR,
                   .symmetric_nose_hoover = params->symmetric_nose_hoover,
                   .seed = params->coupling_seed,
                   .dt_ps = params->dt_ps,
                   .t0_ps = params->t0_ps,
                   .thermostat_interval_ps = (is_stochastic ? 1.0 : (double)params->nsttcouple) * params->dt_ps};
    if (params->drift_mode == DRIFT_LINEAR_ACCELERATION)
        coupling->drift_lag_ps = (float)(0.5 * (double)params->nstcomm * params->dt_ps);
    if (params->nstpcouple > 0)
        coupling->barostat = barostat_of(params);
    TRY(assign_roles(setup, err));
    plan_drift(setup);
    count_freedom(setup);
    plan_baths(params, coupling);
    return OK;
}
