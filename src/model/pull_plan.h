/* The pull code as the back ends take it. */
#pragma once
#include "model/setup.h"
#include "physics/pull_constraint.h"

typedef struct PullPlan {
    PullWork work; /* without the arrays that a step writes */
    int32_t n_chunks, n_uses;
    bool has_potentials, has_constraints;
    HeldAtom *held;
    PullLever *levers;
    int32_t n_held, n_levers;
} PullPlan;

/* Sets Setup.pull; before ready_first_state. */
Status pull_plan(Setup *setup, Box box, Error *err);
/* All but the held atoms. After a failure, *plan is still to be destroyed. */
Status pull_plan_bodies(PullPlan **plan, const System *system, const Params *params, Box box, Origin mdp, Error *err);
void pull_plan_destroy(PullPlan *plan);

/* A minimisation stays in step 0, so that neither references nor followed centres change the energy under it. */
static inline int64_t pull_step(const Params *params, int64_t step)
{
    return minimises(params) ? 0 : step;
}

static inline double pull_time_ps(const Params *params, int64_t step)
{
    return params->t0_ps + (double)pull_step(params, step) * params->dt_ps;
}

/* Bit d: some coordinate, or some constraint, acts on the body along x, y or z. */
int pulled_axes(const PullWork *work, int body, bool by_constraints);
