#include "model/setup.h"

#include "base/memory.h"
#include "model/coupling_plan.h"
#include "model/descent_plan.h"
#include "model/electrostatics.h"
#include "model/first_state.h"
#include "model/list_plan.h"
#include "model/perturbed_constants.h"
#include "model/perturbed_motion_plan.h"
#include "model/perturbed_pair_plan.h"
#include "model/perturbed_term_plan.h"
#include "model/pull_plan.h"

#include <stdlib.h>

static HeldLength *list_held_lengths(const System *system)
{
    HeldLength *held = NEW(HeldLength, system->n_constraints);
    for (size_t c = 0; c < system->n_constraints; c++) {
        const Constraint *given = &system->constraints[c];
        held[c] = (HeldLength){{given->atoms[0], given->atoms[1]}, (float)given->length_nm};
    }
    return held;
}

static void note_choices(Setup *setup, SetupOptions options)
{
    Choices *choices = &setup->choices;
    choices->on_gpu = options.on_gpu;
    choices->tune_pme = options.tune_pme;
    choices->n_ranks = options.n_ranks;
    choices->mesh_chosen = setup->mesh_chosen;
    choices->mesh_of_mdp = setup->mesh_of_mdp;
    choices->list = setup->list;
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++)
        choices->reach_nm[kind] = setup->bonded.terms[kind].reach_nm;
}

Status setup_create(Setup *setup, const System *system, const Params *params, State *state, SetupOptions options,
                    Remarks *remarks, Error *err)
{
    *setup = (Setup){.system = system, .params = params, .held = list_held_lengths(system)};
    TRY(bonded_plan(&setup->bonded, system, params, state, err));
    TRY(perturbed_term_plan(setup, state, err));
    for (TermKind kind = 0; options.earlier && kind < N_TERM_KINDS; kind++)
        setup->bonded.terms[kind].reach_nm = options.earlier->reach_nm[kind];
    TRY(update_groups_create(&setup->groups, system, err));
    TRY(chain_plan(&setup->chains, system, params, &setup->groups, err));
    TRY(site_plan(&setup->sites, system, &setup->groups, err));
    TRY(coupling_plan(setup, err));
    TRY(perturbed_motion_plan(setup, state->step, err));
    if (minimises(params))
        give_equal_masses(setup);
    TRY(pull_plan(setup, state->globals.box, err));
    if (!options.earlier)
        TRY(ready_first_state(setup, state, err));
    TRY(electrostatics_plan(setup, state, options, remarks, err));
    perturbed_pair_plan(setup);
    TRY(plan_constant_energies(setup, err));
    if (minimises(params))
        setup->list = descent_list_plan(params, state->globals.box);
    else if (keeps_all_choices(options))
        setup->list = options.earlier->list;
    else if (!options.checks_only)
        list_plan_choose(setup, state, options);
    note_choices(setup, options);
    return OK;
}

void setup_destroy(Setup *setup)
{
    bonded_destroy(&setup->bonded);
    update_groups_destroy(&setup->groups);
    chains_destroy(&setup->chains);
    sites_destroy(&setup->sites);
    perturbed_pair_plan_destroy(setup->perturbed_pairs);
    perturbed_term_plan_destroy(setup->perturbed_terms);
    perturbed_motion_plan_destroy(setup->perturbed_motion);
    pull_plan_destroy(setup->pull);
    free(setup->held);
    free(setup->role);
    free(setup->charge);
    free(setup->lj);
    free(setup->mesh_table);
    *setup = (Setup){0};
}
