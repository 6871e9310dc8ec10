/* How far a run has come, and how fast. */
#include "page/course.h"

#include <math.h>

/* A run is taken for dead after this long, unless it writes more seldom than that. */
static const double PATIENCE_S = 600.0, PATIENCE_FRAMES = 5.0;
/* Start-up, and a date in whole seconds, spoil the speed of a shorter run. */
static const double LEAST_TIMED_S = 10.0;
static const double NS_PER_DAY_AT_PS_PER_S = 86.4;

static double first_step_of(const RunLog *log)
{
    return fmax(0.0, setting_number(log, "init-step"));
}

/* GROMACS logs -nsteps as given, which counts from the checkpoint. */
static double count_planned(const RunLog *log)
{
    const double stated = log->latest.planned_steps;
    if (isnan(stated))
        return setting_number(log, "nsteps");
    return log->by_gromacs && stated >= 0.0 ? stated + fmax(0.0, log->latest.resumed_step - first_step_of(log))
                                            : stated;
}

static RunState state_of(const RunLog *log, const Course *course, double frame_s)
{
    switch (log->latest.end) {
    case LOG_FAILED:
        return STATE_FAILED;
    case LOG_STOPPED_EARLY:
        return course->steps_done == course->steps_planned ? STATE_FINISHED : STATE_STOPPED;
    case LOG_FINISHED:
        return STATE_FINISHED;
    default:
        return course->quiet_s > fmax(PATIENCE_S, PATIENCE_FRAMES * frame_s) ? STATE_SILENT : STATE_RUNNING;
    }
}

Course course_of(const Sources *sources, const Conditions *conditions, double now_s)
{
    const RunLog *log = &sources->log;
    const Trace *trace = &sources->trace;
    Course course = {.steps_done = trace->n_frames > 0.0 ? trace->last_step - trace->first_step : NAN,
                     .steps_planned = NAN,
                     .done_ps = trace->n_frames > 0.0 ? trace->last_ps - trace->first_ps : NAN,
                     .quiet_s = fmax(0.0, now_s - sources->written_s),
                     .ns_per_day = NAN,
                     .ms_per_step = NAN,
                     .left_s = NAN};
    if (log->n_starts == 0)
        return course;
    const LogStart *start = &log->latest;
    const double last_step = fmax(start->last_step, trace->n_frames > 0.0 ? trace->last_step : first_step_of(log));
    const double planned = count_planned(log);
    course.steps_done = fmax(0.0, last_step - first_step_of(log));
    course.done_ps = course.steps_done * conditions->dt_ps;
    if (conditions->kind == KIND_DYNAMICS && planned >= course.steps_done) /* GROMACS does not log an extension */
        course.steps_planned = planned;

    const double timed_s = sources->written_s - start->began_s;
    const double timed_steps = last_step - fmax(start->resumed_step, first_step_of(log));
    const double step_s = timed_steps > 0.0 && timed_s >= LEAST_TIMED_S ? timed_s / timed_steps : NAN;
    course.state = state_of(log, &course, step_s * setting_number(log, "nstenergy"));
    if (trace->not_finite)
        course.state = STATE_FAILED;
    course.ns_per_day = start->ns_per_day;
    if (course.state == STATE_RUNNING && conditions->kind == KIND_DYNAMICS)
        course.ns_per_day = NS_PER_DAY_AT_PS_PER_S * conditions->dt_ps / step_s;
    course.ms_per_step = start->ms_per_step;
    if (isnan(course.ms_per_step) && conditions->kind == KIND_DYNAMICS)
        course.ms_per_step = 1e3 * NS_PER_DAY_AT_PS_PER_S * conditions->dt_ps / course.ns_per_day;
    course.left_s = 1e-3 * course.ms_per_step * (course.steps_planned - course.steps_done);
    return course;
}
