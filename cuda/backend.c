/* The CUDA back end, as the run loop sees it. */
#include "base/memory.h"
#include "cuda/engine.h"
#include "cuda/perturbed_motion.h"
#include "cuda/perturbed_pairs.h"
#include "cuda/perturbed_terms.h"
#include "cuda/pull.h"
#include "model/step.h"

#include <stdio.h>
#include <stdlib.h>

/* Many small simulations fill the device between them, and are held up by the waits between their streams. */
static bool is_one_of_a_crowd(const Gpu *gpu)
{
    enum { LEAST_SIMULATIONS = 12, MOST_ATOMS = 6000 };
    return gpu->n_sharing >= LEAST_SIMULATIONS && gpu->setup->system->n_atoms <= MOST_ATOMS;
}

static Status load_parts(Gpu *gpu, EngineOptions options, Error *err)
{
    Device *device = &gpu->device;
    const System *system = gpu->setup->system;
    if (system->n_lj_types >= UINT16_MAX || system->n_atoms >= MAX_ATOMS) {
        error_cause(err, NO_ORIGIN, "the GPU takes fewer than %d atoms and %d kinds of Lennard-Jones atom", MAX_ATOMS,
                    UINT16_MAX);
        return BAD_INPUT;
    }
    const Seat seat = ranks_seat(gpu->ranks);
    device_open(device, seat.index, seat.count, options.time_stages || is_one_of_a_crowd(gpu), options);
    DEVICE_ARRAY(device, gpu->geometry, 1);
    DEVICE_ARRAY(device, gpu->report, 1);
    gpu->pinned_report = pinned_array(device, NULL, sizeof(Report));
    gpu_explain_need(gpu);
    TRY(device_status(device, err));
    gpu->faults = (FaultLog){&gpu->report->outcome.fault, &gpu->report->findings.n_steps, 0};
    gpu_sums_load(gpu);
    gpu->traits = traits_create(gpu->setup);
    gpu_sort_load(gpu);
    gpu_repartition_load(gpu);
    gpu_alchemy_load(gpu);
    gpu_pairs_load(gpu);
    gpu_energy_groups_load(gpu);
    gpu_bonded_load(gpu);
    gpu_mesh_load(gpu);
    gpu_dynamics_load(gpu);
    gpu_chains_load(gpu);
    gpu_sites_load(gpu);
    gpu_perturbed_pairs_load(gpu);
    gpu_perturbed_terms_load(gpu);
    gpu_perturbed_motion_load(gpu);
    gpu_pull_load(gpu);
    gpu_descent_load(gpu);
    gpu_explain_need(gpu);
    return device_status(device, err);
}

static Status load(Engine **engine, const Setup *setup, Ranks *ranks, Domain *domain, EngineOptions options, Error *err)
{
    Gpu *gpu = NEW(Gpu, 1);
    *engine = (Engine *)gpu;
    gpu->setup = setup;
    gpu->ranks = ranks;
    gpu->domain = domain;
    gpu->reproducible = options.reproducible;
    gpu->n_sharing = options.n_sharing;
    if (engine_memory_fits(options.memory, ranks_count(ranks)))
        gpu->memory = options.memory;
    gpu->launcher.device = &gpu->device;
    gpu->launcher.timing = options.time_stages;
    TRY_ALL(ranks, load_parts(gpu, options, err), err);
    TRY(peers_open(&gpu->peers, &gpu->launcher, ranks, err));
    gpu_transforms_connect(gpu);
    gpu_rank_sums_connect(gpu);
    return OK;
}

static Status set_state(Engine *engine, const State *state, Error *err)
{
    Gpu *gpu = (Gpu *)engine;
    Device *device = &gpu->device;
    gpu->step = state->step;
    gpu->last_search = NEVER_SEARCHED;
    gpu->sorter.cell_sizes = cell_sizes(gpu->setup, &gpu->traits, state, gpu->memory);
    gpu->memory = (EngineMemory){0};
    domain_set_state(gpu->domain, state);

    const Report report = {.outcome = {.globals = state->globals}};
    device_copy(device, LOCAL_STREAM, gpu->report, &report, sizeof report);
    device_fill(device, LOCAL_STREAM, gpu->stripes.values, 0, N_STRIPES * sizeof(Sums));
    gpu->faults.parity = 0;
    gpu_alchemy_start(gpu);
    gpu_dynamics_start(gpu);
    gpu_pull_start(gpu, state);
    gpu_transforms_tabulate(gpu);
    return gpu_read_report(gpu, err);
}

