#include "model/descent_plan.h"

#include <string.h>

/* A thicker buffer slows every step; a thinner one shortens the steps out of a clash, and has more searches. */
#define BUFFER_NM 0.2
#define LARGEST_SHARE_OF_BOX 0.2 /* a list must not reach around it */

/* For the rounding of distances in the search. */
#define SAFE_SHARE 0.999

void give_equal_masses(Setup *setup)
{
    for (GroupType *type = setup->groups.types; type < setup->groups.types + setup->groups.n_types; type++) {
        for (int k = 0; k < type->n_atoms; k++)
            type->mass[k] = type->inverse_mass[k] = type->mass[k] > 0.0f ? 1.0f : 0.0f;
        weigh_water(&type->water, 1.0, 1.0);
    }
    Chains *chains = &setup->chains;
    for (ChainAtom *atom = chains->atoms; atom < chains->atoms + chains->n_atoms; atom++) {
        atom->mass = 1.0f;
        atom->inverse_mass = atom->inverse_mass > 0.0f ? 1.0f : 0.0f;
    }
    chains_weigh_bonds(chains);
}

ListPlan descent_list_plan(const Params *params, Box box)
{
    const double buffer_nm = fmin(BUFFER_NM, LARGEST_SHARE_OF_BOX * box_least_height(box));
    const double radius_nm = longest_cutoff_nm(params) + buffer_nm;
    return (ListPlan){.search_interval = 1, .prune_interval = 1, .outer_nm = radius_nm, .inner_nm = radius_nm};
}

void descent_begin(Descent *descent, const Setup *setup)
{
    const Params *p = setup->params;
    *descent = (Descent){.conjugate = p->integrator == INTEGRATOR_CG,
                         .tolerance = p->em_tolerance,
                         .leeway_nm = SAFE_SHARE * 0.5 * (setup->list.inner_nm - longest_cutoff_nm(p)),
                         .last_step = p->n_steps,
                         .restart_interval = p->nstcgsteep,
                         .phase = DESCENT_NEEDS_SEARCH,
                         .length_nm = p->em_step_nm};
}

Observables descent_observables(const Setup *setup, Box box, const DescentRecord *record)
{
    Sums sums = {0};
    memcpy(&sums, record->sums, sizeof record->sums);
    Observables seen = {.box = box};
    observe(&setup->coupling, setup->params->first_step, &sums, &(Globals){.box = box}, &seen);
    return seen;
}
