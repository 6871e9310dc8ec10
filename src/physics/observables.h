/* What is summed over atoms in a step, and what follows from the sums. */
#pragma once
#include "physics/position.h"
#include "physics/term.h"

enum { MAX_THERMOSTATS = 32 };

/* The energy of a bonded term stands at its TermKind; TERM_PAIR holds LJ-14. */
enum {
    ENERGY_COULOMB_14 = N_TERM_KINDS,
    ENERGY_LJ,
    ENERGY_DISPERSION_CORRECTION,
    ENERGY_COULOMB,
    ENERGY_RECIPROCAL,
    N_ENERGIES
};

/* Doubles alone, so that threads and ranks can add it up as an array. "Before" and "after" are the half steps. */
typedef struct {
    double energy[N_ENERGIES]; /* kJ/mol, without the terms that depend on the volume alone or are constant */
    double virial[N_TENSOR];   /* -1/2 sum r f^T of forces and constraints, kJ/mol */
    double kinetic[N_TENSOR];  /* 1/2 sum m v v^T, the mean of before and after */
    double momentum[3];        /* after */
    double kinetic_before[MAX_THERMOSTATS], kinetic_after[MAX_THERMOSTATS];
} Sums;

enum { N_SUMS = sizeof(Sums) / sizeof(double) };

typedef struct {
    double energy[N_ENERGIES];
    double potential, kinetic, conserved;
    double temperature_k, group_temperature_k[MAX_THERMOSTATS];
    double virial[N_TENSOR], pressure_bar[N_TENSOR];
    double dispersion_pressure_bar;
    Box box; /* that the forces saw */
} Observables;
