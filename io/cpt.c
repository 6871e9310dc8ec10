/* Writes checkpoints. */
#include "io/cpt.h"
#include "base/memory.h"
#include "io/cpt_layout.h"
#include "io/out_file.h"
#include "io/xdr.h"

#include <time.h>

static void put_ints(FILE *stream, const int32_t *values, size_t n)
{
    for (size_t i = 0; i < n; i++)
        xdr_put_int(stream, values[i]);
}

static bool has_pull_centres(const Checkpoint *checkpoint)
{
    return checkpoint->record && checkpoint->record->n_pull_centres > 0;
}

static int32_t entries_of(const Checkpoint *checkpoint)
{
    return 1 << CPT_BOX | 1 << CPT_POSITIONS | (checkpoint->frame.series[SERIES_VELOCITY] ? 1 << CPT_VELOCITIES : 0) |
           (checkpoint->path ? 1 << CPT_LAMBDAS | 1 << CPT_LAMBDA_STATE : 0) |
           (has_pull_centres(checkpoint) ? 1 << CPT_PULL_CENTRES : 0);
}

static void put_header(FILE *stream, const Checkpoint *checkpoint)
{
    char date[64];
    const time_t now = time(NULL);
    strftime(date, sizeof date, "%a %b %e %T %Y", localtime_r(&now, &(struct tm){0}));
    const char *const texts[] = {TARN_VERSION, "", "", "", CPT_PROGRAM, date};
    xdr_put_int(stream, CPT_MAGIC);
    for (size_t i = 0; i < COUNT(texts); i++)
        xdr_put_string(stream, texts[i]);
    const int32_t leap_frog = 0, part = MAX(checkpoint->part, 1);
    const int32_t run[] = {CPT_OLDEST_VERSION, checkpoint->n_atoms, checkpoint->n_thermostats, leap_frog, part};
    put_ints(stream, run, COUNT(run));
    xdr_put_int64(stream, checkpoint->frame.step);
    xdr_put_double(stream, checkpoint->frame.time_ps);
    const int32_t one_rank[] = {1, 1, 1, 1, 0}; /* ranks, their grid, and PME ranks */
    put_ints(stream, one_rank, COUNT(one_rank));
    /* Of the state, the kinetic energies and the history of energies. */
    const int32_t flags[] = {entries_of(checkpoint), 0, 0};
    put_ints(stream, flags, COUNT(flags));
}

static void put_entry(FILE *stream, const float *values, size_t n)
{
    xdr_put_int(stream, (int32_t)n);
    xdr_put_int(stream, CPT_FLOAT);
    xdr_put_floats(stream, values, n);
}

static void put_lambdas(FILE *stream, const LambdaPath *path, int64_t step)
{
    float lambdas[N_LAMBDAS];
    for (LambdaKind kind = 0; kind < N_LAMBDAS; kind++)
        lambdas[kind] = (float)lambda_at(path, kind, step);
    put_entry(stream, lambdas, N_LAMBDAS);
}

static void put_pull_centres(FILE *stream, const State *state, int n_groups)
{
    put_ints(stream, (const int32_t[]){3 * n_groups, CPT_DOUBLE}, 2);
    for (int k = 0; k < 3 * n_groups; k++)
        xdr_put_double(stream, state->pull_centres_nm[k / 3][k % 3]);
}

/* An empty list would stop mdrun, and the name of a real log would make it append by overwriting that log. */
static void put_output_files(FILE *stream)
{
    xdr_put_int(stream, 1);
    xdr_put_string(stream, "use-noappend.log");
    xdr_put_int64(stream, 0);
}

static void put_plain(FILE *stream, const void *content)
{
    const Checkpoint *checkpoint = content;
    const Frame *frame = &checkpoint->frame;
    put_header(stream, checkpoint);
    if (checkpoint->path)
        put_lambdas(stream, checkpoint->path, frame->step);
    put_entry(stream, (const float *)frame->box, 9);
    for (Series s = SERIES_POSITION; s <= SERIES_VELOCITY; s++)
        if (frame->series[s])
            put_entry(stream, frame->series[s], 3 * (size_t)checkpoint->n_atoms);
    if (checkpoint->path)
        put_ints(stream, (const int32_t[]){1, CPT_INT, checkpoint->path->first_state}, 3);
    if (has_pull_centres(checkpoint))
        put_pull_centres(stream, &checkpoint->record->now.state, checkpoint->record->n_pull_centres);
    put_output_files(stream);
    xdr_put_int(stream, CPT_FOOTER);
}

static void put_checkpoint(FILE *stream, const void *content)
{
    const Checkpoint *checkpoint = content;
    if (checkpoint->record)
        cpt_put_sealed(stream, put_plain, checkpoint, checkpoint->record);
    else
        put_plain(stream, checkpoint);
}

Status cpt_write(const char *path, const Checkpoint *checkpoint, Error *err)
{
    return replace_file_keeping(path, checkpoint->previous_path, put_checkpoint, checkpoint, err);
}
