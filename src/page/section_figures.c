/* Chooses the figures of a run, and captions them. */
#include "base/memory.h"
#include "page/chart.h"
#include "page/html.h"
#include "page/sections.h"

#include <math.h>
#include <string.h>

static Chart chart_of(const Digest *digest, const char *name, int term)
{
    const char *unit = digest->sources.trace.terms[term].label.unit;
    return (Chart){1, {term}, name, pretty_unit(unit), .scale = 1.0, .target = NAN};
}

static void put_figure(FILE *out, const Digest *digest, const Chart *chart, Phrase figure, Phrase aside)
{
    html(out, "<figure><figcaption><h3>%s</h3><p><b>%s</b> %s <small>%s</small></p></figcaption>", chart->name,
         figure.text, chart->unit, aside.text);
    put_chart(out, digest, chart);
    html(out, "</figure>\n");
}

static void put_term(FILE *out, const Digest *digest, const char *name, const char *term_name, double target)
{
    const int term = digest_term(digest, term_name);
    if (term == NO_TERM)
        return;
    const Summary *s = &digest->summaries[term];
    const Estimate level = {.mean = s->mean};
    Chart chart = chart_of(digest, name, term);
    chart.target = target;
    chart.line = digest->conditions.is_steady ? &level : NULL;
    put_figure(out, digest, &chart, mean_phrase(s),
               isnan(target) ? phrase("rms %s", with_digits(s->rms, 2).text) : phrase("target %g", target));
}

/* Of the terms whose names begin with one of these, if there are `least`. */
static void put_family(FILE *out, const Digest *digest, const char *name, const char *const *starts, int least)
{
    const Trace *trace = &digest->sources.trace;
    int terms[MAX_TRACED_TERMS], n = 0;
    for (; *starts; starts++)
        for (int t = 0; t < trace->n_terms && n < MAX_TRACED_TERMS; t++)
            if (strncmp(trace->terms[t].label.name, *starts, strlen(*starts)) == 0 && digest->summaries[t].rms > 0.0)
                terms[n++] = t;
    if (n < least)
        return;
    Chart chart = chart_of(digest, name, terms[0]);
    chart.n_curves = MIN(n, MAX_CURVES);
    html(out, "<figure><figcaption><h3>%s <small>%s</small></h3><ul class=\"key\">", name, chart.unit);
    for (int k = 0; k < chart.n_curves; k++) {
        chart.terms[k] = terms[k];
        html(out, "<li class=\"c%d\"><bdi>%s</bdi></li>", k, trace->terms[terms[k]].label.name);
    }
    if (n > MAX_CURVES)
        html(out, "<li>%d more among the means</li>", n - MAX_CURVES);
    html(out, "</ul></figcaption>");
    put_chart(out, digest, &chart);
    html(out, "</figure>\n");
}

static void put_drift(FILE *out, const Digest *digest)
{
    if (digest->conserved == NO_TERM)
        return;
    const double n_atoms = digest->sources.log.n_atoms;
    const Estimate *fit = &digest->drift;
    const bool per_atom = n_atoms >= 1.0;
    Chart chart =
        chart_of(digest, per_atom ? "Drift of the conserved energy, per atom" : "Drift of the conserved energy",
                 digest->conserved);
    chart.offset = fit->mean + fit->slope * (digest->sources.trace.first_ps - fit->mean_time);
    chart.start_share = 0.5 / MOST_COLUMNS;
    chart.scale = per_atom ? 1.0 / n_atoms : 1.0;
    chart.line = fit;
    put_figure(out, digest, &chart, with_digits(isnan(fit->slope_error) ? NAN : fit->slope * chart.scale, 2),
               phrase("per ps"));
}

static void put_descent(FILE *out, const Digest *digest)
{
    const int term = digest_term(digest, "Potential");
    if (term == NO_TERM)
        return;
    const TracedTerm *potential = &digest->sources.trace.terms[term];
    Chart chart = chart_of(digest, "Potential energy", term);
    put_figure(out, digest, &chart, with_digits(potential->last, 6),
               phrase("from %s", with_digits(potential->first, 4).text));
    chart.name = "The same after the steep start, above its last value";
    chart.offset = potential->last;
    chart.start_share = 0.1;
    const Trace *trace = &digest->sources.trace;
    put_figure(out, digest, &chart,
               with_digits(trace_cell(trace, trace->n_bins * 9 / 10, term)->value - potential->last, 3),
               phrase("lost in the last tenth"));
}

static void put_courses(FILE *out, const Digest *digest)
{
    const Conditions *c = &digest->conditions;
    put_term(out, digest, "Temperature", "Temperature", c->target_k);
    put_term(out, digest, "Pressure", "Pressure", c->is_isotropic ? c->target_bar[0] : NAN);
    put_term(out, digest, "Density", "Density", NAN);
    put_term(out, digest, "Potential energy", "Potential", NAN);
    if (digest->conserved != digest_term(digest, "Total Energy"))
        put_term(out, digest, "Total energy", "Total Energy", NAN);
    put_drift(out, digest);
    put_family(out, digest, "Temperatures of the groups", (const char *[]){"T-", NULL}, 2);
    if (!c->is_isotropic) {
        put_term(out, digest, "Box along x", "Box-X", NAN);
        if (!c->couples_x_to_y)
            put_term(out, digest, "Box along y", "Box-Y", NAN);
        put_term(out, digest, "Box along z", "Box-Z", NAN);
    }
    put_family(out, digest, "dH/dλ", (const char *[]){"dV", "dEkin/dl", NULL}, 1);
    put_term(out, digest, "Energy of pulling", "COM Pull En.", NAN);
    put_term(out, digest, "Energy of the position restraints", "Position Rest.", NAN);
}

static void put_legend(FILE *out, const Digest *digest)
{
    html(out, "<ul class=\"key legend\">");
    if (digest->sources.trace.n_frames > MOST_COLUMNS)
        html(out, "<li class=\"c0\">mean of nearby frames</li><li class=\"band\">their range</li>");
    html(out, "<li class=\"fit\">mean, or fitted drift</li>");
    if (!isnan(digest->conditions.target_k) || digest->conditions.is_isotropic)
        html(out, "<li class=\"target\">target</li>");
    if (digest->first_kept_bin > 0)
        html(out, "<li class=\"cut\">left out of the means</li>");
    html(out, "</ul>");
}

void put_figures(FILE *out, const Digest *digest)
{
    if (!digest->summaries)
        return;
    const bool descends = digest->conditions.kind == KIND_MINIMISATION;
    html(out, "<section id=\"figures\"><h2>%s</h2>", descends ? "The descent" : "Over the run");
    if (!descends)
        put_legend(out, digest);
    html(out, "<div class=\"figures\">\n");
    (descends ? put_descent : put_courses)(out, digest);
    html(out, "</div></section>\n");
}
