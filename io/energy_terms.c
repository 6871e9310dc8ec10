/* The quantities of the energy file and the log. Scripts choose them by number too, so the order matters. */
#include "io/energy_terms.h"
#include "base/memory.h"
#include "model/end_state.h"
#include "model/step.h"
#include "physics/barostat.h"
#include "physics/units.h"

#include <stdio.h>
#include <stdlib.h>

#define ENERGY_UNIT "kJ/mol"

enum { CONNECTIONS = -1 }; /* bonds without a force, which still have a term */

static const struct {
    int energy;
    const char *name;
} potential_terms[] = {
    {TERM_BOND, "Bond"},
    {TERM_GROMOS_BOND, "G96Bond"},
    {TERM_MORSE, "Morse"},
    {TERM_CUBIC_BOND, "Cubic Bonds"},
    {CONNECTIONS, "Connect Bonds"},
    {TERM_HARMONIC, "Harmonic Pot."},
    {TERM_FENE, "FENE Bonds"},
    {TERM_BOND_RESTRAINT, "Restraint Pot."},
    {TERM_ANGLE, "Angle"},
    {TERM_GROMOS_ANGLE, "G96Angle"},
    {TERM_RESTRICTED_ANGLE, "Restr. Angles"},
    {TERM_LINEAR_ANGLE, "Lin. Angle"},
    {TERM_BOND_BOND, "Bond-Cross"},
    {TERM_BOND_ANGLE, "BA-Cross"},
    {TERM_UREY_BRADLEY, "U-B"},
    {TERM_QUARTIC_ANGLE, "Quartic Angles"},
    {TERM_PROPER, "Proper Dih."},
    {TERM_RYCKAERT_BELLEMANS, "Ryckaert-Bell."},
    {TERM_RESTRICTED_DIHEDRAL, "Restr. Dih."},
    {TERM_BENDING_TORSION, "CBT Dih."},
    {TERM_FOURIER, "Fourier Dih."},
    {TERM_IMPROPER, "Improper Dih."},
    {TERM_PERIODIC_IMPROPER, "Per. Imp. Dih."},
    {TERM_CMAP, "CMAP Dih."},
    {TERM_PAIR, "LJ-14"},
    {ENERGY_COULOMB_14, "Coulomb-14"},
    {ENERGY_LJ, "LJ (SR)"},
    {ENERGY_DISPERSION_CORRECTION, "Disper. corr."},
    {ENERGY_COULOMB, "Coulomb (SR)"},
    {ENERGY_RECIPROCAL, "Coul. recip."},
    {TERM_POSITION_RESTRAINT, "Position Rest."},
    {TERM_FLAT_BOTTOMED, "Flat-b. P-R."},
    {TERM_ANGLE_RESTRAINT, "Angle Rest."},
    {TERM_Z_ANGLE_RESTRAINT, "Angle Rest. Z"},
    {TERM_DIHEDRAL_RESTRAINT, "Dih. Rest."},
    {ENERGY_PULL, "COM Pull En."},
};

_Static_assert(COUNT(potential_terms) == N_ENERGIES, "CONNECTIONS has a name, and TERM_PLAIN_PAIR has none");

/* One walk over the terms yields either their labels or their values, so the two cannot fall out of step. */
typedef struct {
    const EnergyTerms *terms;
    int64_t step;
    const Observables *seen;
    double *values; /* or NULL, for the labels */
    EnergyLabel *labels;
    size_t capacity;
    int n, n_main;
} Walk;

/* The name is its parts, joined. */
static void put_named(Walk *walk, const char *const parts[4], const char *unit, double value)
{
    if (walk->values) {
        walk->values[walk->n++] = value;
        return;
    }
    RESERVE(walk->labels, walk->capacity, walk->n + 1);
    EnergyLabel *label = &walk->labels[walk->n++];
    snprintf(label->name, sizeof label->name, "%s%s%s%s", parts[0], parts[1], parts[2], parts[3]);
    label->unit = unit;
}

