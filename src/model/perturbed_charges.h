/* The charges of the atoms in states A and B, as the mesh needs them. */
#pragma once
#include "model/end_state.h"
#include "model/setup.h"
#include "physics/perturbed_charge.h"

/* From elementary charges to the units of Setup.charge. */
double charge_scale(const Params *params);

/* Whether any charge differs between the states. */
bool charges_change(const System *system);

/* Setup.charge, with the perturbed atoms in one state. To be released with free. */
float *charges_in_state(const Setup *setup, int state);

/* The perturbed atoms that have a charge in either state. To be released with free. */
PerturbedCharge *list_perturbed_charges(const Setup *setup, int32_t *n_listed);

/* How many of the grids a step must solve, where charges change. */
int count_changing_grids(const LambdaPath *path, bool measures);
