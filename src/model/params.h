/* The run parameters, with every default and every -1 resolved. */
#pragma once
#include "base/error.h"
#include "model/alchemy.h"
#include "physics/observables.h"
#include "physics/pair.h"
#include "physics/units.h"

typedef enum { COULOMB_CUT, COULOMB_REACTION_FIELD, COULOMB_PME } CoulombKind;
typedef enum { DISPERSION_NONE, DISPERSION_ENERGY, DISPERSION_ENERGY_PRESSURE } DispersionCorrection;
typedef enum {
    CONSTRAIN_NONE,
    CONSTRAIN_H_BONDS,
    CONSTRAIN_ALL_BONDS,
    CONSTRAIN_H_ANGLES,
    CONSTRAIN_ALL_ANGLES
} ConstraintChoice;
typedef enum { INTEGRATOR_MD, INTEGRATOR_SD, INTEGRATOR_STEEP, INTEGRATOR_CG } Integrator;
typedef enum { THERMOSTAT_V_RESCALE, THERMOSTAT_BERENDSEN, THERMOSTAT_NOSE_HOOVER } ThermostatKind;
typedef enum { BAROSTAT_C_RESCALE, BAROSTAT_BERENDSEN, BAROSTAT_PARRINELLO_RAHMAN } BarostatKind;
typedef enum {
    PRESSURE_ISOTROPIC,
    PRESSURE_SEMI_ISOTROPIC,
    PRESSURE_ANISOTROPIC,
    PRESSURE_SURFACE_TENSION
} PressureShape;
typedef enum { DRIFT_LINEAR, DRIFT_ANGULAR, DRIFT_LINEAR_ACCELERATION } DriftMode;
typedef enum { REFERENCES_FIXED, REFERENCES_SCALE_ALL, REFERENCES_SCALE_COM } ReferenceScaling;
typedef enum { ANNEAL_NO, ANNEAL_SINGLE, ANNEAL_PERIODIC } AnnealingKind;

/* The forces that multiple time stepping evaluates only on every mts_factor-th step. */
enum { SLOW_MESH = 1, SLOW_PAIRS = 2, SLOW_PAIRS_14 = 4, SLOW_DIHEDRALS = 8, SLOW_ANGLES = 16, SLOW_PULL = 32 };

enum { MAX_ANNEALING_POINTS = 64, MAX_GROUPS = 64, GROUP_NAME_BYTES = 64 };

typedef struct {
    AnnealingKind kind;
    int n_points;
    double time_ps[MAX_ANNEALING_POINTS], temperature_k[MAX_ANNEALING_POINTS];
} Annealing;

/* As grompp numbers them. Atoms that the mdp leaves out make a last group, "rest"; but see drift_groups. */
typedef struct {
    int n;
    char names[MAX_GROUPS][GROUP_NAME_BYTES];
} GroupNames;

typedef struct {
    char name[GROUP_NAME_BYTES];
    double tau_ps, reference_k; /* tau < 0: not coupled; tau = 0: at once, but with sd not coupled */
    Annealing annealing;
} Thermostat;

typedef struct {
    Integrator integrator;
    int mts_factor;                  /* 0 without multiple time stepping */
    int slow_forces;                 /* SLOW_ flags */
    double em_tolerance, em_step_nm; /* the former in kJ/mol/nm */
    int64_t nstcgsteep;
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
    bool corrects_repulsion; /* that correction covers the r^-12 term too: DispCorr = AllEner or AllEnerPres */

    int n_thermostats; /* at least 1, also without temperature coupling */
    Thermostat thermostats[MAX_THERMOSTATS];
    ThermostatKind thermostat;  /* where nsttcouple > 0; sd has its own, and nsttcouple = 0 */
    bool symmetric_nose_hoover; /* see nose_hoover_friction */
    bool print_nose_hoover;     /* its variables go to the energy file */
    BarostatKind barostat;      /* where nstpcouple > 0 */
    PressureShape pressure_shape;
    double tau_p_ps;
    /* As grompp fills them. With surface tension, XX and YY of the former hold the tension, bar nm. */
    double pressure_bar[N_TENSOR], compressibilities_per_bar[N_TENSOR];
    bool has_ensemble_k; /* else C-rescale takes the temperature of the first thermostat, annealing included */
    double ensemble_k;
    ReferenceScaling reference_scaling;
    Box reference_box;       /* the box in which System.reference_nm holds unscaled; it need not be the first state's */
    int n_reference_centres; /* stated by a .tpr: one for all atoms, or one for each drift group; 0: from the masses */
    double reference_centre_nm[MAX_GROUPS + 1][3];   /* in reference_box */
    double reference_centre_b_nm[MAX_GROUPS + 1][3]; /* the same for System.reference_b_nm */

    DriftMode drift_mode; /* where nstcomm > 0 */
    /* n = 0 is one group, as is n = 1. An atom whose drift group lies beyond the last keeps its drift. */
    GroupNames drift_groups, energy_groups;
    bool periodic_molecules;
    Alchemy alchemy;
} Params;

static inline bool minimises(const Params *params)
{
    return params->integrator == INTEGRATOR_STEEP || params->integrator == INTEGRATOR_CG;
}

/* Of the pair forces. */
static inline double longest_cutoff_nm(const Params *params)
{
    return fmax(params->rcoulomb_nm, params->rvdw_nm);
}

/* Coulomb's constant in the dielectric, kJ/mol nm / e^2. */
static inline double coulomb_factor(const Params *params)
{
    return params->epsilon_r > 0.0 ? COULOMB_KJ_NM_MOL_E2 / params->epsilon_r : 0.0;
}
