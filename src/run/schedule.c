/* Cuts a run into blocks. */
#include "run/schedule.h"
#include "base/memory.h"
#include "model/step.h"

enum { N_PERIODIC = 8 };

typedef struct {
    struct {
        int64_t interval;
        int event;
    } of[N_PERIODIC];
} Periodic;

static Periodic periodic_events(const Params *p)
{
    return (Periodic){{{p->nstcalcenergy, EVENT_SAMPLE},
                       {p->nstenergy, EVENT_ENERGY_FRAME},
                       {p->nstlog, EVENT_LOG},
                       {p->nstxout, EVENT_POSITIONS},
                       {p->nstvout, EVENT_VELOCITIES},
                       {p->nstfout, EVENT_FORCES},
                       {p->nstxout_compressed, EVENT_COMPRESSED},
                       {p->alchemy.nstdhdl, EVENT_DHDL}}};
}

static int64_t steps_to_multiple(int64_t step, int64_t interval)
{
    return interval > 0 ? (interval - step % interval) % interval : NO_STEP;
}

int64_t schedule_block_end(const Schedule *schedule, int64_t step)
{
    if (step == schedule->first_step)
        return step;
    int64_t ahead = schedule->last_step - step;
    if (schedule->reset_step >= step)
        ahead = MIN(ahead, schedule->reset_step - step);
    const Periodic periodic = periodic_events(schedule->params);
    for (int i = 0; i < N_PERIODIC; i++)
        ahead = MIN(ahead, steps_to_multiple(step, periodic.of[i].interval));
    ahead = MIN(ahead, steps_to_multiple(step, schedule->exchange_interval));
    const int64_t between_rows = schedule->pull_interval;
    if (between_rows > 0 && ahead / MAX_PULL_ROWS >= between_rows) /* so many steps hold just MAX_PULL_ROWS */
        ahead = MAX_PULL_ROWS * between_rows - 1;
    return step + ahead;
}

static int events_due(const Params *params, int64_t step)
{
    int events = 0;
    const Periodic periodic = periodic_events(params);
    for (int i = 0; i < N_PERIODIC; i++)
        if (is_multiple(step, periodic.of[i].interval))
            events |= periodic.of[i].event;
    return events;
}

/* As in mdrun, the first step is logged, and the last is logged and written to the energy file. */
int schedule_events(const Schedule *schedule, int64_t step)
{
    int events = events_due(schedule->params, step) | (schedule->pull_interval > 0 ? EVENT_PULL_ROWS : 0);
    if (step == schedule->first_step)
        events |= EVENT_FIRST;
    if (step == schedule->params->first_step)
        events |= EVENT_LOG;
    if (step == schedule->reset_step)
        events |= EVENT_RESET;
    if (step > 0 && step != schedule->last_step && is_multiple(step, schedule->exchange_interval))
        events |= EVENT_EXCHANGE;
    if (step == schedule->last_step)
        events |= EVENT_LAST | EVENT_LOG | EVENT_ENERGY_FRAME | (schedule->final_structure ? EVENT_FINAL_STRUCTURE : 0);
    return events;
}

int rerun_events(const Params *params, int64_t step)
{
    const int always = EVENT_SAMPLE | EVENT_ENERGY_FRAME | EVENT_LOG | (params->alchemy.nstdhdl > 0 ? EVENT_DHDL : 0);
    return (events_due(params, step) & ~EVENT_COMPRESSED) | always;
}

int wants_of(int events)
{
    const int of_state = WANT_POSITIONS | WANT_VELOCITIES | WANT_RESUMPTION;
    return (events & (EVENT_CHECKPOINT | EVENT_HOLD | EVENT_EXCHANGE) ? of_state : 0) |
           (events & (EVENT_SAMPLE | EVENT_ENERGY_FRAME | EVENT_LOG) ? WANT_ENERGIES : 0) |
           (events & (EVENT_DHDL | EVENT_EXCHANGE) ? WANT_ENERGIES | WANT_FOREIGN : 0) |
           (events & (EVENT_POSITIONS | EVENT_COMPRESSED | EVENT_FINAL_STRUCTURE) ? WANT_POSITIONS : 0) |
           (events & (EVENT_VELOCITIES | EVENT_FINAL_STRUCTURE) ? WANT_VELOCITIES : 0) |
           (events & EVENT_FORCES ? WANT_FORCES : 0);
}

bool wants_atoms(int events)
{
    return wants_of(events) & (WANT_ATOMS | WANT_RESUMPTION);
}
