/* Readies the pairs of perturbed atoms. */
#include "model/perturbed_pair_plan.h"

#include "physics/units.h"

#include <float.h>

/* GROMACS's bounds, which set the foreign energy of an overlap in a state with a hard core. */
#define LEAST_DISTANCE_NM 1e-6
#define LEAST_R6_NM6 1e-15

static SoftCore soft_core_in_units(const Params *params, double unit_nm)
{
    const SoftCoreSettings *given = &params->alchemy.soft_core;
    SoftCore core = {.is_gapsys = given->kind == SOFT_CORE_GAPSYS,
                     .squares_lambda = given->power == 2,
                     .longest_coulomb_radius = (float)(params->rcoulomb_nm / unit_nm),
                     .e2_per_qq = (float)(params->epsilon_r * unit_nm * unit_nm / COULOMB_KJ_NM_MOL_E2),
                     .least_u = (float)pow(LEAST_DISTANCE_NM / fmin(unit_nm, 1.0), 2),
                     .least_r6 = (float)(LEAST_R6_NM6 / pow(unit_nm, 6))};
    if (core.is_gapsys) {
        core.coulomb_softness = (float)(given->gapsys_coulomb / unit_nm);
        core.lj_softness = (float)given->gapsys_lj;
        core.default_sigma6 = (float)pow(given->gapsys_sigma_nm / unit_nm, 6);
    } else {
        core.coulomb_softness = given->softens_coulomb ? (float)given->alpha : 0.0f;
        core.lj_softness = (float)given->alpha;
        core.default_sigma6 = (float)pow(given->sigma_nm / unit_nm, 6);
        core.least_sigma6 = given->softens_coulomb ? (float)pow(given->least_sigma_nm / unit_nm, 6) : 0.0f;
    }
    return core;
}

SoftCore soft_core_of_listed_pairs(const Params *params)
{
    SoftCore core = soft_core_in_units(params, 1.0);
    core.coulomb_cutoff_u = core.pair.lj_cutoff_u = FLT_MAX;
    return core;
}

Status perturbed_pair_plan(Setup *setup, Error *err)
{
    (void)setup, (void)err;
    return OK;
}

void perturbed_pair_plan_destroy(struct PerturbedPairPlan *plan)
{
    (void)plan;
}
