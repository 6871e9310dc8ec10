/* Derives the constants of close_step. */
#pragma once
#include "model/setup.h"

/* Fills setup->role, and all of setup->coupling that does not depend on the pair forces. */
Status roles_plan(Setup *setup, Error *err);

typedef struct {
    double total_u[MAX_DRIFT_GROUPS];
    double share_u[MAX_THERMOSTATS][MAX_DRIFT_GROUPS][3]; /* as Bath.drift_mass_u */
} DriftMasses;

/* In state A (0) or B (1), once the atoms have their roles. */
DriftMasses weigh_drift_groups(const Setup *setup, int state);

/* Fills the rest, once the electrostatics are planned. */
Status coupling_plan(Setup *setup, Error *err);