static void put_of(Walk *walk, const char *prefix, const char *name, const char *unit, double value)
{
    put_named(walk, (const char *[]){prefix, name, "", ""}, unit, value);
}

static void put(Walk *walk, const char *name, const char *unit, double value)
{
    put_of(walk, "", name, unit, value);
}

/* The skew is added above the diagonal. */
static void put_tensor(Walk *walk, const char *prefix, const char *unit, const double tensor[N_TENSOR],
                       const double skew[N_TENSOR])
{
    static const char *const names[9] = {"XX", "XY", "XZ", "YX", "YY", "YZ", "ZX", "ZY", "ZZ"};
    static const int component[9] = {XX, XY, XZ, XY, YY, YZ, XZ, YZ, ZZ};
    for (int i = 0; i < 9; i++)
        put_of(walk, prefix, names[i], unit, tensor[component[i]] + (i % 3 > i / 3 ? skew[component[i]] : 0.0));
}

static void put_triangle(Walk *walk, const char *prefix, const char *unit, const double tensor[N_TENSOR],
                         bool with_tilts)
{
    static const char *const names[] = {"XX", "YY", "ZZ", "YX", "ZX", "ZY"};
    static const int component[] = {XX, YY, ZZ, XY, XZ, YZ};
    for (int i = 0; i < (with_tilts ? 6 : 3); i++)
        put_of(walk, prefix, names[i], unit, tensor[component[i]]);
}

static bool has_shear(const double tensor[N_TENSOR])
{
    return tensor[XY] != 0.0 || tensor[XZ] != 0.0 || tensor[YZ] != 0.0;
}

static bool has_pull_potential(const Pull *pull)
{
    for (int c = 0; pull && c < pull->n_coordinates; c++)
        if (pull->coordinates[c].kind != PULL_CONSTRAINT)
            return true;
    return false;
}

static bool has_energy(const EnergyTerms *terms, int energy)
{
    switch (energy) {
    case CONNECTIONS:
        return terms->system->has_connections;
    case ENERGY_COULOMB_14:
        return terms->system->terms[TERM_PAIR].n > 0;
    case ENERGY_DISPERSION_CORRECTION:
        return terms->params->dispersion_correction != DISPERSION_NONE;
    case ENERGY_PULL:
        return has_pull_potential(terms->system->pull);
    case ENERGY_RECIPROCAL:
        return terms->params->coulomb == COULOMB_PME;
    default:
        return energy >= N_TERM_KINDS || terms->system->terms[energy].n > 0;
    }
}

static double energy_of(const Observables *seen, int energy)
{
    if (energy == CONNECTIONS)
        return 0.0;
    return seen->energy[energy] + (energy == ENERGY_LJ ? seen->energy[TERM_PLAIN_PAIR] : 0.0);
}

static void walk_potential(Walk *walk)
{
    for (size_t t = 0; t < COUNT(potential_terms); t++)
        if (has_energy(walk->terms, potential_terms[t].energy))
            put(walk, potential_terms[t].name, ENERGY_UNIT, energy_of(walk->seen, potential_terms[t].energy));
    put(walk, "Potential", ENERGY_UNIT, walk->seen->potential);
}

static bool has_box_velocity(const Params *params)
{
    return params->nstpcouple > 0 && params->barostat == BAROSTAT_PARRINELLO_RAHMAN;
}

static void walk_totals(Walk *walk)
{
    const Params *params = walk->terms->params;
    const Observables *seen = walk->seen;
    if (!minimises(params)) {
        put(walk, "Kinetic En.", ENERGY_UNIT, seen->kinetic);
        put(walk, "Total Energy", ENERGY_UNIT, seen->potential + seen->kinetic);
        if (walk->terms->conserves && (params->nsttcouple > 0 || params->nstpcouple > 0))
            put(walk, "Conserved En.", ENERGY_UNIT, seen->conserved);
        put(walk, "Temperature", "K", seen->temperature_k);
    }
    if (params->dispersion_correction != DISPERSION_NONE)
        put(walk, "Pres. DC", "bar", seen->dispersion_pressure_bar);
    put(walk, "Pressure", "bar", (seen->pressure_bar[XX] + seen->pressure_bar[YY] + seen->pressure_bar[ZZ]) / 3.0);
}

