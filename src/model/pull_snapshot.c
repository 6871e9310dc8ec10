#include "model/pull_snapshot.h"

#include "base/memory.h"

#include <stdlib.h>

static void fill_rows(PullSource source, int64_t first_step, int64_t last_step, Snapshot *snapshot)
{
    const PullWork *w = source.work;
    const int64_t interval = w->sample_interval, end = last_step / interval + 1;
    for (int64_t row = MAX((first_step + interval - 1) / interval, end - w->n_rows), n; row < end; row += n) {
        n = MIN(end - row, w->n_rows - row % w->n_rows);
        source.copy(source.context, snapshot->pull_rows + (size_t)snapshot->n_pull_rows * w->n_coordinates,
                    w->rows + row % w->n_rows * w->n_coordinates, (size_t)n * w->n_coordinates * sizeof *w->rows);
        snapshot->n_pull_rows += (int)n;
    }
}

void pull_fill_snapshot(PullSource source, int64_t first_step, Block block, Snapshot *snapshot)
{
    const PullWork *w = source.work;
    snapshot->n_pull_rows = 0;
    if (snapshot->pull_rows && w->sample_interval > 0)
        fill_rows(source, first_step, block.last_step, snapshot);
    if (!snapshot->pull_centres_nm || !(block.wants & WANT_RESUMPTION))
        return;
    const int n_groups = w->groups.bodies.end;
    Position *followed = NEW(Position, n_groups);
    source.copy(source.context, followed, followed_centre(w, 0, block.last_step), (size_t)n_groups * sizeof *followed);
    for (int g = 0; g < n_groups; g++)
        position_to_nm(snapshot->box, followed[g], snapshot->pull_centres_nm[g]);
    free(followed);
}
