/* Keeps the patches of the chains of constraints, and queues their kernels. */
#include "base/memory.h"
#include "cuda/engine.h"
#include "model/chain_patches.h"

#include <stdlib.h>

/* Each block that finishes a chain looks at all its seams. So a huge chain gets fewer blocks than it has patches. */
enum { MOST_SEAM_LOOKS = 1 << 18, LEAST_STITCHES = 16 };

static void load_stitches(Gpu *gpu, const ChainPatches *patches)
{
    GpuChains *chains = &gpu->chains;
    Stitch *stitches = NEW(Stitch, patches->n_cut + patches->n_cut_chains);
    for (const CutChain *cut = patches->cut_chains; cut < patches->cut_chains + patches->n_cut_chains; cut++) {
        const int32_t most = MAX(LEAST_STITCHES, MOST_SEAM_LOOKS / (cut->n_seams + 1));
        const int32_t each = MAX(1, (cut->n_patches + most - 1) / most), end = cut->first_patch + cut->n_patches;
        for (int32_t first = cut->first_patch; first == cut->first_patch || first < end; first += each)
            stitches[chains->n_stitches++] = (Stitch){.span = cut->span,
                                                      .first_patch = first,
                                                      .end_patch = MIN(first + each, end),
                                                      .first_seam = cut->first_seam,
                                                      .n_seams = cut->n_seams,
                                                      .leads = first == cut->first_patch};
    }
    Device *device = &gpu->device;
    ChainArgs *a = &chains->args;
    a->stitches = DEVICE_COPY_OF(device, stitches, chains->n_stitches);
    free(stitches);
    a->seams = DEVICE_COPY_OF(device, patches->seams, patches->n_seams);
    const int32_t n_entries = patches->n_cut * patches->size;
    DEVICE_ARRAY(device, a->results, n_entries);
    DEVICE_ARRAY(device, a->reached, n_entries);
    DEVICE_ARRAY(device, a->virials, n_entries);
    device_fill(device, LOCAL_STREAM, a->results, 0, (size_t)n_entries * sizeof *a->results); /* rims are read too */
}

Chain gpu_chains_room(Device *device, const Chains *plan)
{
    Chain all = {.atoms = DEVICE_COPY_OF(device, plan->atoms, plan->n_atoms),
                 .bonds = DEVICE_COPY_OF(device, plan->bonds, plan->n_bonds)};
    DEVICE_ARRAY(device, all.atom_work, plan->n_atoms);
    DEVICE_ARRAY(device, all.bond_work, plan->n_bonds);
    DEVICE_ARRAY(device, all.places, plan->n_atoms);
    DEVICE_ARRAY(device, all.moves, plan->n_atoms);
    DEVICE_ARRAY(device, all.responses, plan->n_atoms);
    DEVICE_ARRAY(device, all.pulls, 2 * plan->n_bonds);
    return all;
}

void gpu_chains_load_whole(Gpu *gpu)
{
    const Chains *plan = &gpu->setup->chains;
    gpu->chains.args.whole_ids = DEVICE_COPY_OF(&gpu->device, plan->ids, plan->n_atoms);
    gpu->chains.args.whole = gpu_chains_room(&gpu->device, plan);
}

void gpu_chains_load(Gpu *gpu)
{
    const Chains *plan = &gpu->setup->chains;
    gpu->chains.held = DEVICE_COPY_OF(&gpu->device, gpu->setup->held, gpu->setup->system->n_constraints);
    if (plan->n == 0 || minimises(gpu->setup->params))
        return;
    Device *device = &gpu->device;
    GpuChains *chains = &gpu->chains;
    ChainPatches patches = chain_patches_create(plan, LEAST_PATCH, LARGEST_PATCH);
    const int32_t n_entries = patches.n * patches.size;
    chains->patch_size = patches.size;
    chains->link = (LinkChainsArgs){.n_entries = n_entries,
                                    .ids = DEVICE_COPY_OF(device, patches.ids, n_entries),
                                    .slot_of_id = gpu->sorter.args.slot_of_id};
    DEVICE_ARRAY(device, chains->link.slots, n_entries);
    chains->args = (ChainArgs){.geometry = gpu->geometry,
                               .sums = gpu->stripes,

                               .n_cut = patches.n_cut,
                               .n_moved = DEVICE_COPY_OF(device, patches.n_moved, patches.n),
                               .ids = chains->link.ids,
                               .entry_slots = chains->link.slots,
                               .atoms = DEVICE_COPY_OF(device, patches.atoms, n_entries),
                               .bonds = DEVICE_COPY_OF(device, patches.bonds, n_entries),
                               .slot_of_id = chains->link.slot_of_id};
    if (patches.n_cut_chains > 0) {
        load_stitches(gpu, &patches);
        gpu_chains_load_whole(gpu);
    }
    chain_patches_destroy(&patches);
}

void gpu_chains_link(Gpu *gpu)
{
    GpuChains *chains = &gpu->chains;
    chains->args.n_home = chains->link.n_home = gpu->sorter.args.census.n_home;
    LAUNCH(&gpu->launcher, &link_chains_kernel, chains->link, .stage = STAGE_SORT, .stream = NONLOCAL_STREAM,
           .n_threads = (size_t)chains->link.n_entries);
}

void gpu_chains_start_move(Gpu *gpu, int work)
{
    if (gpu->setup->chains.n == 0)
        return;
    GpuChains *chains = &gpu->chains;
    const bool sums = work & STEP_SUMS;
    chains->args.drive = gpu_dynamics_drive(gpu, work);
    chains->args.faults = gpu->faults;
    chains->args.slots = gpu->sorter.args.slots;
    device_order(&gpu->device, LOCAL_STREAM, NONLOCAL_STREAM);
    LAUNCH(&gpu->launcher, &move_patches_kernels[sums], chains->args, .stage = STAGE_CHAINS, .stream = NONLOCAL_STREAM,
           .n_threads = (size_t)chains->link.n_entries, .block_threads = chains->patch_size);
    LAUNCH(&gpu->launcher, &stitch_patches_kernels[sums], chains->args, .stage = STAGE_CHAINS,
           .stream = NONLOCAL_STREAM, .n_threads = (size_t)chains->n_stitches * (size_t)chains->patch_size,
           .block_threads = chains->patch_size, .early = chains->link.n_entries > 0);
}

void gpu_chains_finish_move(Gpu *gpu)
{
    if (gpu->setup->chains.n > 0)
        device_order(&gpu->device, NONLOCAL_STREAM, LOCAL_STREAM);
}

void gpu_chains_measure(Gpu *gpu, StreamRole stream)
{
    const SortArgs *sorted = &gpu->sorter.args;
    LengthArgs a = {.n = (int32_t)gpu->setup->system->n_constraints,
                    .n_home = sorted->census.n_home,
                    .held = gpu->chains.held,
                    .slot_of_id = sorted->slot_of_id,
                    .site = sorted->slots.site,
                    .geometry = gpu->geometry,
                    .sums = gpu->stripes};
    LAUNCH(&gpu->launcher, &measure_lengths_kernel, a, .stage = STAGE_COUPLING, .stream = stream,
           .n_threads = (size_t)a.n);
}
