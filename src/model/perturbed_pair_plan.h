/* Readies the pairs of perturbed atoms. */
#pragma once
#include "model/setup.h"
#include "physics/soft_core.h"

/* For 1-4 pairs: lengths in nm, and no cut-off, screening or modifier. */
SoftCore soft_core_of_listed_pairs(const Params *params);

Status perturbed_pair_plan(Setup *setup, Error *err); /* after electrostatics_plan */
void perturbed_pair_plan_destroy(struct PerturbedPairPlan *plan);
