#include "model/dispersion.h"

#include "base/memory.h"

#include <stdlib.h>

enum { SIMPSON_INTERVALS = 2000 };

/* Over the pairs of atoms that are not excluded. */
static double mean_c6(const System *system)
{
    const size_t n_types = (size_t)system->n_lj_types;
    double *count = NEW(double, n_types), sum = 0.0;
    for (int32_t i = 0; i < system->n_atoms; i++) {
        const double *c6 = system->c6 + (size_t)system->lj_type[i] * n_types;
        count[system->lj_type[i]] += 1.0;
        sum -= c6[system->lj_type[i]];
        for (int64_t e = system->exclusion_start[i]; e < system->exclusion_start[i + 1]; e++)
            sum -= c6[system->lj_type[system->excluded[e]]];
    }
    for (size_t t = 0; t < n_types * n_types; t++)
        sum += count[t / n_types] * count[t % n_types] * system->c6[t];
    free(count);
    const double n_pairs = system->n_atoms * (system->n_atoms - 1.0) - (double)system->exclusion_start[system->n_atoms];
    return n_pairs > 0.0 ? sum / n_pairs : 0.0;
}

/* With D(r) = -r^-6 less the potential that is computed, the integrals over all space of D and of r D'/2. */
typedef struct {
    double energy, virial;
} Deficit;

/* In units of PairParams.cutoff_nm. The modifier changes the force from `start` to `end`. */
static Deficit deficit(const PairParams *pair, double start, double end)
{
    /* Up to `start`, D is the shift. From there on count all of -r^-6, and then take off what is computed. */
    const double start3 = start * start * start;
    Deficit sum = {4.0 * PI / 3 * (pair->shift6 * start3 - 1.0 / start3), 4.0 * PI / start3};
    const double h = (end - start) / SIMPSON_INTERVALS;
    for (int i = 0; i <= SIMPSON_INTERVALS; i++) {
        const double r = start + i * h, weight = i == 0 || i == SIMPSON_INTERVALS ? 1.0 : i % 2 ? 4.0 : 2.0;
        const double shell = 4.0 * PI * r * r * weight * h / 3;
        const PairTerm computed =
            lennard_jones(pair, pair->lj_form, (LennardJones){.c6 = 6.0f}, (float)(r * r), (float)(1.0 / r));
        sum.energy -= shell * computed.energy;
        sum.virial += shell * 0.5 * r * r * computed.force_over_r;
    }
    return sum;
}

Status dispersion_tail(const Setup *setup, DispersionTail *tail, Error *err)
{
    const Params *params = setup->params;
    if (params->dispersion_correction == DISPERSION_NONE)
        return OK;
    const double start_nm = params->lj_form == LJ_CUT ? params->rvdw_nm : params->rvdw_switch_nm;
    if (start_nm <= 0.0) {
        error_cause(err, NO_ORIGIN, "DispCorr is undefined for a switch that starts at rvdw-switch = 0");
        error_cure(err, "set rvdw-switch as the force field asks, or DispCorr = no");
        return BAD_INPUT;
    }
    const double rc = setup->pair.cutoff_nm, rc3 = rc * rc * rc, n = setup->system->n_atoms;
    const Deficit missing = deficit(&setup->pair, start_nm / rc, params->rvdw_nm / rc);
    const double strength = 0.5 * n * mean_c6(setup->system) / rc3;
    tail->constant = -strength * setup->pair.shift6 / rc3; /* an atom is not its own neighbour */
    tail->over_volume = strength * n * missing.energy;
    if (params->dispersion_correction == DISPERSION_ENERGY_PRESSURE)
        tail->virial_over_volume = strength * n * missing.virial / 3;
    return OK;
}
