/* What the clock and the signals add to the schedule. */
#include "run/watch.h"
#include "base/memory.h"
#include "run/pace.h"

#include <stdlib.h>

/* Searches that come within BRISK_S take the looks, which thus cut no graph of steps in two. A stop waits PATIENCE_S
 * for a search, since mpirun leaves a second after TERM. Holding the state costs nothing beside SLOW_S. */
static const double LOOK_S = 0.1, BRISK_S = 0.25, PATIENCE_S = 0.4, SLOW_S = 2.0;
static const double USED_SHARE_OF_HOURS = 0.99; /* as in mdrun */

enum { MOST_STEPS_UNSEEN = 1000000 };

/* Summed over the ranks. The first places count the ranks for each Stop. */
enum { VOTE_CHECKPOINT = STOP_FOR_SECOND_SIGNAL + 1, VOTE_STEP_S, N_VOTES };

static Stop most_urgent(const double votes[N_VOTES])
{
    Stop stop = STOP_FOR_SECOND_SIGNAL;
    while (stop > GO_ON && votes[stop] == 0.0)
        stop--;
    return stop;
}

static Stop take_vote(Ranks *ranks, Member *member, const Options *options, double started_s, double votes[N_VOTES])
{
    const bool speaks = member && ranks_index(ranks) == 0;
    const double allowed_s = USED_SHARE_OF_HOURS * 3600.0 * options->max_hours;
    votes[STOP_FOR_TIME] = allowed_s > 0.0 && wall_clock_s() - started_s > allowed_s;
    votes[signalled_stop()] = 1.0;
    if (speaks)
        votes[ensemble_alarm(member, GO_ON)] = 1.0;
    ranks_sum_doubles(ranks, votes, N_VOTES);
    const Stop stop = most_urgent(votes);
    if (speaks && stop != GO_ON)
        ensemble_alarm(member, (int)stop);
    return stop;
}

Stop agree_on_stop(Ranks *ranks, Member *member, const Options *options, double started_s)
{
    return take_vote(ranks, member, options, started_s, (double[N_VOTES]){0});
}

/* Turns the votes into their mean over the simulations. */
static Stop join_votes(Watch *w, double votes[N_VOTES])
{
    const int n = w->member->n_simulations;
    double(*all)[N_VOTES] = allocate((size_t)n, sizeof *all);
    w->deserted = !ensemble_share(w->member, votes, sizeof *all, all);
    for (int v = 0; v < N_VOTES; v++) {
        votes[v] = 0.0;
        for (int s = 0; s < n; s++)
            votes[v] += all[s][v] / n;
    }
    free(all);
    return w->deserted ? STOP_FOR_OTHER : most_urgent(votes);
}

Stop watch_join_stops(Watch *w, Stop own)
{
    double votes[N_VOTES] = {0};
    votes[own] = 1.0;
    return w->in_step ? join_votes(w, votes) : own;
}

void watch_start(Watch *w, int64_t held_step)
{
    w->stop = GO_ON;
    w->stop_step = w->checkpoint_step = NO_STEP;
    w->next_look = w->schedule->first_step;
    w->held_step = held_step;
    w->looked_step = w->schedule->first_step - 1;
    w->looked_s = w->checkpoint_s = wall_clock_s();
}

static int64_t ahead(int64_t step, int64_t n_steps)
{
    return step + MIN(n_steps, NO_STEP - step);
}

static int64_t search_before(const Watch *w, int64_t step)
{
    return step - step % w->search_interval;
}

static int64_t search_after(const Watch *w, int64_t step)
{
    return ahead(search_before(w, step), w->search_interval);
}

bool watch_keeps_lead_in(const Watch *w)
{
    return w->checkpoints && w->options->reproducible && w->search_interval > 1;
}

/* From `step` on. */
static int64_t next_hold(const Watch *w, int64_t step)
{
    if (!watch_keeps_lead_in(w))
        return NO_STEP;
    if (step == w->schedule->first_step && step == w->held_step)
        return step;
    if (w->holds_every_search)
        return step % w->search_interval == 0 ? step : search_after(w, step);
    const int64_t last = w->schedule->last_step, last_search = search_before(w, last);
    return last_search >= step && last_search < last ? last_search : NO_STEP;
}

int64_t watch_block_end(const Watch *w, int64_t step)
{
    const int64_t ends[] = {w->next_look, w->checkpoint_step, w->stop_step, next_hold(w, step)};
    int64_t end = schedule_block_end(w->schedule, step);
    for (size_t i = 0; i < COUNT(ends); i++)
        end = MIN(end, ends[i]);
    return end;
}

int watch_events(const Watch *w, int64_t step)
{
    int events = schedule_events(w->schedule, step);
    if (step == w->stop_step && !(events & EVENT_LAST))
        events = (events & ~EVENT_EXCHANGE) | EVENT_STOP | EVENT_LOG | EVENT_ENERGY_FRAME;
    if (w->checkpoints && (step == w->checkpoint_step || events & (EVENT_FIRST | EVENT_LAST | EVENT_STOP)))
        events |= EVENT_CHECKPOINT;
    return events | (step == next_hold(w, step) ? EVENT_HOLD : 0);
}

static int64_t choose_stop_step(const Watch *w, int64_t step, double step_s)
{
    const int64_t search = search_after(w, step);
    const bool loses_nothing = !watch_keeps_lead_in(w) || w->held_step >= search_before(w, step);
    const bool far = (double)(search - step) * step_s > PATIENCE_S;
    return far && (loses_nothing || w->stop == STOP_FOR_SECOND_SIGNAL) ? step + 1 : search;
}

static int64_t choose_next_look(const Watch *w, int64_t step, double step_s)
{
    const double span_s = w->checkpoints ? fmin(LOOK_S, 60.0 * w->options->checkpoint_minutes) : LOOK_S;
    const int64_t in_time = ahead(step, (int64_t)fmax(fmin(span_s / step_s, MOST_STEPS_UNSEEN), 1.0));
    if ((double)w->search_interval * step_s > BRISK_S)
        return in_time;
    return MAX(search_before(w, in_time), search_after(w, step));
}

static void look(Watch *w, int64_t step)
{
    const double now_s = wall_clock_s();
    double votes[N_VOTES] = {[VOTE_CHECKPOINT] = now_s - w->checkpoint_s >= 60.0 * w->options->checkpoint_minutes,
                             [VOTE_STEP_S] =
                                 (now_s - w->looked_s) / (double)(step - w->looked_step) / ranks_count(w->ranks)};
    w->stop = take_vote(w->ranks, w->member, w->options, w->started_s, votes);
    if (w->in_step)
        w->stop = join_votes(w, votes);
    const double step_s = votes[VOTE_STEP_S];
    if (w->stop != GO_ON)
        w->stop_step = MIN(w->stop_step, choose_stop_step(w, step, step_s));
    if (w->checkpoints && votes[VOTE_CHECKPOINT] > 0.0)
        w->checkpoint_step = search_after(w, step);
    w->holds_every_search = (double)w->search_interval * step_s > SLOW_S;
    w->next_look = choose_next_look(w, step, step_s);
    w->looked_step = step;
    w->looked_s = now_s;
}

bool watch_step_done(Watch *w, int64_t step, int events)
{
    if (events & EVENT_HOLD)
        w->held_step = step;
    if (events & EVENT_CHECKPOINT) {
        w->checkpoint_step = NO_STEP;
        w->checkpoint_s = wall_clock_s();
    }
    if (step < w->next_look || events & (EVENT_LAST | EVENT_STOP))
        return false;
    look(w, step);
    return true;
}
