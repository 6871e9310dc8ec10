/* Readies the masses and constraints that differ between states A and B. */
#pragma once
#include "model/setup.h"

Status perturbed_motion_plan(Setup *setup, Error *err); /* after coupling_plan */
void perturbed_motion_plan_destroy(struct PerturbedMotionPlan *plan);
