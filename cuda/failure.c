/* How the host learns whether the steps have gone well, and what it can show if they have not. */
#include "base/memory.h"
#include "cuda/engine.h"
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

void gpu_keep_sound(Gpu *gpu)
{
    SortArgs *sorted = &gpu->sorter.args;
    Placed *spare = gpu->sound.placed;
    gpu->sound = (SoundAtoms){sorted->placed, sorted->census.n_home, gpu->pinned_report->outcome.globals.box};
    sorted->placed = spare;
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
