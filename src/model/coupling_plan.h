/* Derives the constants of close_step. */
#pragma once
#include "model/end_state.h"
#include "model/setup.h"

/* Fills setup->role, and setup->coupling but for its constant energies (perturbed_constants.h). */
Status coupling_plan(Setup *setup, Error *err);

typedef struct {
    double total_u[MAX_DRIFT_GROUPS];
    double share_u[MAX_THERMOSTATS][MAX_DRIFT_GROUPS][3]; /* as Bath.drift_mass_u */
} DriftMasses;

/* In STATE_A or STATE_B, once the atoms have their roles. */
DriftMasses weigh_drift_groups(const Setup *setup, int state);
