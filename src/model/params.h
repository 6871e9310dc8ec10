/* The run parameters, with every default and every -1 resolved. */
#pragma once
#include "base/error.h"
#include "physics/observables.h"
#include "physics/pair.h"

typedef enum { COULOMB_CUT, COULOMB_REACTION_FIELD, COULOMB_PME } CoulombKind;
typedef enum { DISPERSION_NONE, DISPERSION_ENERGY, DISPERSION_ENERGY_PRESSURE } DispersionCorrection;
typedef enum { CONSTRAIN_NONE, CONSTRAIN_H_BONDS } ConstraintChoice;

typedef struct {
    char name[64];
    double tau_ps, reference_k; /* tau < 0: not coupled; tau = 0: at once */
} Thermostat;

typedef struct {
    double dt_ps, t0_ps; /* time = t0 + step dt */
    int64_t first_step;
    int64_t n_steps; /* -1: no end */
    bool continuation;
    ConstraintChoice constraints;
    bool generate_velocities;
    double generate_k;
    uint64_t velocity_seed, coupling_seed;

    /* Intervals in steps; 0 is never. nstenergy is a multiple of nstcalcenergy. */
    int64_t nstxout, nstvout, nstfout, nstxout_compressed, nstlog, nstenergy, nstcalcenergy;
    int64_t nstcomm, nsttcouple, nstpcouple; /* 0 without that kind of coupling */
    double compressed_precision;             /* per nm */

    int64_t nstlist;
    double rlist_nm;
    double buffer_tolerance;              /* kJ/mol/ps an atom; -1: rlist is a floor and nstlist a ceiling */
    double buffer_pressure_tolerance_bar; /* -1: none */

    CoulombKind coulomb;
    bool coulomb_shift;
    double rcoulomb_nm, epsilon_r, epsilon_rf; /* 0 is infinity */
    double ewald_rtol, fourier_spacing_nm;
    int fourier_size[3]; /* 0: from the spacing */
    int pme_order;

    LjForm lj_form;
    bool lj_shift;
    double rvdw_nm, rvdw_switch_nm;
    DispersionCorrection dispersion_correction;

    int n_thermostats; /* at least 1, also without temperature coupling */
    Thermostat thermostats[MAX_THERMOSTATS];
    double tau_p_ps, reference_bar, compressibility_per_bar;
} Params;

/* Of the pair forces. */
static inline double longest_cutoff_nm(const Params *params)
{
    return fmax(params->rcoulomb_nm, params->rvdw_nm);
}
