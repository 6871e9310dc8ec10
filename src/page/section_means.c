/* The table of all terms. */
#include "base/memory.h"
#include "page/chart.h"
#include "page/html.h"
#include "page/sections.h"

#include <math.h>
#include <string.h>

typedef enum { OF_STATE, OF_ENERGY, OF_DETAIL } Shelf;

static bool begins_with_any(const char *name, const char *const *starts)
{
    while (*starts && strncmp(name, *starts, strlen(*starts)) != 0)
        starts++;
    return *starts;
}

static Shelf shelf_of(const char *name)
{
    static const char *const details[] = {"Vir-", "Pres-", "Pres. ", "Box-Vel", "Lamb-",
                                          "Xi-",  "vXi-",  "#Surf",  "pV",      NULL};
    static const char *const states[] = {"Temperature", "Pressure",  "Density", "Volume",    "Box-",
                                         "T-",          "Potential", "Kinetic", "Total",     "Enthalpy",
                                         "Constr.",     "dV",        "dEkin",   "Conserved", NULL};
    if (begins_with_any(name, details))
        return OF_DETAIL;
    return begins_with_any(name, states) ? OF_STATE : strchr(name, ':') ? OF_DETAIL : OF_ENERGY;
}

static void put_mean(FILE *out, const Digest *digest, int term)
{
    const Summary *s = &digest->summaries[term];
    const double error = s->fit.error;
    html(out, "<td>%s</td><td class=\"error\">", to_error(s->mean, error > 0.0 ? error : s->rms).text);
    if (error > 0.0)
        html(out, "±\u00a0%s%s", to_error(error, error).text, has_trusted_error(s) ? "" : "*");
    html(out, "</td><td class=\"unit\">%s</td>", pretty_unit(digest->sources.trace.terms[term].label.unit));
    html(out, "<td class=\"wide\">%s</td><td class=\"wide\">%s</td><td class=\"wide\">%s</td>",
         with_digits(s->rms, 2).text, with_digits(error > 0.0 ? s->fit.slope * digest->kept_ps : NAN, 2).text,
         whole(error > 0.0 ? fmax(1.0, floor(s->fit.n_independent)) : NAN).text);
}

static void put_table(FILE *out, const Digest *digest, Shelf shelf)
{
    const Trace *trace = &digest->sources.trace;
    const bool descends = digest->conditions.kind == KIND_MINIMISATION;
    html(out, "<div class=\"scroll\"><table><thead><tr><th>Term</th>");
    if (descends)
        html(out, "<th>First</th><th>Last</th><th class=\"unit\">Unit</th>");
    else
        html(out, "<th>Mean</th><th class=\"error\">Error</th><th class=\"unit\">Unit</th><th class=\"wide\">Rms</th>"
                  "<th class=\"wide\">Trend</th><th class=\"wide\">Independent</th>");
    html(out, "<th class=\"wide\"></th></tr></thead><tbody>\n");
    for (int t = 0; t < trace->n_terms; t++) {
        const TracedTerm *term = &trace->terms[t];
        if (shelf_of(term->label.name) != shelf)
            continue;
        html(out, "<tr><th>%s</th>", term->label.name);
        if (descends)
            html(out, "<td>%s</td><td>%s</td><td class=\"unit\">%s</td>", with_digits(term->first, 6).text,
                 with_digits(term->last, 6).text, pretty_unit(term->label.unit));
        else
            put_mean(out, digest, t);
        html(out, "<td class=\"wide\">");
        put_sparkline(out, digest, t);
        html(out, "</td></tr>\n");
    }
    html(out, "</tbody></table></div>\n");
}

static void put_method(FILE *out, const Digest *digest)
{
    const Trace *trace = &digest->sources.trace;
    Bin kept;
    trace_merged(trace, 0, digest->first_kept_bin, trace->n_bins, &kept);
    html(out, "<p>Over %s", counted(kept.n_samples, "sample").text);
    if (kept.n_samples > kept.n_frames)
        html(out, " in %s", counted(kept.n_frames, "frame").text);
    if (digest->conditions.kind == KIND_DYNAMICS)
        html(out, ", from %s to %s", simulated_time(digest->kept_from_ps).text, simulated_time(trace->last_ps).text);
    if (digest->is_cut_by_user)
        html(out, ", as <code>-b</code> asked.");
    else if (digest->first_kept_bin > 0)
        html(out,
             ". <b>The first %s differ from the rest, and were left out as equilibration</b>; <code>-b</code> sets "
             "another start.",
             simulated_time(digest->kept_from_ps - trace->first_ps).text);
    else
        html(out, ". Nothing was left out as equilibration.");
    html(out,
         "</p><p class=\"fine\">An error is one standard error of the mean, allowing for correlation in time. One "
         "marked * rests on fewer than %d independent samples, and is likely too small. None can show motions slower "
         "than the run. The trend is the change of a fitted line from start to end.</p>\n",
         LEAST_INDEPENDENT);
}

void put_means(FILE *out, const Digest *digest)
{
    const Trace *trace = &digest->sources.trace;
    if (!digest->summaries)
        return;
    const bool descends = digest->conditions.kind == KIND_MINIMISATION;
    html(out, "<section id=\"means\"><h2>%s</h2>", descends ? "Before and after" : "Means");
    if (!descends)
        put_method(out, digest);
    put_table(out, digest, OF_STATE);
    static const char *const names[] = {
        [OF_ENERGY] = "The terms of the potential energy", [OF_DETAIL] = "Tensors and other terms"};
    for (Shelf shelf = OF_ENERGY; shelf <= OF_DETAIL; shelf++) {
        int n = 0;
        for (int t = 0; t < trace->n_terms; t++)
            n += shelf_of(trace->terms[t].label.name) == shelf;
        if (n == 0)
            continue;
        html(out, "<details%s><summary>%s (%d)</summary>", shelf == OF_ENERGY ? " open" : "", names[shelf], n);
        put_table(out, digest, shelf);
        html(out, "</details>\n");
    }
    if (trace->n_terms < trace->n_terms_in_file)
        html(out, "<p class=\"fine\">The file has %d more terms, which <code>gmx energy</code> shows.</p>",
             trace->n_terms_in_file - trace->n_terms);
    html(out, "</section>\n");
}
