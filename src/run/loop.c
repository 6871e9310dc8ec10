/* The run loop. A new feature goes into the schedule, the watch, a back end or the output; seldom here. */
#include "run/run.h"
#include "run/watch.h"
#include "run/wreck.h"
#include "run/writer.h"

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

static Status run_blocks(Run *run, Writer *writer, Error *err)
{
    const Params *params = &run->input.params;
    Watch watch = {.ranks = run->ranks,
                   .member = run->member,
                   .options = &run->options,
                   .started_s = run->started_s,
                   .schedule = &run->schedule,
                   .search_interval = run->setup.list.search_interval,
                   .checkpoints = writes_checkpoints(&run->options, params)};
    watch_start(&watch, run->input.state.step);
    int64_t step = run->untimed_step = run->schedule.first_step - 1;
    run->timed_from_s = wall_clock_s();
    int events = 0;
    while (!(events & (EVENT_LAST | EVENT_STOP))) {
        step = watch_block_end(&watch, step + 1);
        events = watch_events(&watch, step);
        const Moment moment = {events, params->t0_ps + (double)step * params->dt_ps};
        Snapshot *snapshot = writer_begin(writer, moment);
        TRY(advance(run, (Block){step, wants_of(events)}, snapshot, err));
        keep_time(run, step, events);
        if (events & EVENT_HOLD && run->output)
            keeper_hold(&run->keeper, snapshot);
        if (events & ~EVENT_HOLD)
            writer_commit(writer);
        if (watch_step_done(&watch, step, events)) /* rank 0 alone sees a failed write */
            TRY_ALL(run->ranks, writer_status(writer, err), err);
    }
    run->stop = events & EVENT_STOP ? watch.stop : GO_ON;
    return OK;
}

Status run_to_end(Run *run, Error *err)
{
    Writer *writer;
    Status status = ranks_agree(run->ranks, writer_start(&writer, run->output, &run->setup, err), err);
    run->last_step_done = run->schedule.first_step;
    if (status == OK)
        status = lead_in(run, err);
    if (status == OK && run->stop == GO_ON)
        status = run_blocks(run, writer, err);
    /* The steps before a failure are written too. A failure among them came first, so it is the one reported. */
    const Status written = writer_stop(writer, err);
    return ranks_agree(run->ranks, written != OK ? written : status, err);
}
