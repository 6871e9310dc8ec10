/* Queues the pull code. */
#include "cuda/pull.h"
#include "base/memory.h"
#include "cuda/engine.h"
#include "cuda/kernels/pull.h"
#include "model/pull_host.h"
#include "model/pull_snapshot.h"

#include <stdlib.h>

typedef struct GpuPull {
    PullArgs args;
    PullShiftArgs shifting;
    int64_t block_start;
} GpuPull;

#define ZEROED_ARRAY(device, array, n) \
    device_fill(device, LOCAL_STREAM, DEVICE_ARRAY(device, array, n), 0, (size_t)(n) * sizeof *(array))

static PullWork work_on_device(Device *device, const PullPlan *plan)
{
    PullWork w = plan->work;
    w.bodies = DEVICE_COPY_OF(device, w.bodies, w.n_bodies);
    w.chunks = DEVICE_COPY_OF(device, w.chunks, plan->n_chunks);
    w.members = DEVICE_COPY_OF(device, w.members, w.n_members);
    w.coordinates = DEVICE_COPY_OF(device, w.coordinates, w.n_coordinates);
    w.uses = DEVICE_COPY_OF(device, w.uses, plan->n_uses);
    DEVICE_ARRAY(device, w.slots, w.n_members);
    DEVICE_ARRAY(device, w.pbc_places, 3 * w.n_bodies);
    DEVICE_ARRAY(device, w.followed, 2 * w.n_bodies);
    DEVICE_ARRAY(device, w.sums, N_PULL_SUMS * w.n_bodies);
    DEVICE_ARRAY(device, w.centres, w.n_bodies);
    DEVICE_ARRAY(device, w.forces, MAX_COORDINATE_GROUPS * w.n_coordinates);
    ZEROED_ARRAY(device, w.samples, w.n_coordinates);
    DEVICE_ARRAY(device, w.rows, w.n_rows * w.n_coordinates);
    DEVICE_ARRAY(device, w.shifts, w.n_bodies);
    DEVICE_ARRAY(device, w.pushes, w.n_bodies);
    return w;
}

void gpu_pull_load(Gpu *gpu)
{
    const PullPlan *plan = gpu->setup->pull;
    if (!plan)
        return;
    Device *device = &gpu->device;
    GpuPull *own = gpu->pull = NEW(GpuPull, 1);
    PullArgs *a = &own->args;
    *a = (PullArgs){.work = work_on_device(device, plan),
                    .geometry = gpu->geometry,
                    .lambdas = gpu->alchemy.now,
                    .sums = gpu->stripes,
                    .lambda_sums = gpu->alchemy.sums};
    DEVICE_ARRAY(device, a->clock, 1);
    DEVICE_ARRAY(device, a->chunk_sums, (size_t)plan->n_chunks * N_PULL_SUMS);
    ZEROED_ARRAY(device, a->n_summed, 1);
    if (plan->has_constraints)
        own->shifting = (PullShiftArgs){.held = DEVICE_COPY_OF(device, plan->held, plan->n_held),
                                        .levers = DEVICE_COPY_OF(device, plan->levers, plan->n_levers),
                                        .shifts = a->work.shifts,
                                        .pushes = a->work.pushes,
                                        .slot_of_id = gpu->sorter.args.slot_of_id,
                                        .n_held = plan->n_held,
                                        .geometry = gpu->geometry,
                                        .sums = gpu->stripes};
}

void gpu_pull_start(Gpu *gpu, const State *state)
{
    if (!gpu->pull)
        return;
    PullHost host = pull_host_create(gpu->setup->pull, state);
    device_copy(&gpu->device, LOCAL_STREAM, gpu->pull->args.work.followed, host.work.followed,
                2 * (size_t)host.work.n_bodies * sizeof *host.work.followed);
    pull_host_destroy(&host);
    gpu->pull->block_start = state->step;
}

/* One rank hides the pull code beside the pairs. Several need sums over the ranks, which the local stream does. */
static StreamRole forces_stream(const Gpu *gpu)
{
    return is_decomposed(gpu) ? LOCAL_STREAM : NONLOCAL_STREAM;
}

