/* What is summed over atoms in a step, and what follows from the sums. */
#pragma once
#include "physics/position.h"
#include "physics/term.h"

enum { MAX_THERMOSTATS = 32, MAX_DRIFT_GROUPS = 16 };

/* The energy of a bonded term stands at its TermKind; TERM_PAIR holds LJ-14. */
enum {
    ENERGY_COULOMB_14 = N_TERM_KINDS,
    ENERGY_LJ,
    ENERGY_DISPERSION_CORRECTION,
    ENERGY_COULOMB,
    ENERGY_RECIPROCAL,
    ENERGY_PULL,
    N_ENERGIES
};

/* The sums of m x, m x times v, and m x x^T start at these. */
enum { FIRST_MOMENT = 0, ANGULAR_MOMENTUM = 3, SECOND_MOMENT = 6, N_MOMENTS = SECOND_MOMENT + N_TENSOR };

/* Doubles alone, so that threads and ranks can add it up as an array. "Before" and "after" are the half steps. */
typedef struct {
    double energy[N_ENERGIES];    /* kJ/mol, without the terms that depend on the volume alone or are constant */
    double virial[N_TENSOR];      /* -1/2 sum r f^T of forces and constraints, kJ/mol */
    double virial_skew[N_TENSOR]; /* above the diagonal less below it, which `virial` holds; of restraints to z */
    double length_errors;         /* squared, over the constraints; only where the host wants the energies */
    double kinetic[N_TENSOR];     /* 1/2 sum m v v^T, the mean of before and after */
    double kinetic_before[MAX_THERMOSTATS], kinetic_after[MAX_THERMOSTATS];
    double momentum[MAX_DRIFT_GROUPS][3];        /* after */
    double moments[MAX_DRIFT_GROUPS][N_MOMENTS]; /* only where rotation is removed */
} Sums;

enum { N_SUMS = sizeof(Sums) / sizeof(double) };

/* Of a Nose-Hoover thermostat: GROMACS's xi, and its rate, 1/ps, which is the friction. */
typedef struct {
    double xi, rate;
    double governor; /* the friction on that rate, 1/ps */
} NoseHoover;

typedef struct {
    double energy[N_ENERGIES];
    double potential, kinetic, conserved;
    double temperature_k, group_temperature_k[MAX_THERMOSTATS];
    double virial[N_TENSOR], pressure_bar[N_TENSOR];
    double virial_skew[N_TENSOR], pressure_skew_bar[N_TENSOR]; /* as in Sums */
    double dispersion_pressure_bar;
    double length_errors;                     /* as in Sums */
    Box box;                                  /* that the forces saw */
    double box_velocity[N_TENSOR];            /* nm/ps; XY is that of bx, XZ of cx and YZ of cy */
    double thermostat_scale[MAX_THERMOSTATS]; /* the latest, of Berendsen or v-rescale */
    NoseHoover nose_hoover[MAX_THERMOSTATS];
} Observables;
