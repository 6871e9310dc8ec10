/* The findings on the page, from the gravest. */
#include "page/html.h"
#include "page/sections.h"

Phrase verdict_of(const Digest *digest)
{
    const int n_faults = findings_count(&digest->findings, LEVEL_FAULT);
    const int n_doubts = findings_count(&digest->findings, LEVEL_DOUBT);
    if (n_faults > 0)
        return phrase("Something went wrong");
    if (n_doubts > 0)
        return phrase("%s to look at", counted(n_doubts, "thing").text);
    const Conditions *c = &digest->conditions;
    if (!c->is_known || (c->kind == KIND_DYNAMICS && digest->sources.trace.n_frames <= LEAST_POINTS))
        return phrase("Too little to judge by");
    return phrase("Nothing looks wrong%s", digest->course.state == STATE_RUNNING ? " so far" : "");
}

void put_findings(FILE *out, const Digest *digest)
{
    static const char *const styles[] = {"fault", "doubt", "remark", "passed"}, *const marks[] = {"×", "!", "i", "✓"};
    const Findings *findings = &digest->findings;
    html(out, "<section id=\"findings\"><h2>%s</h2>\n", verdict_of(digest).text);
    for (Level level = 0; level < N_LEVELS; level++) {
        if (findings_count(findings, level) == 0)
            continue;
        html(out, "<ul class=\"findings %s\">\n", styles[level]);
        for (const Finding *f = findings->of; f < findings->of + findings->n; f++)
            if (f->level == level)
                html(out, "<li><i aria-hidden=\"true\">%s</i><p><b>%s.</b> %s</p></li>\n", marks[level], f->heading,
                     f->text);
        html(out, "</ul>\n");
    }
    html(out, "</section>\n");
}
