/* Draws the statistics from a run's files. */
#include "page/digest.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double time[MAX_BINS], value[MAX_BINS];
} Points;

int digest_term(const Digest *digest, const char *name)
{
    return digest->sources.trace.n_bins > 0 ? trace_find(&digest->sources.trace, name) : NO_TERM;
}

/* A bin at either end that has far fewer samples than its neighbour would pass for a large fluctuation. */
static TimeSeries series_of(Points *points, const Trace *trace, int term, int other, int first)
{
    const Bin *bins = trace->bins;
    int end = trace->n_bins;
    if (end - first > 2 && bins[first].n_samples < 0.5 * bins[first + 1].n_samples)
        first++;
    if (end - first > 2 && bins[end - 1].n_samples < 0.5 * bins[end - 2].n_samples)
        end--;
    for (int b = first; b < end; b++) {
        points->time[b - first] = bins[b].time_ps;
        points->value[b - first] = 0.5 * (trace_cell(trace, b, term)->mean + trace_cell(trace, b, other)->mean);
    }
    return (TimeSeries){end - first, points->time, points->value};
}

Summary digest_summary(const Digest *digest, int term, int other)
{
    const Trace *trace = &digest->sources.trace;
    Bin kept;
    const Cell one = trace_merged(trace, term, digest->first_kept_bin, trace->n_bins, &kept);
    const Cell two = trace_merged(trace, other, digest->first_kept_bin, trace->n_bins, &kept);
    Points points;
    return (Summary){.mean = 0.5 * (one.mean + two.mean),
                     .rms = sqrt(0.5 * (one.squares + two.squares) / kept.n_samples),
                     .fit = estimate_series(series_of(&points, trace, term, other, digest->first_kept_bin))};
}

static double find_settled_ps(const Digest *digest)
{
    static const char *const telling[] = {"Potential", "Temperature", "Volume", "Box-X"};
    const Trace *trace = &digest->sources.trace;
    double settled_ps = trace->first_ps;
    for (size_t k = 0; k < COUNT(telling); k++) {
        const int term = digest_term(digest, telling[k]);
        if (term == NO_TERM)
            continue;
        Points points;
        const int n = count_unsettled(series_of(&points, trace, term, term, 0));
        if (n > 0)
            settled_ps = fmax(settled_ps, points.time[n]);
    }
    return settled_ps;
}

static Status cut_equilibration(Digest *digest, double begin_ps, Error *err)
{
    const Trace *trace = &digest->sources.trace;
    const Bin *bins = trace->bins;
    int first = 0;
    digest->is_cut_by_user = begin_ps >= 0.0;
    if (digest->is_cut_by_user) {
        while (first < trace->n_bins && bins[first].first_ps < begin_ps * (1.0 - 1e-9))
            first++;
    } else if (digest->conditions.kind == KIND_DYNAMICS && digest->conditions.is_steady) {
        const double settled_ps = find_settled_ps(digest);
        while (first < trace->n_bins - 1 && settled_ps > trace->first_ps && bins[first].time_ps < settled_ps)
            first++;
    }
    if (first == trace->n_bins) {
        error_cause(err, NO_ORIGIN, "-b %g leaves no energies, which end at %g", begin_ps, trace->last_ps);
        error_cure(err, "give an earlier time, in ps, or leave -b out");
        return BAD_INPUT;
    }
    digest->first_kept_bin = first;
    digest->kept_from_ps = bins[first].first_ps;
    digest->kept_ps = trace->last_ps - digest->kept_from_ps;
    return OK;
}

/* Without the first bin: the rounding of a .gro file raises its energy by more than a short run drifts. */
static void fit_drift(Digest *digest)
{
    const Conditions *c = &digest->conditions;
    const Trace *trace = &digest->sources.trace;
    digest->conserved = digest_term(digest, "Conserved En.");
    if (digest->conserved == NO_TERM && c->is_known && !c->has_thermostat && !c->has_barostat)
        digest->conserved = digest_term(digest, "Total Energy");
    if (digest->conserved == NO_TERM)
        return;
    Points points;
    digest->drift = estimate_series(series_of(&points, trace, digest->conserved, digest->conserved, trace->n_bins > 2));
}

Status digest_create(Digest *digest, PageRequest request, double now_s, Error *err)
{
    *digest = (Digest){.now_s = now_s, .conserved = NO_TERM};
    TRY(sources_read(&digest->sources, request, &digest->findings, err));
    digest->conditions = conditions_of(&digest->sources);
    digest->course = course_of(&digest->sources, &digest->conditions, now_s);
    const Trace *trace = &digest->sources.trace;
    if (trace->n_bins == 0)
        return OK;
    TRY(cut_equilibration(digest, request.begin_ps, err));
    digest->summaries = NEW(Summary, trace->n_terms);
    for (int t = 0; t < trace->n_terms; t++)
        digest->summaries[t] = digest_summary(digest, t, t);
    fit_drift(digest);
    return OK;
}

void digest_destroy(Digest *digest)
{
    sources_destroy(&digest->sources);
    findings_destroy(&digest->findings);
    free(digest->summaries);
}

Phrase mean_phrase(const Summary *s)
{
    if (!(s->fit.error > 0.0))
        return to_error(s->mean, s->rms);
    return phrase("%s\u00a0±\u00a0%s%s", to_error(s->mean, s->fit.error).text,
                  to_error(s->fit.error, s->fit.error).text, has_trusted_error(s) ? "" : "*");
}
