/* Readies the pairs of perturbed atoms. */
#include "model/perturbed_pair_plan.h"

Status perturbed_pair_plan(Setup *setup, Error *err)
{
    (void)setup, (void)err;
    return OK;
}

void perturbed_pair_plan_destroy(struct PerturbedPairPlan *plan)
{
    (void)plan;
}
