/* No block samples more pull rows than a snapshot holds, and none ends sooner for their sake. */
#include "base/memory.h"
#include "run/schedule.h"
#include "tests/support/expect.h"

int main(void)
{
    static const int64_t intervals[] = {1, 3, 50, INT64_MAX / 2}, energy_intervals[] = {0, 100, 128, 1000, 100000};
    for (size_t i = 0; i < COUNT(intervals); i++)
        for (size_t e = 0; e < COUNT(energy_intervals); e++) {
            const Params params = {.nstcalcenergy = energy_intervals[e]};
            const Schedule plain = {.params = &params, .first_step = 7, .last_step = 30000, .reset_step = NO_STEP};
            Schedule pulled = plain;
            pulled.pull_interval = intervals[i];
            for (int64_t step = plain.first_step, end; step <= plain.last_step; step = end + 1) {
                end = schedule_block_end(&pulled, step);
                const int64_t n_rows = end / intervals[i] - (step - 1) / intervals[i];
                const bool is_cut = end < schedule_block_end(&plain, step);
                EXPECT(is_cut ? n_rows == MAX_PULL_ROWS : n_rows <= MAX_PULL_ROWS, "%d rows", (int)n_rows);
                EXPECT(schedule_events(&pulled, end) & EVENT_PULL_ROWS, "the rows would be dropped");
            }
        }
    return test_result();
}
