/* Readies the bonded terms that differ between states A and B. */
#pragma once
#include "model/setup.h"

Status perturbed_term_plan(Setup *setup, const State *state, Error *err); /* after bonded_plan */
void perturbed_term_plan_destroy(struct PerturbedTermPlan *plan);
