/* Writes the header of an .xvg file. It has no date, so that a repeatable run repeats the file. */
#include "io/xvg.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

void xvg_add_column(Xvg *xvg, Phrase legend)
{
    RESERVE(xvg->legends, xvg->capacity, xvg->n_columns + 1);
    xvg->legends[xvg->n_columns++] = legend;
}

static uLong add_text(uLong sum, const char *text)
{
    return text ? crc32_z(sum, (const Bytef *)text, strlen(text) + 1) : sum;
}

uint32_t xvg_checksum(const Xvg *xvg)
{
    uLong sum = add_text(add_text(add_text(0, xvg->title), xvg->y_label), xvg->subtitle.text);
    for (size_t c = 0; c < xvg->n_columns; c++)
        sum = add_text(sum, xvg->legends[c].text);
    return (uint32_t)sum;
}

static void put_quoted(FILE *stream, const char *key, const char *text, XvgFormat format)
{
    static const struct {
        const char *xmgrace, *xmgr;
    } fonts[] = {{"\\x", "\\8"}, {"\\f{}", "\\4"}};
    fprintf(stream, "@ %s \"", key);
    while (*text) {
        size_t f = format == XVG_XMGR ? 0 : COUNT(fonts);
        while (f < COUNT(fonts) && strncmp(text, fonts[f].xmgrace, strlen(fonts[f].xmgrace)) != 0)
            f++;
        if (f == COUNT(fonts)) {
            fputc(*text++, stream);
        } else {
            fputs(fonts[f].xmgr, stream);
            text += strlen(fonts[f].xmgrace);
        }
    }
    fputs("\"\n", stream);
}

static void put_header(FILE *stream, const Xvg *xvg, XvgFormat format)
{
    fputs("# Written by tarn " TARN_VERSION "\n", stream);
    put_quoted(stream, "   title", xvg->title, format);
    put_quoted(stream, "   xaxis  label", "Time (ps)", format);
    put_quoted(stream, "   yaxis  label", xvg->y_label, format);
    fputs(format == XVG_XMGR ? "@TYPE nxy\n" : "@TYPE xy\n", stream);
    if (xvg->has_subtitle)
        put_quoted(stream, "subtitle", xvg->subtitle.text, format);
    if (!xvg->shows_legends)
        return;
    fputs("@ view 0.15, 0.15, 0.75, 0.85\n@ legend on\n@ legend box on\n@ legend loctype view\n"
          "@ legend 0.78, 0.8\n@ legend length 2\n",
          stream);
    for (size_t c = 0; c < xvg->n_columns; c++) {
        const Phrase key = format == XVG_XMGR ? phrase("legend string %zu", c) : phrase("s%zu legend", c);
        put_quoted(stream, key.text, xvg->legends[c].text, format);
    }
}

Status xvg_create(Xvg *xvg, const char *path, XvgFormat format, Error *err)
{
    TRY(out_file_open(&xvg->file, path, err));
    if (format != XVG_NO_HEADER)
        put_header(xvg->file.stream, xvg, format);
    return out_file_flush(&xvg->file, err);
}

void xvg_begin_row(const Xvg *xvg, double time_ps)
{
    fprintf(xvg->file.stream, "%.4f", time_ps);
}

Status xvg_close(Xvg *xvg, Error *err)
{
    free(xvg->legends);
    return out_file_close(&xvg->file, err);
}
