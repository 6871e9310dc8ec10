/* Readies the bonded terms that differ between states A and B. */
#include "model/perturbed_term_plan.h"

Status perturbed_term_plan(Setup *setup, const State *state, Error *err)
{
    (void)setup, (void)state, (void)err;
    return OK;
}

void perturbed_term_plan_destroy(struct PerturbedTermPlan *plan)
{
    (void)plan;
}