static StepPlan plan_step(Gpu *gpu, Block block, bool prune)
{
    const int wants = gpu->step == block.last_step ? block.wants : 0;
    const int work = setup_step_work(gpu->setup, gpu->step);
    const bool rehearses = needs_rehearsal(gpu->reproducible, work, wants);
    StepPlan plan = {.prune = prune,
                     .stage = wants & WANT_ATOMS,
                     .groups = wants & WANT_ENERGIES,
                     .shows_forces = wants & WANT_FORCES,
                     .rehearses = rehearses,
                     .is_odd = (gpu->step - gpu->last_search) % 2,
                     .work = work,
                     .shown_work = wants & WANT_ENERGIES || rehearses ? STEP_ENERGY | STEP_LENGTH_ERRORS : 0,
                     .measure = measure_of(gpu->setup->params, wants),
                     .weights = weights_of_step(gpu->setup->params, gpu->step)};
    if ((work | plan.shown_work) & STEP_CLOSES) {
        plan.since_closing = gpu->step - gpu->dynamics.last_closed;
        gpu->dynamics.last_closed = gpu->step;
    }
    return plan;
}

static Status queue_block(Gpu *gpu, Block block, Error *err)
{
    StepRun run = {0};
    bool device_idles = true;
    for (; gpu->step <= block.last_step; gpu->step++) {
        const ListWork list = list_work(&gpu->setup->list, gpu->step, gpu->last_search);
        /* The device pauses between graphs, but a long one is slow to launch, which shows if the device has no work. */
        const bool takes_more = !device_idles && run.n + gpu->setup->list.prune_interval <= MAX_RUN_STEPS;
        if (run.n == MAX_RUN_STEPS || (run.n > 0 && (list == LIST_SEARCH || (list == LIST_PRUNE && !takes_more)))) {
            gpu_queue_run(gpu, &run);
            run.n = 0;
            device_idles = list == LIST_SEARCH;
        }
        if (list == LIST_SEARCH)
            TRY(gpu_search(gpu, err));
        run.steps[run.n++] = plan_step(gpu, block, list != LIST_KEEP);
    }
    if (run.n > 0)
        gpu_queue_run(gpu, &run);
    return OK;
}

/* From the stage, to the user's order on rank 0. */
static void fetch(Gpu *gpu, const void *staged, size_t item_bytes, void *all)
{
    const size_t n_home = (size_t)gpu->sorter.args.census.n_home;
    void *home = is_decomposed(gpu) ? allocate(n_home, item_bytes) : all;
    if (gpu->n_sharing > 1) /* else the copy would wait inside the driver, and hold up the other simulations */
        peers_wait(&gpu->peers, LOCAL_STREAM);
    device_copy(&gpu->device, LOCAL_STREAM, home, staged, n_home * item_bytes);
    peers_wait(&gpu->peers, LOCAL_STREAM);
    if (home != all) {
        domain_gather(gpu->domain, home, item_bytes, all);
        free(home);
    }
}

static Status fetch_atoms(Gpu *gpu, int wants, Snapshot *snapshot, Error *err)
{
    const Stage *stage = &gpu->sorter.args.stage;
    if (is_decomposed(gpu) && wants & WANT_ATOMS) {
        const int32_t n_home = gpu->sorter.args.census.n_home;
        device_copy(&gpu->device, LOCAL_STREAM, domain_home_ids(gpu->domain, n_home), stage->id,
                    (size_t)n_home * sizeof *stage->id);
        TRY(gpu_read_report(gpu, err)); /* the ids of a failed device must not be used as indices */
    }
    if (wants & WANT_POSITIONS)
        fetch(gpu, stage->position, sizeof(Position), snapshot->position);
    if (wants & WANT_VELOCITIES)
        fetch(gpu, stage->velocity, sizeof(Vec3), snapshot->velocity);
    if (wants & WANT_FORCES)
        fetch(gpu, stage->force, sizeof(Vec3), snapshot->force);
    return gpu_read_report(gpu, err);
}

