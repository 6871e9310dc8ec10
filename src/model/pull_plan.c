/* Readies the pull code. */
#include "model/pull_plan.h"

Status pull_plan(Setup *setup, State *state, SetupOptions options, Remarks *remarks, Error *err)
{
    (void)setup, (void)state, (void)options, (void)remarks, (void)err;
    return OK;
}

void pull_plan_destroy(struct PullPlan *plan)
{
    (void)plan;
}
