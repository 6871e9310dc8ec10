/* A search step's work before the forces: migration, the sort, and all that is indexed by slot. */
#include "cuda/engine.h"
#include "cuda/perturbed_motion.h"
#include "cuda/perturbed_pairs.h"
#include "cuda/perturbed_terms.h"
#include "cuda/pull.h"
#include "model/step.h"

/* Leaves on the stage all atoms that this rank is to hold. */
static Status fill_stage(Gpu *gpu, Error *err)
{
    const bool first = gpu->last_search == NEVER_SEARCHED;
    if (first)
        gpu_sort_receive_atoms(gpu);
    if (is_decomposed(gpu))
        TRY(gpu_repartition(gpu, err));
    else if (!first)
        gpu_dynamics_stage(gpu);
    if (first || is_decomposed(gpu))
        gpu_mesh_fit_brick(gpu);
    return OK;
}

Status gpu_search(Gpu *gpu, Error *err)
{
    Device *device = &gpu->device;
    if (gpu->reproducible && !is_decomposed(gpu)) /* else the cells would follow the box of the host's last look */
        TRY(gpu_read_report(gpu, err));
    device_fill(device, LOCAL_STREAM, &gpu->report->findings, 0, sizeof(Findings));
    TRY(fill_stage(gpu, err));
    gpu_sort_atoms(gpu);
    device_order(device, LOCAL_STREAM, NONLOCAL_STREAM);
    gpu_dynamics_link(gpu);
    gpu_chains_link(gpu);
    gpu_sites_link(gpu);
    gpu_bonded_assign(gpu);
    gpu_perturbed_terms_link(gpu);
    gpu_perturbed_motion_link(gpu);
    gpu_pull_link(gpu);
    gpu_pairs_search(gpu);
    gpu_perturbed_pairs_search(gpu);
    if (is_decomposed(gpu)) { /* the host's part of this passes while the device searches */
        gpu_halo_prepare(gpu, &gpu->repartition.route);
        gpu_halo_link(gpu);
        gpu_mesh_connect_brick(gpu);
    }
    device_order(device, NONLOCAL_STREAM, LOCAL_STREAM);
    TRY(gpu_read_report(gpu, err));
    while (ranks_any(gpu->ranks, gpu_pairs_make_room(gpu))) {
        gpu_pairs_search(gpu);
        TRY(gpu_read_report(gpu, err));
    }
    while (gpu->perturbed_pairs && ranks_any(gpu->ranks, gpu_perturbed_pairs_make_room(gpu))) {
        gpu_perturbed_pairs_search(gpu);
        TRY(gpu_read_report(gpu, err));
    }
    gpu->last_search = gpu->step;
    gpu_keep_sound(gpu);
    gpu_graphs_outdate_lanes(gpu);
    const ListSize *lists = gpu->pinned_report->findings.lists;
    domain_note_work(gpu->domain, ((double)lists[LOCAL].n_units + lists[NONLOCAL].n_units) * LIST_ALIGNMENT);
    return gpu_bonded_accept(gpu, err);
}
