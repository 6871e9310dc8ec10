#include "model/dispersion.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { SIMPSON_INTERVALS = 2000 };

/* One of the two powers of the Lennard-Jones potential: sign r^-power. */
typedef struct {
    int power;
    double sign, shift;
    LennardJones unit; /* gives just that */
    const double *coefficients;
} Power;

/* Over the pairs of atoms that are not excluded. */
static double mean_coefficient(const System *system, const int32_t *type, const double *coefficients)
{
    const size_t n_types = (size_t)system->n_lj_types;
    double *count = NEW(double, n_types), sum = 0.0;
    for (int32_t i = 0; i < system->n_atoms; i++) {
        const double *row = coefficients + (size_t)type[i] * n_types;
        count[type[i]] += 1.0;
        sum -= row[type[i]];
        for (int64_t e = system->exclusion_start[i]; e < system->exclusion_start[i + 1]; e++)
            sum -= row[type[system->excluded[e]]];
    }
    for (size_t t = 0; t < n_types * n_types; t++)
        sum += count[t / n_types] * count[t % n_types] * coefficients[t];
    free(count);
    const double n_pairs = system->n_atoms * (system->n_atoms - 1.0) - (double)system->exclusion_start[system->n_atoms];
    return n_pairs > 0.0 ? sum / n_pairs : 0.0;
}

/* With D(r) the power less the potential that is computed, the integrals over all space of D and of r D'/2. */
typedef struct {
    double energy, virial;
} Deficit;

/* In units of PairParams.cutoff_nm. The modifier changes the force from `start` to `end`. */
static Deficit deficit(const PairParams *pair, const Power *p, double start, double end)
{
    /* Up to `start`, D is the shift. From there on count all of the power, and then take off what is computed. */
    const double beyond = p->sign * 4.0 * PI * pow(start, 3 - p->power) / (p->power - 3);
    Deficit sum = {beyond - p->sign * p->shift * 4.0 * PI / 3 * pow(start, 3), -0.5 * p->power * beyond};
    const double h = (end - start) / SIMPSON_INTERVALS;
    for (int i = 0; i <= SIMPSON_INTERVALS; i++) {
        const double r = start + i * h, weight = i == 0 || i == SIMPSON_INTERVALS ? 1.0 : i % 2 ? 4.0 : 2.0;
        const double shell = 4.0 * PI * r * r * weight * h / 3;
        const PairTerm computed = lennard_jones(pair, pair->lj_form, p->unit, (float)(r * r), (float)(1.0 / r));
        sum.energy -= shell * computed.energy;
        sum.virial += shell * 0.5 * r * r * computed.force_over_r;
    }
    return sum;
}

static int32_t *types_in_state(const System *system, int state)
{
    int32_t *type = NEW(int32_t, system->n_atoms);
    memcpy(type, system->lj_type, (size_t)system->n_atoms * sizeof *type);
    for (size_t p = 0; p < system->n_perturbed; p++)
        type[system->perturbed[p].atom] = system->perturbed[p].lj_type[state];
    return type;
}

Status dispersion_tail(const Setup *setup, int state, DispersionTail *tail, Error *err)
{
    const Params *params = setup->params;
    *tail = (DispersionTail){0};
    if (params->dispersion_correction == DISPERSION_NONE)
        return OK;
    const double start_nm = params->lj_form == LJ_CUT ? params->rvdw_nm : params->rvdw_switch_nm;
    if (start_nm <= 0.0) {
        error_cause(err, NO_ORIGIN, "DispCorr is undefined for a switch that starts at rvdw-switch = 0");
        error_cure(err, "set rvdw-switch as the force field asks, or DispCorr = no");
        return BAD_INPUT;
    }
    const System *system = setup->system;
    const PairParams *pair = &setup->pair;
    const Power powers[] = {{6, -1.0, pair->shift6, {.c6 = 6.0f}, system->c6},
                            {12, 1.0, pair->shift12, {.c12 = 12.0f}, system->c12}};
    const double rc = pair->cutoff_nm, rc3 = rc * rc * rc, n = system->n_atoms;
    int32_t *type = types_in_state(system, state);
    for (const Power *p = powers; p < powers + (params->corrects_repulsion ? 2 : 1); p++) {
        const Deficit missing = deficit(pair, p, start_nm / rc, params->rvdw_nm / rc);
        const double strength = 0.5 * n * mean_coefficient(system, type, p->coefficients) / pow(rc, p->power);
        tail->constant += strength * p->sign * p->shift; /* an atom is not its own neighbour */
        tail->over_volume += strength * n * rc3 * missing.energy;
        if (params->dispersion_correction == DISPERSION_ENERGY_PRESSURE)
            tail->virial_over_volume += strength * n * rc3 * missing.virial / 3;
    }
    free(type);
    return OK;
}
