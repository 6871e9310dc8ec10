/* The CPU back end, as the run loop sees it. */
#include "cpu/engine.h"

#include "base/memory.h"
#include "cpu/descent.h"
#include "cpu/perturbed_motion.h"
#include "cpu/perturbed_pairs.h"
#include "cpu/perturbed_terms.h"
#include "cpu/pull.h"
#include "model/step.h"
#include "mpi/explosion.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

/* With fewer, a thread costs more than it saves. */
enum { LEAST_ATOMS_A_THREAD = 200 };

static const char *const stage_names[N_STAGES] = {"Search",         "Prune",     "Images and force sums",
                                                  "Pairs",          "Bonded",    "Spread",
                                                  "FFTs and solve", "Gather",    "Update",
                                                  "Messages",       "Perturbed", "Pulling"};

void cpu_end_stage(Engine *e, Stage stage)
{
    const double now_s = omp_get_wtime();
    e->stage_s[stage] += now_s - e->stage_start_s;
    e->stage_calls[stage] += e->stage_calls[stage] == 0 || e->stage_last_step[stage] != e->step;
    e->stage_last_step[stage] = e->step;
    e->stage_start_s = now_s;
}

Scene cpu_scene(Engine *e)
{
    return (Scene){.setup = e->setup,
                   .atoms = &e->atoms,
                   .images = &e->images,
                   .lj = &e->list.lj,
                   .lattice = lattice_of(e->globals.box),
                   .box = e->globals.box};
}

static Witness witness_of(Engine *e)
{
    return (Witness){&cpu_backend, e, e->setup, e->ranks};
}

Status cpu_check(Engine *e, Fault own, Error *err)
{
    return explosion_check(witness_of(e), own, e->step, err);
}

void cpu_add_shares(const Engine *e, const void *of_shares, size_t share_bytes, size_t n, double *total)
{
    for (int share = 0; share < e->n_shares; share++) {
        const double *values = (const double *)((const char *)of_shares + (size_t)share * share_bytes);
        for (size_t k = 0; k < n; k++)
            total[k] += values[k];
    }
}

void cpu_gather_for_user(Engine *e, const void *by_slot, size_t item_bytes, void *all)
{
    _Static_assert(sizeof(Position) <= sizeof(Vec3), "positions are staged too");
    atoms_to_local_order(&e->atoms, by_slot, item_bytes, e->staged);
    domain_gather(e->domain, e->staged, item_bytes, all);
}

static Status advance(Engine *e, Block block, Snapshot *snapshot, Error *err)
{
    e->stage_start_s = omp_get_wtime();
    while (e->step < block.last_step)
        TRY(cpu_do_step(e, 0, snapshot, err));
    snapshot->step = e->step;
    snapshot->box = e->globals.box;
    if (block.wants & WANT_RESUMPTION)
        snapshot->globals = e->globals;
    TRY(cpu_do_step(e, block.wants, snapshot, err));
    cpu_pull_fetch(e, block, snapshot);
    if (block.wants & WANT_RESUMPTION && ranks_index(e->ranks) == 0)
        domain_remember(e->domain, &snapshot->memory);
    return block.wants & WANT_FORCES ? explosion_check_forces(witness_of(e), snapshot, err) : OK;
}

static bool show_last_sound(Engine *e, Snapshot *snapshot)
{
    if (e->last_search == NEVER_SEARCHED)
        return false;
    snapshot->step = e->last_search;
    snapshot->box = e->searched_box;
    domain_gather(e->domain, domain_atoms(e->domain)->position, sizeof(Position), snapshot->position);
    return true;
}

static Status set_state(Engine *e, const State *state, Error *err)
{
    (void)err;
    domain_set_state(e->domain, state);
    e->step = state->step;
    e->globals = state->globals;
    e->last_search = NEVER_SEARCHED;
    cpu_alchemy_follow_step(e);
    cpu_pull_start(e, state);
    return OK;
}

static Status load(Engine **engine, const Setup *setup, Ranks *ranks, Domain *domain, EngineOptions options, Error *err)
{
    const int32_t n_atoms = setup->system->n_atoms;
    const int n = MAX(1, MIN(options.n_threads, n_atoms / ranks_count(ranks) / LEAST_ATOMS_A_THREAD));
    Engine *e = *engine = NEW(Engine, 1);
    *e = (Engine){.setup = setup,
                  .ranks = ranks,
                  .domain = domain,
                  .n_shares = n,
                  .reproducible = options.reproducible,
                  .energy_groups = energy_groups_plan(setup),
                  .sums = NEW(Sums, n),
                  .lambda_sums = NEW(LambdaSums, n),
                  .failed_slot = NEW(int32_t, n),
                  .staged = NEW(Vec3, n_atoms)};
    atoms_create(&e->atoms, setup);
    images_create(&e->images, setup);
    pair_list_create(&e->list, setup, n);
    terms_create(&e->terms, &setup->bonded);
    e->chains = cpu_chains_create(setup, n);
    e->sites = cpu_sites_create(setup, n);
    mesh_create(&e->mesh, setup, ranks, domain_mesh(domain), n);
    force_buffers_create(&e->buffers, n);
    cpu_perturbed_pairs_load(e);
    cpu_perturbed_terms_load(e);
    cpu_perturbed_motion_load(e);
    cpu_pull_load(e);
    return ranks_agree(ranks, kernels_choose(&e->kernels, err), err);
}

static void destroy(Engine *e)
{
    if (!e)
        return;
    atoms_destroy(&e->atoms);
    images_destroy(&e->images);
    pair_list_destroy(&e->list);
    terms_destroy(&e->terms);
    cpu_chains_destroy(e->chains);
    cpu_sites_destroy(e->sites);
    cpu_descent_destroy(e->descent);
    cpu_perturbed_pairs_destroy(e);
    cpu_perturbed_terms_destroy(e);
    cpu_perturbed_motion_destroy(e);
    cpu_pull_destroy(e);
    mesh_destroy(&e->mesh);
    force_buffers_destroy(&e->buffers);
    trial_destroy(&e->trial);
    trial_destroy(&e->rehearsal);
    free(e->group_sums);
    free(e->sums);
    free(e->lambda_sums);
    free(e->failed_slot);
    free(e->sent);
    free(e->returned);
    free(e->staged);
    free(e);
}

static void report(Engine *e, EngineReport *out)
{
    *out = (EngineReport){0};
    snprintf(out->hardware, sizeof out->hardware, "%s kernels", e->kernels->name);
    report_stages(out, N_STAGES, stage_names, e->stage_s, e->stage_calls);
}

static bool available(Error *why_not)
{
    (void)why_not;
    return true;
}

const Backend cpu_backend = {.name = "cpu",
                             .available = available,
                             .load = load,
                             .set_state = set_state,
                             .advance = advance,
                             .report = report,
                             .destroy = destroy,
                             .descend = cpu_descend,
                             .show_lowest = cpu_show_lowest,
                             .show_last_sound = show_last_sound};
