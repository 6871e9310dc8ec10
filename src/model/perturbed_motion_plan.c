/* Readies the masses and constraints that differ between states A and B. */
#include "model/perturbed_motion_plan.h"

Status perturbed_motion_plan(Setup *setup, Error *err)
{
    (void)setup, (void)err;
    return OK;
}

void perturbed_motion_plan_destroy(struct PerturbedMotionPlan *plan)
{
    (void)plan;
}

Status perturbed_motion_prepare(Setup *setup, int64_t step, Error *err)
{
    (void)setup, (void)step, (void)err;
    return OK;
}
