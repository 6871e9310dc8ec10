/* The top of the page: what kind of run it is, and how far it has come. */
#include "io/backup.h"
#include "page/html.h"
#include "page/sections.h"

#include <math.h>

static const struct {
    const char *word, *style;
} states[] = {[STATE_UNKNOWN] = {"No log", "remark"},   [STATE_RUNNING] = {"Running", "remark"},
              [STATE_SILENT] = {"Unfinished", "doubt"}, [STATE_STOPPED] = {"Stopped early", "doubt"},
              [STATE_FAILED] = {"Failed", "fault"},     [STATE_FINISHED] = {"Finished", "passed"}};

static Phrase extent_of(const Digest *digest)
{
    const Course *course = &digest->course;
    if (digest->conditions.kind == KIND_RERUN)
        return counted(digest->sources.trace.n_frames, "frame");
    if (digest->conditions.kind == KIND_MINIMISATION || isnan(course->done_ps))
        return phrase("at step %s", whole(course->steps_done).text);
    if (!(course->steps_done < course->steps_planned))
        return simulated_time(course->done_ps);
    return phrase("%s of %s", simulated_time(course->done_ps).text,
                  simulated_time(course->steps_planned * digest->conditions.dt_ps).text);
}

Phrase progress_of(const Digest *digest)
{
    return phrase("%s: %s", states[digest->course.state].word, extent_of(digest).text);
}

static const char *ensemble_of(const Conditions *c)
{
    if (c->has_thermostat)
        return c->has_barostat ? "NPT" : "NVT";
    return c->has_barostat ? "NPH" : "NVE";
}

static void put_coupling(FILE *out, const Digest *digest)
{
    const Conditions *c = &digest->conditions;
    const RunLog *log = &digest->sources.log;
    const bool is_own = setting_is(log, "integrator", "sd") || setting_is(log, "integrator", "bd");
    html(out, "<li>%s</li><li>%g fs steps</li>", ensemble_of(c), 1e3 * c->dt_ps);
    if (c->has_thermostat)
        html(out, "<li>%s%s</li>", log_entry(&log->settings, is_own ? "integrator" : "tcoupl"),
             c->is_annealed       ? ", annealed"
             : isnan(c->target_k) ? ""
                                  : phrase(" at %g K", c->target_k).text);
    if (c->has_barostat)
        html(out, "<li>%s%s</li>", log_entry(&log->settings, "pcoupl"),
             c->is_isotropic ? phrase(" at %g bar", setting_number(log, "ref-p")).text
                             : phrase(", %s", log_entry(&log->settings, "pcoupltype")).text);
}

static void put_tags(FILE *out, const Digest *digest)
{
    const RunLog *log = &digest->sources.log;
    html(out, "<ul class=\"tags\">");
    if (log->n_atoms > 0.0)
        html(out, "<li>%s</li>", counted(log->n_atoms, "atom").text);
    if (digest->conditions.kind == KIND_RERUN)
        html(out, "<li>rerun</li>");
    else if (digest->conditions.kind == KIND_MINIMISATION)
        html(out, "<li>minimisation</li>");
    else if (digest->conditions.is_known)
        put_coupling(out, digest);
    if (setting_is(log, "free-energy", "yes"))
        html(out, "<li>free energy</li>");
    if (setting_is(log, "pull", "yes") || setting_is(log, "pull", "true"))
        html(out, "<li>pulling</li>");
    if (log->n_starts > 0 && log->latest.exchanges_replicas)
        html(out, "<li>replica exchange</li>");
    if (log->n_starts > 1)
        html(out, "<li>%s</li>", counted((double)log->n_starts, "part").text);
    if (log->by_gromacs)
        html(out, "<li>run by GROMACS</li>");
    html(out, "</ul>\n");
}

void put_heading(FILE *out, const Digest *digest)
{
    const Course *course = &digest->course;
    const char *system = log_entry(&digest->sources.log.facts, "System");
    html(out, "<header><p class=\"brand\">tarn report</p><h1><bdi>%s</bdi> <span class=\"state %s\">%s</span></h1>\n",
         name_in_folder(digest->sources.stem), states[course->state].style, states[course->state].word);
    if (*system)
        html(out, "<p class=\"system\">%s</p>", system);
    put_tags(out, digest);
    if (course->steps_planned > 0.0)
        html(out, "<div class=\"progress %s\"><i style=\"width:%.1f%%\"></i></div>", states[course->state].style,
             100.0 * course->steps_done / course->steps_planned);
    html(out, "<p class=\"course\"><b>%s</b>", extent_of(digest).text);
    if (digest->conditions.kind == KIND_DYNAMICS && !isnan(course->steps_done))
        html(out, " <span>%s</span>", counted(course->steps_done, "step").text);
    if (course->ns_per_day > 0.0)
        html(out, " <span>%s%s ns/day</span>", course->state == STATE_RUNNING ? "about " : "",
             with_digits(course->ns_per_day, 3).text);
    if (course->left_s > 0.0)
        html(out, " <span>about %s to go</span>", wall_time(course->left_s).text);
    if (course->state == STATE_RUNNING)
        html(out, " <span>last wrote %s before this page</span>", wall_time(round(course->quiet_s)).text);
    html(out, "</p></header>\n");
}
