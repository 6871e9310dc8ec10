/* Readies the masses and constraints that differ between states A and B. */
#pragma once
#include "model/setup.h"

Status perturbed_motion_plan(Setup *setup, Error *err); /* after coupling_plan */
/* After roles_plan. Sets the masses and lengths in the tables of the setup to those of this step. */
Status perturbed_motion_prepare(Setup *setup, int64_t step, Error *err);
void perturbed_motion_plan_destroy(struct PerturbedMotionPlan *plan);