double folded_slope(const Alchemy *alchemy, const LambdaEnergies *found, LambdaKind kind)
{
    double slope = found->slope[kind];
    for (int other = LAMBDA_FEP + 1; kind == LAMBDA_FEP && other < N_LAMBDAS; other++)
        slope += alchemy->is_separate[other] ? 0.0 : found->slope[other];
    return slope;
}

static void walk_slopes(Walk *walk, const LambdaEnergies *found)
{
    static const char *const names[] = {
        [LAMBDA_FEP] = "dVremain/dl", [LAMBDA_MASS] = "dEkin/dl",      [LAMBDA_COULOMB] = "dVcoul/dl",
        [LAMBDA_VDW] = "dVvdw/dl",    [LAMBDA_BONDED] = "dVbonded/dl", [LAMBDA_RESTRAINT] = "dVrestraint/dl"};
    const Alchemy *alchemy = &walk->terms->params->alchemy;
    for (LambdaKind kind = 0; kind < COUNT(names); kind++)
        if (alchemy->is_separate[kind])
            put(walk, names[kind], ENERGY_UNIT, folded_slope(alchemy, found, kind));
}

double pressure_volume_work(const Params *params, Box box)
{
    const double *reference = params->pressure_bar;
    return (reference[XX] + reference[YY] + reference[ZZ]) / 3.0 * box_volume(box_reduced(box)) / BAR_PER_KJ_MOL_NM3;
}

static void walk_box(Walk *walk)
{
    const Params *params = walk->terms->params;
    const Box box = box_reduced(walk->seen->box);
    const double volume = box_volume(box);
    if (has_shear(params->compressibilities_per_bar)) {
        const double sides[N_TENSOR] = {
            [XX] = box.ax, [YY] = box.by, [ZZ] = box.cz, [XY] = box.bx, [XZ] = box.cx, [YZ] = box.cy};
        put_triangle(walk, "Box-", "nm", sides, true);
    } else {
        put(walk, "Box-X", "nm", box.ax);
        put(walk, "Box-Y", "nm", box.by);
        put(walk, "Box-Z", "nm", box.cz);
    }
    put(walk, "Volume", "nm^3", volume);
    const double mass_u =
        walk->terms->mass_u + lambda_at(&params->alchemy.path, LAMBDA_MASS, walk->step) * walk->terms->mass_change_u;
    put(walk, "Density", "kg/m^3", KG_M3_PER_U_NM3 * mass_u / volume);
    if (walk->terms->rerun || has_shear(params->pressure_bar))
        return;
    const double pv = pressure_volume_work(params, walk->seen->box);
    put(walk, "pV", ENERGY_UNIT, pv);
    put(walk, "Enthalpy", ENERGY_UNIT, walk->seen->potential + walk->seen->kinetic + pv);
}

static void walk_pressure(Walk *walk)
{
    const Params *params = walk->terms->params;
    const double *pressure = walk->seen->pressure_bar;
    put_tensor(walk, "Vir-", ENERGY_UNIT, walk->seen->virial, walk->seen->virial_skew);
    put_tensor(walk, "Pres-", "bar", pressure, walk->seen->pressure_skew_bar);
    put(walk, "#Surf*SurfTen", "bar nm", (pressure[ZZ] - 0.5 * (pressure[XX] + pressure[YY])) * walk->seen->box.cz);
    if (has_box_velocity(params))
        put_triangle(walk, "Box-Vel-", "nm/ps", walk->seen->box_velocity, has_shear(params->compressibilities_per_bar));
}

