/* Judges how a run ended, and passes on what its log complains of. */
#include "page/judge.h"

#include <math.h>
#include <string.h>

/* Dynamics usually starts safely from a structure whose forces are below this, in kJ/mol/nm. */
static const double SAFE_FORCE = 5000.0;

static void judge_messages(Digest *digest)
{
    const RunLog *log = &digest->sources.log;
    Findings *findings = &digest->findings;
    int n_complaints = 0;
    for (const LogMessage *m = log->messages; m < log->messages + log->n_messages; m++) {
        const Phrase times = m->count > 1 ? phrase(" (%s like this)", whole((double)m->count).text) : phrase("%s", "");
        if (m->severity == WARNING)
            findings_add(findings, LEVEL_DOUBT, "The log has a warning", "“%s”%s", m->text, times.text);
        else if (m->severity == PROBLEM && m->start == log->n_starts)
            findings_add(findings, LEVEL_FAULT, "The run ended with an error", "“%s”", m->text);
        else if (m->severity == PROBLEM)
            findings_add(findings, LEVEL_DOUBT, "The run was resumed after an error", "“%s”%s", m->text, times.text);
        n_complaints += m->severity != NOTE;
    }
    if (log->n_messages_dropped > 0)
        findings_add(findings, LEVEL_DOUBT, "The log has more messages than are shown", "Read it for the other %s.",
                     whole((double)log->n_messages_dropped).text);
    else if (n_complaints == 0)
        findings_add(findings, LEVEL_PASSED, "Log", "No warnings or errors.");
}

static void judge_state(Digest *digest)
{
    const Course *course = &digest->course;
    if (course->state == STATE_STOPPED)
        findings_add(&digest->findings, LEVEL_DOUBT, "The run stopped before its end", "“%s”",
                     log_entry(&digest->sources.log.facts, "Stopped"));
    else if (course->state == STATE_SILENT)
        findings_add(&digest->findings, LEVEL_DOUBT, "The run seems to have been killed",
                     "Its log has no end, and nothing has been written for %s. Look in the job's output for a time "
                     "limit, a lack of memory or a full disk. With -cpi, mdrun goes on from the last checkpoint.",
                     wall_time(course->quiet_s).text);
}

static void judge_minimum(Digest *digest)
{
    const RunLog *log = &digest->sources.log;
    const char *verdict = log_entry(&log->facts, "Verdict"),
               *where = strstr(log_entry(&log->facts, "Maximum force"), " on ");
    const Phrase force = phrase("The largest force is %s kJ/mol/nm%s.", with_digits(log->latest.largest_force, 3).text,
                                where ? where : "");
    if (!*verdict)
        return;
    if (!strstr(verdict, "did not"))
        findings_add(&digest->findings, LEVEL_PASSED, "Minimum", "%s. %s", verdict, force.text);
    else if (log->latest.largest_force <= SAFE_FORCE)
        findings_add(&digest->findings, LEVEL_REMARK, "The minimisation did not reach emtol",
                     "%s %s That is usually low enough to start dynamics.", verdict, force.text);
    else
        findings_add(&digest->findings, LEVEL_DOUBT, "The minimisation left large forces",
                     "%s %s Dynamics may blow up from here: look for an overlap at that atom, or minimise further.",
                     verdict, force.text);
}

static void judge_files(Digest *digest)
{
    const Trace *trace = &digest->sources.trace;
    Findings *findings = &digest->findings;
    if (trace->not_finite)
        findings_add(findings, LEVEL_FAULT, "The energies stop being numbers",
                     "At time %g, “%s” is not finite: the system has blown up. Nothing after that is shown.",
                     trace->not_finite_ps, trace->not_finite);
    else if (trace->n_frames == 0.0)
        findings_add(findings, LEVEL_REMARK, "There are no energies",
                     "No energy file with a whole frame was found, so this page tells only what the log does. If the "
                     "file has another name, give it with -e.");
    if (trace->n_frames_out_of_order > 0.0)
        findings_add(findings, LEVEL_DOUBT, "Time goes backwards in the energy file",
                     "It may hold more than one run. Left out: %s.",
                     counted(trace->n_frames_out_of_order, "frame").text);
    if (!digest->conditions.is_known)
        findings_add(findings, LEVEL_REMARK, "The settings are not known",
                     "No log gives them, so nothing is compared with its target. If the log has another name, give it "
                     "with -g.");
}

void judge_course(Digest *digest)
{
    judge_files(digest);
    if (digest->sources.log.n_starts == 0)
        return;
    judge_messages(digest);
    judge_state(digest);
    judge_minimum(digest);
}
