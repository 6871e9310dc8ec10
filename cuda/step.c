/* One time step, on three streams.
 *
 *   local     | prune, local pairs ...................................... | update |
 *   nonlocal  | pack | x halo | bonded, nonlocal pairs | f halo | unpack  |
 *   mesh      | spread | to slabs | FFT, solve, FFT | to bricks | gather   |
 *
 * The host waits only for messages that go by MPI (lanes.c), and first queues all that needs no other rank. */
#include "cuda/engine.h"
#include "cuda/perturbed_motion.h"
#include "cuda/pull.h"

void gpu_queue_forces(Gpu *gpu, ForcePass pass)
{
    Device *device = &gpu->device;
    const bool replays = is_decomposed(gpu) && peers_are_all_direct(&gpu->peers) && !pass.energy && !pass.is_rare &&
                         !gpu->launcher.timing && !gpu->overlap.recording;
    const bool meshes = gpu->setup->mesh.order && weight_of(gpu->setup->params, pass.weights, SLOW_MESH) != 0.0f;
    gpu_overlap_mark(gpu, STEP_BEGINS, LOCAL_STREAM);
    device_order(device, LOCAL_STREAM, NONLOCAL_STREAM);
    if (meshes) {
        device_order(device, LOCAL_STREAM, MESH_STREAM);
        if (is_decomposed(gpu)) /* the mesh has the longest way to go: it must start before pairs fill the device */
            device_order(device, MESH_STREAM, LOCAL_STREAM);
        gpu_mesh_spread(gpu, pass);
    } else {
        gpu_overlap_mark(gpu, MESH_ENDS, LOCAL_STREAM);
    }
    if (!pass.is_repeat)
        gpu_dynamics_prepare(gpu);
    if (!is_decomposed(gpu))
        gpu_pull_add(gpu, pass);
    gpu_overlap_mark(gpu, LOCAL_BEGINS, LOCAL_STREAM);
    gpu_queue_pairs(gpu, LOCAL, pass);
    gpu_overlap_mark(gpu, LOCAL_ENDS, LOCAL_STREAM);
    if (replays) {
        gpu_replay_lane(gpu, NONLOCAL_STREAM, pass);
        if (meshes)
            gpu_replay_lane(gpu, MESH_STREAM, (ForcePass){.weights = pass.weights});
    } else {
        gpu_queue_lanes(gpu, NONLOCAL_STREAM, meshes ? MESH_STREAM : NONLOCAL_STREAM, pass);
    }
    device_order(device, NONLOCAL_STREAM, LOCAL_STREAM);
    if (meshes)
        device_order(device, MESH_STREAM, LOCAL_STREAM);
    if (is_decomposed(gpu))
        gpu_pull_add(gpu, pass);
    gpu_sites_spread(gpu, pass.energy);
    gpu_settle_forces(gpu);
}

/* From the plain forces to those of this step. */
static void queue_rest_of_forces(Gpu *gpu, ForceWeights weights)
{
    const ForceWeights rest = rest_of_weights(weights);
    if (gpu->setup->params->slow_forces == SLOW_MESH) {
        gpu_mesh_gather_again(gpu, rest.slow);
        gpu_sites_spread(gpu, false);
        gpu_settle_forces(gpu);
    } else {
        gpu_queue_forces(gpu, (ForcePass){.weights = rest, .is_rare = true, .is_repeat = true});
    }
}

static void queue_move(Gpu *gpu, int work, bool ends_step)
{
    gpu_chains_start_move(gpu, work);
    gpu_dynamics_move(gpu, work, ends_step);
    gpu_chains_finish_move(gpu);
    gpu_pull_constrain(gpu, work, ends_step);
}

/* See needs_rehearsal. */
typedef enum { ONLY_TAKE, REHEARSAL, AFTER_REHEARSAL } Take;

/* With multiple time stepping, a step that shows forces or sums energies takes its forces in parts: first the plain
 * ones, with which a trial move gives the virial of the constraints. */
static void queue_take(Gpu *gpu, StepPlan plan, Take take)
{
    const Setup *setup = gpu->setup;
    const ForceWeights weights = plan.weights;
    const int work = plan.work | plan.shown_work;
    const bool energy = work & STEP_ENERGY, in_parts = setup->params->mts_factor > 0 && (energy || plan.shows_forces);
    const bool tries = in_parts && energy && setup->system->n_constraints + setup->system->n_settles > 0;
    if (tries)
        gpu_trial_make_room(gpu, &gpu->trial);
    if (plan.measure)
        gpu_alchemy_clear(gpu);
    gpu_queue_forces(gpu, (ForcePass){.prune = plan.prune,
                                      .energy = energy,
                                      .weights = in_parts ? PLAIN_WEIGHTS : weights,
                                      .is_rare = in_parts,
                                      .is_repeat = take == AFTER_REHEARSAL,
                                      .measure = plan.measure});
    if (plan.groups)
        gpu_energy_groups_sum(gpu);
    if (plan.stage) {
        gpu_dynamics_stage(gpu);
        device_copy(&gpu->device, LOCAL_STREAM, &gpu->report->begun, &gpu->report->outcome.globals, sizeof(Globals));
    }
    if (plan.measure)
        gpu_perturbed_motion_before_move(gpu, work);
    if (tries) {
        gpu_trial_begin(gpu, &gpu->trial);
        queue_move(gpu, work, false);
        gpu_trial_undo(gpu);
    }
    if (in_parts)
        queue_rest_of_forces(gpu, weights);
    queue_move(gpu, work, take != REHEARSAL);
    if (plan.measure)
        gpu_perturbed_motion_after_move(gpu);
    if (tries)
        gpu_trial_keep_virial(gpu);
    gpu_dynamics_couple(gpu, take == REHEARSAL ? plan.shown_work : work, plan.since_closing);
    gpu_sites_place(gpu);
}

void gpu_queue_step(Gpu *gpu, StepPlan plan)
{
    gpu->faults.parity = plan.is_odd;
    gpu_overlap_begin(gpu);
    if (plan.rehearses) {
        gpu_trial_make_room(gpu, &gpu->rehearsal);
        gpu_trial_begin(gpu, &gpu->rehearsal);
        queue_take(gpu, plan, REHEARSAL);
        gpu_trial_restore(gpu, &gpu->rehearsal);
        queue_take(gpu, (StepPlan){.work = plan.work, .weights = plan.weights}, AFTER_REHEARSAL);
    } else {
        queue_take(gpu, plan, ONLY_TAKE);
    }
    gpu_alchemy_end_step(gpu);
    if (!gpu->overlap.recording) /* after a search, while the device has this step to do */
        gpu_capture_lanes(gpu);
}