static Status advance(Engine *engine, Block block, Snapshot *snapshot, Error *err)
{
    Gpu *gpu = (Gpu *)engine;
    TRY(queue_block(gpu, block, err));
    TRY(fetch_atoms(gpu, block.wants, snapshot, err));

    const Outcome *outcome = &gpu->pinned_report->outcome;
    snapshot->step = block.last_step;
    snapshot->observables = outcome->seen;
    snapshot->box =
        setup_step_work(gpu->setup, block.last_step) & STEP_BAROSTAT ? outcome->seen.box : outcome->globals.box;
    if (block.wants & WANT_ENERGIES)
        gpu_energy_groups_fetch(gpu, snapshot);
    if (measure_of(gpu->setup->params, block.wants))
        gpu_alchemy_fetch(gpu, snapshot);
    gpu_pull_fetch(gpu, block, snapshot);
    if (block.wants & WANT_RESUMPTION && ranks_index(gpu->ranks) == 0) {
        snapshot->globals = gpu->pinned_report->begun;
        domain_remember(gpu->domain, &snapshot->memory);
        cell_sizes_remember(&gpu->sorter.cell_sizes, snapshot->memory);
    }
    return block.wants & WANT_FORCES ? explosion_check_forces(gpu_witness(gpu), snapshot, err) : OK;
}

static bool show_last_sound(Engine *engine, Snapshot *snapshot)
{
    return gpu_show_last_sound((Gpu *)engine, snapshot);
}

static Status descend(Engine *engine, Descent *descent, Error *err)
{
    return gpu_descend((Gpu *)engine, descent, err);
}

static Status show_lowest(Engine *engine, Descent *descent, int wants, Snapshot *snapshot, Error *err)
{
    (void)descent; /* the device has it */
    Gpu *gpu = (Gpu *)engine;
    gpu_descent_stage(gpu, wants & WANT_ENERGIES);
    TRY(fetch_atoms(gpu, wants, snapshot, err));
    if (wants & WANT_ENERGIES)
        gpu_energy_groups_fetch(gpu, snapshot);
    return OK;
}

static void report(Engine *engine, EngineReport *to)
{
    Gpu *gpu = (Gpu *)engine;
    snprintf(to->hardware, sizeof to->hardware, "%.200s%s%s", gpu->device.name,
             is_decomposed(gpu) ? ", exchanging through " : "", is_decomposed(gpu) ? peers_describe(&gpu->peers) : "");
    to->device_bytes = gpu->device.peak_bytes;
    to->overlap = gpu->overlap.sum;
    gpu->overlap.sum = (Overlap){0};
    timing_report(&gpu->launcher, to);
}

static void destroy(Engine *engine)
{
    Gpu *gpu = (Gpu *)engine;
    if (!gpu)
        return;
    gpu_graphs_destroy(gpu);
    gpu_descent_destroy(gpu);
    gpu_perturbed_pairs_destroy(gpu);
    gpu_perturbed_terms_destroy(gpu);
    gpu_perturbed_motion_destroy(gpu);
    gpu_pull_destroy(gpu);
    gpu_mesh_destroy(gpu);
    gpu_halo_destroy(gpu);
    gpu_repartition_destroy(gpu);
    gpu_rank_sums_destroy(gpu);
    gpu_overlap_destroy(gpu);
    peers_close(&gpu->peers);
    launcher_destroy(&gpu->launcher);
    device_close(&gpu->device);
    traits_destroy(&gpu->traits);
    free(gpu);
}

const Backend cuda_backend = {.name = "gpu",
                              .available = device_exists,
                              .load = load,
                              .set_state = set_state,
                              .advance = advance,
                              .report = report,
                              .destroy = destroy,
                              .descend = descend,
                              .show_lowest = show_lowest,
                              .show_last_sound = show_last_sound};
