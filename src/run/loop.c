/* The run loop. A new feature goes into the schedule, the watch, a back end or the output; seldom here. */
#include "base/memory.h"
#include "run/replex.h"
#include "run/watch.h"
#include "run/wreck.h"
#include "run/writer.h"

#include <stdlib.h>

static Status advance(Run *run, Block block, Snapshot *snapshot, Error *err)
{
    const Status status = run->backend->advance(run->engine, block, snapshot, err);
    if (status == RUN_FAILED)
        save_wreck(run, err);
    return status;
}

/* Repeats the steps from a search to the checkpoint, whose output is already there. */
static Status lead_in(Run *run, Error *err)
{
    for (int64_t step = run->input.state.step; step < run->schedule.first_step && run->stop == GO_ON; step++) {
        TRY(advance(run, (Block){.last_step = step}, &(Snapshot){0}, err));
        run->stop = run_agree_on_stop(run);
    }
    return OK;
}

static void keep_time(Run *run, int64_t step, int events)
{
    const double now_s = wall_clock_s();
    const int64_t first_step = run->schedule.first_step;
    if (events & EVENT_FIRST)
        run->first_step_done_s = now_s;
    else
        progress_update(&run->progress, step, (Span){step - first_step, now_s - run->first_step_done_s});
    if (events & EVENT_RESET) {
        run->backend->report(run->engine, &(EngineReport){0});
        run->untimed_step = step;
        run->timed_from_s = now_s;
    }
    run->timed = (Span){step - run->untimed_step, now_s - run->timed_from_s};
    run->last_step_done = step;
}

/* Does the step again, unseen, from a state that an exchange has brought. It searches, so it may become a lead-in. */
static Status take_over(Run *run, const Watch *watch, State *state, Error *err)
{
    TRY_ALL(run->ranks, run->backend->set_state(run->engine, state, err), err);
    if (!watch_keeps_lead_in(watch))
        return advance(run, (Block){.last_step = state->step}, &(Snapshot){0}, err);
    Snapshot held = {.position = state->position,
                     .velocity = state->velocity,
                     .pull_centres_nm = state->pull_centres_nm,
                     .memory.words = NEW(uint32_t, engine_memory_words(ranks_count(run->ranks)))};
    const Status status = advance(run, (Block){state->step, wants_of(EVENT_HOLD)}, &held, err);
    if (status == OK && run->output)
        keeper_hold(&run->keeper, &held);
    free(held.memory.words);
    return status;
}

/* After a step's output has been handed over. No replica gets two checkpoints ahead of another, which a kill would
 * leave without a common one. */
static Status keep_in_step(Run *run, Writer *writer, const Watch *watch, int events, const Snapshot *snapshot,
                           Error *err)
{
    if (events & EVENT_CHECKPOINT && !(events & (EVENT_LAST | EVENT_STOP))) {
        TRY_ALL(run->ranks, writer_drain(writer, err), err);
        run_meets_others(run);
    }
    State *state = events & EVENT_EXCHANGE && run->stop == GO_ON ? replex_states(run, snapshot) : NULL;
    return state ? take_over(run, watch, state, err) : OK;
}

static Status run_blocks(Run *run, Writer *writer, Watch *watch, Error *err)
{
    const Params *params = &run->input.params;
    watch_start(watch, run->input.state.step);
    int64_t step = run->untimed_step = run->schedule.first_step - 1;
    run->timed_from_s = wall_clock_s();
    while (run->stop == GO_ON && step != run->schedule.last_step) {
        step = watch_block_end(watch, step + 1);
        const int events = watch_events(watch, step);
        const Moment moment = {events, params->t0_ps + (double)step * params->dt_ps};
        Snapshot *snapshot = writer_begin(writer, moment);
        TRY(advance(run, (Block){step, wants_of(events)}, snapshot, err));
        keep_time(run, step, events);
        if (events & EVENT_HOLD && run->output)
            keeper_hold(&run->keeper, snapshot);
        if (run->replex && events & (EVENT_EXCHANGE | EVENT_CHECKPOINT))
            writer_annex(writer, replex_attempt(run, moment, snapshot));
        if (events & ~EVENT_HOLD)
            writer_commit(writer);
        if (run->replex)
            TRY(keep_in_step(run, writer, watch, events, snapshot, err));
        if (watch_step_done(watch, step, events)) /* rank 0 alone sees a failed write */
            TRY_ALL(run->ranks, writer_status(writer, err), err);
        if (events & EVENT_STOP || watch->deserted)
            run->stop = watch->stop;
    }
    return OK;
}

Status run_to_end(Run *run, Error *err)
{
    Watch watch = {.ranks = run->ranks,
                   .member = run->member,
                   .options = &run->options,
                   .started_s = run->started_s,
                   .schedule = &run->schedule,
                   .search_interval = run->setup.list.search_interval,
                   .checkpoints = writes_checkpoints(&run->options, &run->input.params),
                   .in_step = run->replex};
    Writer *writer;
    Status status = ranks_agree(run->ranks, writer_start(&writer, run->output, &run->setup, err), err);
    run->last_step_done = run->schedule.first_step;
    if (status == OK)
        status = lead_in(run, err);
    if (status == OK)
        run->stop = watch_join_stops(&watch, run->stop);
    if (status == OK && run->stop == GO_ON)
        status = run_blocks(run, writer, &watch, err);
    /* The steps before a failure are written too. A failure among them came first, so it is the one reported. */
    const Status written = writer_stop(writer, err);
    return ranks_agree(run->ranks, written != OK ? written : status, err);
}