static void walk_group_pairs(Walk *walk, const GroupEnergies *pair)
{
    static const char *const kinds[] = {"Coul-SR:", "LJ-SR:", "Coul-14:", "LJ-14:"};
    const GroupNames *groups = &walk->terms->params->energy_groups;
    const int n_kinds = has_energy(walk->terms, TERM_PAIR) ? 4 : 2;
    for (int i = 0; i < groups->n; i++)
        for (int j = i; j < groups->n; j++, pair++) {
            const double values[] = {pair->coulomb, pair->lj, pair->coulomb_14, pair->lj_14};
            for (int k = 0; k < n_kinds; k++)
                put_named(walk, (const char *[]){kinds[k], groups->names[i], "-", groups->names[j]}, ENERGY_UNIT,
                          values[k]);
        }
}

static void walk_thermostats(Walk *walk)
{
    const Params *params = walk->terms->params;
    for (int g = 0; g < params->n_thermostats; g++)
        put_of(walk, "T-", params->thermostats[g].name, "K", walk->seen->group_temperature_k[g]);
    for (int g = 0; g < params->n_thermostats && params->nsttcouple > 0; g++) {
        const char *group = params->thermostats[g].name;
        if (params->thermostat != THERMOSTAT_NOSE_HOOVER) {
            const bool scales = is_multiple(walk->step - 1, params->nsttcouple); /* the velocities of this step */
            put_of(walk, "Lamb-", group, "", scales ? walk->seen->thermostat_scale[g] : 1.0);
        } else if (params->print_nose_hoover) {
            put_of(walk, "Xi-", group, "1/ps", walk->seen->nose_hoover[g].xi);
            put_of(walk, "vXi-", group, "1/ps", walk->seen->nose_hoover[g].rate);
        }
    }
}

/* A rerun knows no velocities, and so no pressure. */
static void walk_terms(Walk *walk, const Snapshot *snapshot)
{
    const EnergyTerms *terms = walk->terms;
    walk->step = snapshot->step;
    walk->seen = &snapshot->observables;
    walk_potential(walk);
    if (!terms->rerun)
        walk_totals(walk);
    if (terms->params->alchemy.on && !minimises(terms->params))
        walk_slopes(walk, &snapshot->alchemy);
    if (!terms->rerun && terms->system->n_constraints > 0)
        put(walk, "Constr. rmsd", "", sqrt(walk->seen->length_errors / (double)terms->system->n_constraints));
    walk->n_main = walk->n;
    if (terms->params->nstpcouple > 0)
        walk_box(walk);
    if (!terms->rerun)
        walk_pressure(walk);
    if (count_group_pairs(terms->params) > 0)
        walk_group_pairs(walk, snapshot->group_energies);
    if (!terms->rerun)
        walk_thermostats(walk);
}

int count_group_pairs(const Params *params)
{
    const int n = params->energy_groups.n;
    return n > 1 ? n * (n + 1) / 2 : 0;
}

void energy_terms_init(EnergyTerms *terms, const System *system, const Params *params, bool rerun)
{
    *terms = (EnergyTerms){.system = system, .params = params, .rerun = rerun};
    terms->conserves =
        !rerun && params->integrator == INTEGRATOR_MD && !(has_box_velocity(params) && has_shear(params->pressure_bar));
    for (int32_t i = 0; i < system->n_atoms; i++)
        terms->mass_u += system->mass_u[i];
    for (size_t p = 0; p < system->n_perturbed; p++)
        terms->mass_change_u += system->perturbed[p].mass_u[STATE_B] - system->perturbed[p].mass_u[STATE_A];
    GroupEnergies *zeros = NEW(GroupEnergies, count_group_pairs(params));
    Walk walk = {.terms = terms};
    walk_terms(&walk, &(Snapshot){.observables.box = {.ax = 1.0, .by = 1.0, .cz = 1.0}, .group_energies = zeros});
    free(zeros);
    terms->labels = walk.labels;
    terms->n = walk.n;
    terms->n_main = walk.n_main;
}

void energy_terms_destroy(EnergyTerms *terms)
{
    free(terms->labels);
}

void energy_terms_evaluate(const EnergyTerms *terms, const Snapshot *snapshot, double *values)
{
    walk_terms(&(Walk){.terms = terms, .values = values}, snapshot);
}
