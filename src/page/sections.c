/* The frame of the page. */
#include "page/sections.h"
#include "io/backup.h"
#include "page/html.h"

void put_page(FILE *out, const Digest *digest)
{
    html(out,
         PAGE_OPENING
         "<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
         "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n<title>%s: %s</title>\n",
         name_in_folder(digest->sources.stem), verdict_of(digest).text);
    put_style(out);
    html(out, "</head><body><main>\n");
    put_heading(out, digest);
    put_findings(out, digest);
    put_figures(out, digest);
    put_means(out, digest);
    put_speed(out, digest);
    put_record(out, digest);
    html(out, "</main></body></html>\n");
}
