/* How fast the run went, and where its time goes. */
#include "page/html.h"
#include "page/sections.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void put_figure(FILE *out, double value, Phrase number, const char *meaning)
{
    if (value > 0.0)
        html(out, "<li><b>%s</b> %s</li>", number.text, meaning);
}

static int by_falling_time(const void *a, const void *b)
{
    const double first_s = ((const LogStage *)a)->seconds, second_s = ((const LogStage *)b)->seconds;
    return (first_s < second_s) - (first_s > second_s);
}

static void put_stages(FILE *out, LogStart start, double ms_per_step)
{
    double sum_s = 0.0;
    for (int s = 0; s < start.n_stages; s++)
        sum_s += start.stages[s].seconds;
    qsort(start.stages, (size_t)start.n_stages, sizeof *start.stages, by_falling_time);
    const double wall_s = start.timed_s > 0.0 ? start.timed_s : sum_s;
    html(out, "<table class=\"stages\"><thead><tr><th>Stage</th><th></th><th>Of wall time</th><th class=\"wide\">µs a "
              "step</th></tr></thead><tbody>\n");
    for (const LogStage *stage = start.stages; stage < start.stages + start.n_stages; stage++)
        html(out,
             "<tr><th>%s</th><td class=\"bar\"><i style=\"width:%.1f%%\"></i></td><td>%s%%</td><td "
             "class=\"wide\">%s</td></tr>\n",
             stage->name, fmax(0.0, 100.0 * stage->seconds / start.stages[0].seconds),
             with_decimals(100.0 * stage->seconds / wall_s, 1).text,
             with_digits(1e3 * ms_per_step * stage->seconds / wall_s, 3).text);
    html(out, "</tbody></table>");
    if (sum_s > 1.02 * wall_s)
        html(out, "<p class=\"fine\">Stages run side by side, so their shares add up to more than the whole.</p>");
}

void put_speed(FILE *out, const Digest *digest)
{
    const RunLog *log = &digest->sources.log;
    const Course *course = &digest->course;
    if (log->n_starts == 0)
        return;
    const LogStart *start = &log->latest;
    const char *hardware = log_entry(&log->facts, "Running on");
    html(out, "<section id=\"speed\"><h2>Speed</h2><ul class=\"tiles\">");
    put_figure(out, course->ns_per_day, with_digits(course->ns_per_day, 3), "ns/day");
    put_figure(out, course->ms_per_step, with_digits(course->ms_per_step, 3),
               start->is_rerun ? "ms a frame" : "ms a step");
    put_figure(out, start->timed_s, wall_time(start->timed_s), "timed");
    html(out, "</ul><p>");
    if (*hardware)
        html(out, "On %s.", hardware);
    if (log->n_starts > 1)
        html(out, " This is the last of %s.", counted((double)log->n_starts, "part").text);
    if (course->state == STATE_RUNNING && course->ns_per_day > 0.0)
        html(out, " The speed is estimated from when the run began and when it last wrote.");
    if (start->n_stages > 0 && strstr(hardware, "the GPU"))
        html(out, " Timing the stages slowed this run.");
    else if (start->n_stages == 0 && strstr(hardware, "the GPU"))
        html(out, " The stages were not timed, since that slows a GPU. To see them, run a few thousand steps with "
                  "<code>-timing</code>.");
    else if (start->n_stages == 0)
        html(out, " The log has no time by stage%s.",
             course->state == STATE_FINISHED ? "" : ", which a run writes when it ends in good order");
    html(out, "</p>\n");
    if (start->n_stages > 0)
        put_stages(out, *start, course->ms_per_step);
    html(out, "</section>\n");
}