void gpu_pull_link(Gpu *gpu)
{
    if (!gpu->pull)
        return;
    const Params *params = gpu->setup->params;
    const SortArgs *sorted = &gpu->sorter.args;
    PullLinkArgs a = {gpu->pull->args.work, gpu->pull->args.clock, {pull_step(params, gpu->step), params->t0_ps},
                      sorted->slot_of_id,   sorted->census.n_home, sorted->slots.site};
    LAUNCH(&gpu->launcher, &link_pull_kernel, a, .stage = STAGE_SORT, .stream = forces_stream(gpu),
           .n_threads = (size_t)MAX(a.work.n_members, a.work.n_bodies));
    gpu_sum_ranks(gpu, a.work.pbc_places, 3 * (size_t)a.work.n_bodies);
}

/* All ranks know the energy and the virial, so one adds them. */
static PullArgs args_now(const Gpu *gpu, bool tallies)
{
    PullArgs a = gpu->pull->args;
    a.slots = gpu->sorter.args.slots;
    a.tiers = gpu->force_tiers;
    a.faults = gpu->faults;
    a.tallies = tallies && ranks_index(gpu->ranks) == 0;
    return a;
}

static void queue_round(Gpu *gpu, PullArgs a, PullRound round, PullSequel sequel, StreamRole stream)
{
    a.round = round;
    LAUNCH(&gpu->launcher, &sum_bodies_kernels[is_decomposed(gpu) ? THEN_NOTHING : sequel], a, .stage = STAGE_PULL,
           .stream = stream, .n_threads = (size_t)(round.chunks.end - round.chunks.begin) * BLOCK_THREADS);
    if (is_decomposed(gpu))
        gpu_sum_ranks(gpu, a.work.sums + (size_t)round.bodies.begin * N_PULL_SUMS,
                      (size_t)(round.bodies.end - round.bodies.begin) * N_PULL_SUMS);
    if (is_decomposed(gpu) || round.chunks.end == round.chunks.begin)
        LAUNCH(&gpu->launcher, &pull_sequel_kernels[sequel], a, .stage = STAGE_PULL, .stream = stream,
               .n_threads = BLOCK_THREADS);
}

void gpu_pull_add(Gpu *gpu, ForcePass pass)
{
    const float weight = weight_of(gpu->setup->params, pass.weights, SLOW_PULL);
    if (!gpu->pull || (weight == 0.0f && pass.is_repeat))
        return;
    const PullPlan *plan = gpu->setup->pull;
    const StreamRole stream = forces_stream(gpu);
    PullArgs a = args_now(gpu, pass.energy);
    a.measures = pass.measure;
    a.weight = weight;
    const bool has_cylinders = a.work.cylinders.bodies.end > a.work.cylinders.bodies.begin;
    queue_round(gpu, a, a.work.groups, has_cylinders ? THEN_CENTRES : THEN_COORDINATES, stream);
    if (has_cylinders)
        queue_round(gpu, a, a.work.cylinders, THEN_COORDINATES, stream);
    if (weight != 0.0f && plan->has_potentials)
        LAUNCH(&gpu->launcher, &pull_atoms_kernel, a, .stage = STAGE_PULL, .stream = stream,
               .n_threads = (size_t)plan->n_chunks * BLOCK_THREADS);
}

void gpu_pull_constrain(Gpu *gpu, int work, bool ends_step)
{
    if (!gpu->pull || !gpu->setup->pull->has_constraints)
        return;
    PullArgs a = args_now(gpu, work & STEP_SUMS);
    a.steps_ahead = ends_step;
    a.needs_velocities = a.work.is_stochastic;
    queue_round(gpu, a, a.work.held, THEN_CONSTRAINTS, LOCAL_STREAM);
    PullShiftArgs shifting = gpu->pull->shifting;
    shifting.n_home = gpu->sorter.args.census.n_home;
    shifting.slots = a.slots;
    shifting.drive = gpu_dynamics_drive(gpu, work);
    shifting.adds_sums = work & STEP_SUMS;
    LAUNCH(&gpu->launcher, &shift_atoms_kernel, shifting, .stage = STAGE_PULL, .n_threads = (size_t)shifting.n_held);
}

static void copy(void *device, void *to, const void *from, size_t bytes)
{
    device_copy(device, LOCAL_STREAM, to, from, bytes);
    device_wait(device, LOCAL_STREAM);
}

void gpu_pull_fetch(Gpu *gpu, Block block, Snapshot *snapshot)
{
    if (!gpu->pull)
        return;
    if (ranks_index(gpu->ranks) == 0)
        pull_fill_snapshot((PullSource){&gpu->pull->args.work, copy, &gpu->device}, gpu->pull->block_start, block,
                           snapshot);
    gpu->pull->block_start = block.last_step + 1;
}

void gpu_pull_destroy(Gpu *gpu)
{
    free(gpu->pull);
}
