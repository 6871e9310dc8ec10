/* How fast the run goes, in wall time. */
#pragma once
#include "run/schedule.h"

#define SECONDS_PER_DAY 86400.0

/* Seconds from some fixed moment. */
double wall_clock_s(void);

typedef struct {
    int64_t n_steps;
    double seconds;
} Span;

double ns_per_day(Span span, double dt_ps);

/* The one line on stderr that is rewritten as the run goes. */
typedef struct {
    const Schedule *schedule;
    bool enabled, on_screen;
    double next_update_s;
} Progress;

/* `so_far` is the span that ends with `step`. Most calls do nothing, and the last step clears the line. */
void progress_update(Progress *progress, int64_t step, Span so_far);
/* In its place, in a rerun. */
void progress_count_frames(Progress *progress, Span so_far);
/* In its place, in a minimisation: a line for each accepted step, which stays. */
void progress_descend(const Progress *progress, const DescentRecord *record, double potential);
void progress_end(Progress *progress);
