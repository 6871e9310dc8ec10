/* What ran, as its log has it. */
#include "page/html.h"
#include "page/sections.h"

#include <time.h>

static void put_entries(FILE *out, const LogEntries *entries)
{
    for (size_t e = 0; e < entries->n; e++)
        html(out, "<div><dt>%s</dt><dd>%s</dd></div>\n", entries->of[e].key, entries->of[e].text);
}

static void put_notes(FILE *out, const RunLog *log)
{
    int n = 0;
    for (int m = 0; m < log->n_messages; m++)
        n += log->messages[m].severity == NOTE;
    if (n == 0)
        return;
    html(out, "<details open><summary>Notes in the log (%d)</summary><ul class=\"notes\">", n);
    for (int m = 0; m < log->n_messages; m++)
        if (log->messages[m].severity == NOTE)
            html(out, "<li>%s</li>\n", log->messages[m].text);
    html(out, "</ul></details>\n");
}

void put_record(FILE *out, const Digest *digest)
{
    const Sources *sources = &digest->sources;
    html(out, "<section id=\"record\"><h2>What ran</h2><dl>\n");
    put_entries(out, &sources->log.facts);
    html(out, "<div><dt>Read from</dt><dd>");
    for (size_t f = 0; f < sources->read.n; f++)
        html(out, "%s<bdi>%s</bdi>", f > 0 ? ", " : "", sources->read.paths[f]);
    html(out, "</dd></div></dl>\n");
    put_notes(out, &sources->log);
    if (sources->log.settings.n > 0) {
        html(out, "<details><summary>Settings (%d)</summary><dl class=\"settings\">\n", (int)sources->log.settings.n);
        put_entries(out, &sources->log.settings);
        html(out, "</dl></details>");
    }
    char date[64] = "";
    struct tm local;
    strftime(date, sizeof date, "%F %T %z", localtime_r(&(time_t){(time_t)digest->now_s}, &local));
    html(out,
         "</section>\n<footer>Written by tarn " TARN_VERSION " at %s. The checks see only the energies and the log: "
         "look at the structures too.</footer>\n",
         date);
}
