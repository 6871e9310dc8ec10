/* With steps from 10 us to 10 s and no output, a signal stops a run within seconds, on a step from which it can be
 * repeated; checkpoints come on time, and the ranks look up seldom. The clock and the signals are the test's. */
#include "run/pace.h"
#include "run/watch.h"
#include "tests/support/expect.h"

#include <stdlib.h>

static double now_s, signal_s; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

double wall_clock_s(void)
{
    return now_s;
}

Stop signalled_stop(void)
{
    return now_s >= signal_s ? STOP_FOR_SIGNAL : GO_ON;
}

static void try_run(Ranks *ranks, int trial, unsigned short seed[3])
{
    static const int intervals[] = {1, 10, 25, 200};
    const int interval = intervals[nrand48(seed) % 4];
    const double step_s = pow(10.0, 1.0 - 6.0 * erand48(seed)), search_s = interval * step_s;
    const Params params = {.first_step = nrand48(seed) % 1000};
    const Options options = {.checkpoint_minutes = 1.0, .max_hours = -1.0, .reproducible = trial % 2};
    const Schedule schedule = {.params = &params,
                               .first_step = params.first_step,
                               .last_step = NO_STEP,
                               .reset_step = NO_STEP,
                               .final_structure = true};
    Watch watch = {.ranks = ranks, .options = &options, .schedule = &schedule, .search_interval = interval};
    watch.checkpoints = true;
    now_s = 0.0;
    signal_s = 200.0 * erand48(seed);
    watch_start(&watch, params.first_step);

    int64_t step = params.first_step - 1, held = -1, n_blocks = 0;
    double checkpoint_s = 0.0;
    for (int events = 0; !(events & EVENT_STOP); n_blocks++) {
        const int64_t end = watch_block_end(&watch, step + 1);
        now_s += (double)(end - step) * step_s;
        step = end;
        events = watch_events(&watch, step);
        held = events & EVENT_HOLD ? step : held;
        const bool searches = step % interval == 0 || events & EVENT_FIRST;
        EXPECT(searches || !(events & EVENT_HOLD), "trial %d holds a step without a search", trial);
        EXPECT(searches || events & EVENT_STOP || !(events & EVENT_CHECKPOINT), "trial %d: a stray checkpoint", trial);
        EXPECT(now_s - checkpoint_s < 60.5 + search_s + step_s, "trial %d: a checkpoint is overdue", trial);
        checkpoint_s = events & EVENT_CHECKPOINT ? now_s : checkpoint_s;
        watch_step_done(&watch, step, events);
    }
    EXPECT(checkpoint_s == now_s, "trial %d stops without a checkpoint", trial);
    EXPECT(now_s >= signal_s && now_s - signal_s < 2.2 + 2.0 * step_s, "trial %d stops after %g s", trial,
           now_s - signal_s);
    EXPECT(!options.reproducible || step % interval == 0 || held >= step - step % interval,
           "trial %d cannot be repeated", trial);
    EXPECT((double)n_blocks < 25.0 * now_s + 4.0, "trial %d: %ld blocks in %g s", trial, (long)n_blocks, now_s);
}

int main(void)
{
    unsigned short seed[3] = {1, 2, 3};
    Ranks *ranks = ranks_alone();
    for (int trial = 0; trial < 500; trial++)
        try_run(ranks, trial, seed);
    ranks_stop(ranks);
    return test_result();
}
