/* Masses and constraints that differ between states A and B. */
#include "cuda/perturbed_motion.h"

#include "base/memory.h"
#include "cuda/engine.h"
#include "cuda/kernels/perturbed_motion.h"
#include "model/perturbed_motion_plan.h"

#include <stdlib.h>

struct GpuPerturbedMotion {
    DialArgs dials; /* none at a fixed lambda */
    MotionSlopeArgs slopes;
    int gauge_threads;
};

static void load_dials(Gpu *gpu)
{
    const Dials *planned = &gpu->setup->perturbed_motion->dials;
    Dials all = {NEW(Dial, planned->n), planned->n, planned->n};
    for (size_t d = 0; d < planned->n; d++)
        all.items[d] = planned->items[d];
    ChainPatches patches = chain_patches_create(&gpu->setup->chains, LEAST_PATCH, LARGEST_PATCH);
    add_patch_dials(&all, gpu->setup, &patches);
    chain_patches_destroy(&patches);

    const ChainArgs *chains = &gpu->chains.args;
    const Chain *gauged = &gpu->perturbed_motion->slopes.gauged;
    gpu->perturbed_motion->dials = (DialArgs){.n = all.n,
                                              .dials = DEVICE_COPY_OF(&gpu->device, all.items, all.n),
                                              .tables = {{[TABLE_GROUP_TYPES] = (void *)gpu->dynamics.types,
                                                          [TABLE_HELD_LENGTHS] = (void *)gpu->chains.held,
                                                          [TABLE_COUPLING] = (void *)gpu->dynamics.coupling.coupling,
                                                          [TABLE_CHAIN_ATOMS] = (void *)chains->whole.atoms,
                                                          [TABLE_CHAIN_BONDS] = (void *)chains->whole.bonds,
                                                          [TABLE_GAUGED_ATOMS] = (void *)gauged->atoms,
                                                          [TABLE_GAUGED_BONDS] = (void *)gauged->bonds,
                                                          [TABLE_PATCH_ATOMS] = (void *)chains->atoms,
                                                          [TABLE_PATCH_BONDS] = (void *)chains->bonds,
                                                          [TABLE_SEAMS] = (void *)chains->seams}},
                                              .path = gpu->alchemy.path,
                                              .now = gpu->alchemy.now};
    free(all.items);
}

void gpu_perturbed_motion_load(Gpu *gpu)
{
    const PerturbedMotionPlan *plan = gpu->setup->perturbed_motion;
    if (!plan)
        return;
    Device *device = &gpu->device;
    const Chains *gauged = &plan->gauged;
    struct GpuPerturbedMotion *own = gpu->perturbed_motion = NEW(struct GpuPerturbedMotion, 1);
    own->slopes = (MotionSlopeArgs){.sums = gpu->alchemy.sums,
                                    .n_masses = plan->n_masses,
                                    .masses = DEVICE_COPY_OF(device, plan->masses, plan->n_masses),
                                    .geometry = gpu->geometry,
                                    .spans = DEVICE_COPY_OF(device, gauged->spans, gauged->n),
                                    .ids = DEVICE_COPY_OF(device, gauged->ids, gauged->n_atoms),
                                    .change_nm = DEVICE_COPY_OF(device, plan->gauged_change_nm, gauged->n_bonds),
                                    .gauged = gpu_chains_room(device, gauged)};
    own->gauge_threads = LEAST_PATCH;
    for (int32_t c = 0; c < gauged->n; c++)
        if (gauged->spans[c].n_atoms > LEAST_PATCH)
            own->gauge_threads = LARGEST_PATCH;
    if (plan->grows)
        load_dials(gpu);
}

void gpu_perturbed_motion_link(Gpu *gpu)
{
    if (!gpu->perturbed_motion)
        return;
    MotionSlopeArgs *a = &gpu->perturbed_motion->slopes;
    a->n_home = gpu->sorter.args.census.n_home;
    a->slot_of_id = gpu->sorter.args.slot_of_id;
    a->slots = gpu->sorter.args.slots;
}

void gpu_perturbed_motion_follow(Gpu *gpu)
{
    struct GpuPerturbedMotion *own = gpu->perturbed_motion;
    if (own)
        LAUNCH(&gpu->launcher, &turn_dials_kernel, own->dials, .stage = STAGE_PERTURBED, .n_threads = own->dials.n);
}

static void add_kinetic_slope(Gpu *gpu)
{
    MotionSlopeArgs *a = &gpu->perturbed_motion->slopes;
    LAUNCH(&gpu->launcher, &kinetic_slope_kernel, *a, .stage = STAGE_PERTURBED, .n_threads = a->n_masses);
}

void gpu_perturbed_motion_before_move(Gpu *gpu, int work)
{
    struct GpuPerturbedMotion *own = gpu->perturbed_motion;
    if (!own)
        return;
    own->slopes.drive = gpu_dynamics_drive(gpu, work);
    LAUNCH(&gpu->launcher, &length_slope_kernel, own->slopes, .stage = STAGE_PERTURBED,
           .n_threads = (size_t)gpu->setup->perturbed_motion->gauged.n * (size_t)own->gauge_threads,
           .block_threads = own->gauge_threads);
    add_kinetic_slope(gpu);
}

void gpu_perturbed_motion_after_move(Gpu *gpu)
{
    if (gpu->perturbed_motion)
        add_kinetic_slope(gpu);
}

void gpu_perturbed_motion_destroy(Gpu *gpu)
{
    free(gpu->perturbed_motion);
}
