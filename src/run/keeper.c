/* Keeps the run's checkpoints. */
#include "run/keeper.h"
#include "base/memory.h"
#include "io/backup.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static SavedStep view_of(const Snapshot *snapshot)
{
    return (SavedStep){{.step = snapshot->step,
                        .globals = snapshot->globals,
                        .position = snapshot->position,
                        .velocity = snapshot->velocity,
                        .pull_centres_nm = snapshot->pull_centres_nm},
                       snapshot->memory};
}

static void *copy_of(const void *items, size_t n, size_t item_bytes)
{
    return memcpy(allocate(n, item_bytes), items, n * item_bytes);
}

void keeper_hold(Keeper *keeper, const Snapshot *snapshot)
{
    const size_t n_atoms = (size_t)keeper->setup->system->n_atoms;
    SavedStep *held = &keeper->held;
    saved_step_destroy(held);
    *held = view_of(snapshot);
    held->state.position = copy_of(snapshot->position, n_atoms, sizeof(Position));
    held->state.velocity = copy_of(snapshot->velocity, n_atoms, sizeof(Vec3));
    if (snapshot->pull_centres_nm)
        held->state.pull_centres_nm =
            copy_of(snapshot->pull_centres_nm, (size_t)keeper->start->record.n_pull_centres, sizeof(double[3]));
    held->memory.words = copy_of(snapshot->memory.words, snapshot->memory.n_words, sizeof(uint32_t));
}

static SavedStep lead_in_of(const Keeper *keeper, int events, int64_t step)
{
    const int64_t last_search = step - step % keeper->setup->list.search_interval;
    const bool may_hold = events & (EVENT_LAST | EVENT_STOP) && keeper->held.state.position;
    const SavedStep *saved = may_hold ? &keeper->held : &keeper->start->record.lead_in;
    return saved->state.step >= last_search && saved->state.step < step ? *saved : (SavedStep){0};
}

/* The checkpoint that a run resumes from is written again at its first step, and must not push out the one before. One
 * that was passed over may be damaged, or the only one of a later step. */
static Status make_way(const Keeper *keeper, const char **previous_path, Error *err)
{
    const Options *options = keeper->options;
    if (same_file(options->checkpoint_in, options->checkpoint)) {
        if (keeper->start->summary.by_tarn)
            *previous_path = NULL;
        return OK;
    }
    if (!same_file(options->checkpoint_in, options->old_checkpoint))
        TRY(back_up(options->old_checkpoint, err));
    return back_up(options->checkpoint, err);
}

static Status write_numbered(const Options *options, Checkpoint checkpoint, Error *err)
{
    char ending[64];
    snprintf(ending, sizeof ending, "_step%" PRId64 ".cpt", checkpoint.frame.step);
    char *path = with_ending(options->checkpoint, ending);
    checkpoint.previous_path = NULL;
    const Status status = cpt_write(path, &checkpoint, err);
    free(path);
    return status;
}

static Status write_checkpoint(void *context, const CheckpointDue *due, Error *err)
{
    const Keeper *keeper = context;
    const Options *options = keeper->options;
    const Alchemy *alchemy = &keeper->setup->params->alchemy;
    RunRecord record = keeper->start->record;
    record.choices = keeper->setup->choices;
    record.now = view_of(due->snapshot);
    record.lead_in = lead_in_of(keeper, due->moment.events, due->snapshot->step);
    record.outputs = (unsigned char *)due->record.bytes;
    record.n_output_bytes = due->record.n_bytes;
    record.exchanges = due->annex.exchanges;
    record.n_exchange_bytes = due->annex.n_exchange_bytes;
    Checkpoint checkpoint = {.n_atoms = record.n_atoms,
                             .n_thermostats = record.n_thermostats,
                             .frame = due->frame,
                             .part = keeper->start->part,
                             .path = alchemy->on ? &alchemy->path : NULL,
                             .record = &record,
                             .previous_path = options->old_checkpoint};
    if (due->moment.events & EVENT_FIRST && keeper->start->resumes)
        TRY(make_way(keeper, &checkpoint.previous_path, err));
    TRY(cpt_write(options->checkpoint, &checkpoint, err));
    return options->number_checkpoints ? write_numbered(options, checkpoint, err) : OK;
}

OutputStart keeper_output_start(Keeper *keeper)
{
    const Start *start = keeper->start;
    return (OutputStart){.step = start->first_step,
                         .record = {start->record.outputs, start->record.n_output_bytes},
                         .append = start->appends,
                         .resumes = start->resumes,
                         .write_checkpoint = write_checkpoint,
                         .context = keeper};
}

void keeper_destroy(Keeper *keeper)
{
    saved_step_destroy(&keeper->held);
}
