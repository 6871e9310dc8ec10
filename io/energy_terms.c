/* The quantities of the energy file and the log. */
#include "io/energy_terms.h"
#include "physics/units.h"

#include <assert.h>
#include <stdio.h>

#define ENERGY_UNIT "kJ/mol"

static const char *const energy_names[N_ENERGIES] = {
    [TERM_BOND] = "Bond",
    [TERM_ANGLE] = "Angle",
    [TERM_UREY_BRADLEY] = "U-B",
    [TERM_PROPER] = "Proper Dih.",
    [TERM_RYCKAERT_BELLEMANS] = "Ryckaert-Bell.",
    [TERM_IMPROPER] = "Improper Dih.",
    [TERM_PERIODIC_IMPROPER] = "Per. Imp. Dih.",
    [TERM_CMAP] = "CMAP Dih.",
    [TERM_PAIR] = "LJ-14",
    [ENERGY_COULOMB_14] = "Coulomb-14",
    [ENERGY_LJ] = "LJ (SR)",
    [ENERGY_DISPERSION_CORRECTION] = "Disper. corr.",
    [ENERGY_COULOMB] = "Coulomb (SR)",
    [ENERGY_RECIPROCAL] = "Coul. recip.",
};

/* One walk over the terms yields either their labels or their values, so the two cannot fall out of step. */
typedef struct {
    EnergyTerms *labels;
    double *values;
    int n, n_main;
} Walk;

static void put_named(Walk *walk, const char *prefix, const char *name, const char *unit, double value)
{
    assert(walk->n < MAX_ENERGY_TERMS);
    if (walk->labels) {
        snprintf(walk->labels->labels[walk->n].name, sizeof walk->labels->labels[0].name, "%s%s", prefix, name);
        walk->labels->labels[walk->n].unit = unit;
    } else {
        walk->values[walk->n] = value;
    }
    walk->n++;
}

static void put(Walk *walk, const char *name, const char *unit, double value)
{
    put_named(walk, "", name, unit, value);
}

static void put_tensor(Walk *walk, const char *prefix, const char *unit, const double tensor[N_TENSOR])
{
    static const char *const names[9] = {"XX", "XY", "XZ", "YX", "YY", "YZ", "ZX", "ZY", "ZZ"};
    static const int component[9] = {XX, XY, XZ, XY, YY, YZ, XZ, YZ, ZZ};
    for (int i = 0; i < 9; i++)
        put_named(walk, prefix, names[i], unit, tensor[component[i]]);
}

static bool has_energy(const EnergyTerms *terms, int energy)
{
    switch (energy) {
    case ENERGY_COULOMB_14:
        return terms->system->terms[TERM_PAIR].n > 0;
    case ENERGY_DISPERSION_CORRECTION:
        return terms->params->dispersion_correction != DISPERSION_NONE;
    case ENERGY_RECIPROCAL:
        return terms->params->coulomb == COULOMB_PME;
    default:
        return energy >= N_TERM_KINDS || terms->system->terms[energy].n > 0;
    }
}

static void walk_terms(const EnergyTerms *terms, const Observables *seen, Walk *walk)
{
    const Params *params = terms->params;
    const double total = seen->potential + seen->kinetic, *pressure = seen->pressure_bar;
    for (int e = 0; e < N_ENERGIES; e++)
        if (has_energy(terms, e))
            put(walk, energy_names[e], ENERGY_UNIT, seen->energy[e]);
    put(walk, "Potential", ENERGY_UNIT, seen->potential);
    put(walk, "Kinetic En.", ENERGY_UNIT, seen->kinetic);
    put(walk, "Total Energy", ENERGY_UNIT, total);
    if (params->nsttcouple > 0 || params->nstpcouple > 0)
        put(walk, "Conserved En.", ENERGY_UNIT, seen->conserved);
    put(walk, "Temperature", "K", seen->temperature_k);
    if (params->dispersion_correction != DISPERSION_NONE)
        put(walk, "Pres. DC", "bar", seen->dispersion_pressure_bar);
    put(walk, "Pressure", "bar", (pressure[XX] + pressure[YY] + pressure[ZZ]) / 3.0);
    walk->n_main = walk->n;

    if (params->nstpcouple > 0) {
        const double volume = box_volume(seen->box), pv = params->reference_bar * volume / BAR_PER_KJ_MOL_NM3;
        put(walk, "Box-X", "nm", seen->box.ax);
        put(walk, "Box-Y", "nm", seen->box.by);
        put(walk, "Box-Z", "nm", seen->box.cz);
        put(walk, "Volume", "nm^3", volume);
        put(walk, "Density", "kg/m^3", KG_M3_PER_U_NM3 * terms->mass_u / volume);
        put(walk, "pV", ENERGY_UNIT, pv);
        put(walk, "Enthalpy", ENERGY_UNIT, total + pv);
    }
    put_tensor(walk, "Vir-", ENERGY_UNIT, seen->virial);
    put_tensor(walk, "Pres-", "bar", pressure);
    put(walk, "#Surf*SurfTen", "bar nm", (pressure[ZZ] - 0.5 * (pressure[XX] + pressure[YY])) * seen->box.cz);
    for (int g = 0; g < params->n_thermostats; g++)
        put_named(walk, "T-", params->thermostats[g].name, "K", seen->group_temperature_k[g]);
}

void energy_terms_init(EnergyTerms *terms, const System *system, const Params *params)
{
    *terms = (EnergyTerms){.system = system, .params = params};
    for (int32_t i = 0; i < system->n_atoms; i++)
        terms->mass_u += system->mass_u[i];
    Walk walk = {.labels = terms};
    walk_terms(terms, &(Observables){.box = {.ax = 1.0, .by = 1.0, .cz = 1.0}}, &walk);
    terms->n = walk.n;
    terms->n_main = walk.n_main;
}

void energy_terms_evaluate(const EnergyTerms *terms, const Observables *seen, double values[MAX_ENERGY_TERMS])
{
    walk_terms(terms, seen, &(Walk){.values = values});
}

/* Welford's update, which loses no digits to a large mean. */
void energy_statistics_add(EnergyStatistics *statistics, int n_terms, const double *values)
{
    statistics->n_samples++;
    for (int i = 0; i < n_terms; i++) {
        const double deviation = values[i] - statistics->mean[i];
        statistics->mean[i] += deviation / (double)statistics->n_samples;
        statistics->squared_deviations[i] += deviation * (values[i] - statistics->mean[i]);
    }
}
