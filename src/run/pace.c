/* How fast the run goes, in wall time. */
#include "run/pace.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

enum { PROGRESS_COLUMNS = 78 };

static const double UPDATE_INTERVAL_S = 0.5;

double wall_clock_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double ns_per_day(Span span, double dt_ps)
{
    return 1e-3 * dt_ps * (double)span.n_steps * SECONDS_PER_DAY / span.seconds;
}

static bool is_due(const Progress *progress)
{
    return progress->enabled && wall_clock_s() >= progress->next_update_s;
}

static void show(Progress *progress, const char *line)
{
    fprintf(stderr, "\r%-*s\r", PROGRESS_COLUMNS, line); /* any other message then starts at the margin */
    progress->on_screen = true;
    progress->next_update_s = wall_clock_s() + UPDATE_INTERVAL_S;
}

void progress_count_frames(Progress *progress, Span so_far)
{
    if (!is_due(progress))
        return;
    char line[64];
    snprintf(line, sizeof line, "frame %" PRId64 ", %.1f a second", so_far.n_steps,
             (double)so_far.n_steps / so_far.seconds);
    show(progress, line);
}

void progress_descend(const Progress *progress, const DescentRecord *record, double potential)
{
    if (progress->enabled)
        fprintf(stderr, "Step=%5" PRId64 ", Dmax= %6.1e nm, Epot= %12.5e Fmax= %11.5e, atom= %" PRId32 "\n",
                record->step, record->length_nm, potential, record->point.largest, record->point.atom + 1);
}

void progress_update(Progress *progress, int64_t step, Span so_far)
{
    const Schedule *schedule = progress->schedule;
    if (step == schedule->last_step)
        progress_end(progress);
    if (step == schedule->last_step || !is_due(progress))
        return;
    const double speed = ns_per_day(so_far, schedule->params->dt_ps);
    char line[160];
    if (schedule->last_step == NO_STEP) {
        snprintf(line, sizeof line, "step %" PRId64 ", %.1f ns/day", step, speed);
    } else {
        const double left_s = round((double)(schedule->last_step - step) * so_far.seconds / (double)so_far.n_steps);
        snprintf(line, sizeof line, "step %" PRId64 " of %" PRId64 ", %.1f ns/day, %.0f:%02.0f:%02.0f left", step,
                 schedule->last_step, speed, floor(left_s / 3600.0), floor(fmod(left_s, 3600.0) / 60.0),
                 fmod(left_s, 60.0));
    }
    show(progress, line);
}

void progress_end(Progress *progress)
{
    if (progress->on_screen)
        fprintf(stderr, "%*s\r", PROGRESS_COLUMNS, "");
    progress->on_screen = false;
}
