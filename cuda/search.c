/* A search step's work before the forces: migration, the sort, and all that is indexed by slot. */
#include "base/memory.h"
#include "cuda/engine.h"
#include "cuda/perturbed_motion.h"
#include "cuda/perturbed_pairs.h"
#include "cuda/perturbed_terms.h"
#include "cuda/pull.h"
#include "model/step.h"

#include <stdlib.h>

static Status report_status(const Gpu *gpu, Error *err)
{
    const Report *report = gpu->pinned_report;
    TRY(device_status(&gpu->device, err));
    if (report->outcome.fault)
        return RUN_FAILED; /* explained by all ranks together */
    if (report->findings.lists[LOCAL].out_of_range || report->findings.lists[NONLOCAL].out_of_range) {
        error_cause(err, NO_ORIGIN,
                    "the box is too thin for the GPU's pair list: in a box about two cut-offs wide, "
                    "a rank can hold %d atoms",
                    1 << IMAGED_SLOT_BITS);
        error_cure(err, "use more ranks, or a wider box");
        return RUN_FAILED;
    }
    return check_box_fits(gpu->setup, report->outcome.globals.box, gpu->step, err);
}

Status gpu_read_report(Gpu *gpu, Error *err)
{
    device_copy(&gpu->device, LOCAL_STREAM, gpu->pinned_report, gpu->report, sizeof(Report));
    gpu_explain_need(gpu);
    peers_wait(&gpu->peers, LOCAL_STREAM);
    gpu_overlap_collect(gpu);
    const Status status = ranks_agree(gpu->ranks, report_status(gpu, err), err);
    if (status != OK) {
        const Fault fault = gpu->device.status == OK ? gpu->pinned_report->outcome.fault : NO_FAULT;
        TRY(explosion_check(gpu_witness(gpu), fault, gpu->last_search, err));
    }
    return status;
}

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
    Placed *spare = gpu->sound.placed;
    gpu->sound =
        (SoundAtoms){gpu->sorter.args.placed, gpu->sorter.args.census.n_home, gpu->pinned_report->outcome.globals.box};
    gpu->sorter.args.placed = spare;
    gpu_graphs_outdate_lanes(gpu);
    const ListSize *lists = gpu->pinned_report->findings.lists;
    domain_note_work(gpu->domain, ((double)lists[LOCAL].n_units + lists[NONLOCAL].n_units) * LIST_ALIGNMENT);
    return gpu_bonded_accept(gpu, err);
}

bool gpu_show_last_sound(Gpu *gpu, Snapshot *snapshot)
{
    const SoundAtoms *sound = &gpu->sound;
    if (gpu->last_search == NEVER_SEARCHED)
        return false;
    Placed *placed = NEW(Placed, sound->n_home);
    device_copy(&gpu->device, LOCAL_STREAM, placed, sound->placed, (size_t)sound->n_home * sizeof *placed);
    device_wait(&gpu->device, LOCAL_STREAM);
    const bool fetched = !ranks_any(gpu->ranks, gpu->device.status != OK);
    if (fetched) {
        Position *home = NEW(Position, sound->n_home);
        int32_t *ids = domain_home_ids(gpu->domain, sound->n_home);
        for (int32_t slot = 0; slot < sound->n_home; slot++) {
            const Vec3 x = placed[slot].x;
            ids[slot] = placed[slot].id;
            home[slot] = position_from_nm(sound->box, (const double[]){x.x, x.y, x.z});
        }
        domain_gather(gpu->domain, home, sizeof *home, snapshot->position);
        free(home);
        snapshot->step = gpu->last_search;
        snapshot->box = sound->box;
    }
    free(placed);
    return fetched;
}
