/* Readies the pairs of perturbed atoms. */
#include "model/perturbed_pair_plan.h"

#include "base/memory.h"
#include "model/perturbed_charges.h"
#include "physics/units.h"

#include <float.h>
#include <stdlib.h>

/* GROMACS's bounds, which set the foreign energy of an overlap in a state with a hard core. */
#define LEAST_DISTANCE_NM 1e-6
#define LEAST_R6_NM6 1e-15

/* In a unit above 1 nm, the least distance grows with it, so that its sixth power stays a normal float. */
static SoftCore soft_core_in_units(const Params *params, double unit_nm)
{
    const SoftCoreSettings *given = &params->alchemy.soft_core;
    SoftCore core = {.is_gapsys = given->kind == SOFT_CORE_GAPSYS,
                     .squares_lambda = given->power == 2 ? 1.0f : 0.0f,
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

static void list_atoms(const Setup *setup, PerturbedTables *tables)
{
    const System *system = setup->system;
    Partner *of_id = NEW(Partner, system->n_atoms);
    for (int32_t id = 0; id < system->n_atoms; id++) {
        const uint16_t type = (uint16_t)system->lj_type[id];
        of_id[id] = (Partner){.charge = {setup->charge[id], setup->charge[id]}, .lj_type = {type, type}};
    }
    int32_t *ids = NEW(int32_t, system->n_perturbed);
    const double scale = charge_scale(setup->params);
    for (size_t p = 0; p < system->n_perturbed; p++) {
        const PerturbedAtom *atom = &system->perturbed[p];
        ids[p] = atom->atom;
        of_id[atom->atom] =
            (Partner){.charge = {(float)(scale * atom->charge_e[0]), (float)(scale * atom->charge_e[1])},
                      .lj_type = {(uint16_t)atom->lj_type[0], (uint16_t)atom->lj_type[1]},
                      .is_perturbed = true};
    }
    tables->of_id = of_id;
    tables->perturbed = ids;
}

/* The excluded pairs with charges. Of two perturbed atoms, the first takes the pair. */
static void list_screened(PerturbedTables *tables)
{
    int64_t *start = NEW(int64_t, tables->n_perturbed + 1), n = 0;
    int32_t *screened = NULL;
    size_t capacity = 0;
    for (int32_t p = 0; p < tables->n_perturbed; p++) {
        const int32_t id = tables->perturbed[p];
        for (int64_t k = tables->exclusion_start[id]; k < tables->exclusion_start[id + 1]; k++) {
            const int32_t other = tables->excluded[k];
            const PerturbedPair pair = pair_of_partners(tables, tables->of_id[id], tables->of_id[other]);
            if ((tables->of_id[other].is_perturbed && other < id) || (pair.qq[0] == 0.0f && pair.qq[1] == 0.0f))
                continue;
            RESERVE(screened, capacity, n + 1);
            screened[n++] = other;
        }
        start[p + 1] = n;
    }
    tables->screened_start = start;
    tables->screened = screened;
}

void perturbed_pair_plan(Setup *setup)
{
    const System *system = setup->system;
    if (system->n_perturbed == 0)
        return;
    PerturbedPairPlan *plan = setup->perturbed_pairs = NEW(PerturbedPairPlan, 1);
    plan->core = soft_core_in_units(setup->params, longest_cutoff_nm(setup->params));
    plan->core.pair = setup->pair;
    plan->core.coulomb_cutoff_u = 1.0f;
    plan->tables = (PerturbedTables){.n_perturbed = (int32_t)system->n_perturbed,
                                     .n_lj_types = system->n_lj_types,
                                     .lj = setup->lj,
                                     .exclusion_start = system->exclusion_start,
                                     .excluded = system->excluded};
    list_atoms(setup, &plan->tables);
    list_screened(&plan->tables);
}

void perturbed_pair_plan_destroy(PerturbedPairPlan *plan)
{
    if (!plan)
        return;
    free((void *)plan->tables.perturbed);
    free((void *)plan->tables.of_id);
    free((void *)plan->tables.screened_start);
    free((void *)plan->tables.screened);
    free(plan);
}
