/* Readies the pull code. */
#pragma once
#include "model/setup.h"

Status pull_plan(Setup *setup, State *state, SetupOptions options, Remarks *remarks,
                 Error *err); /* before ready_first_state */
void pull_plan_destroy(struct PullPlan *plan);
