/* Readies the pairs of perturbed atoms. */
#pragma once
#include "model/setup.h"

Status perturbed_pair_plan(Setup *setup, Error *err); /* after electrostatics_plan */
void perturbed_pair_plan_destroy(struct PerturbedPairPlan *plan);
