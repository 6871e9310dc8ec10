/* A table for Grace, with time in its first column. GROMACS's tools and alchemlyb find the others by their legends. */
#pragma once
#include "base/phrase.h"
#include "io/out_file.h"

typedef enum { XVG_XMGRACE, XVG_XMGR, XVG_NO_HEADER } XvgFormat;

/* Symbols are written for xmgrace, and translated for the older xmgr. */
#define XVG_LAMBDA "\\xl\\f{}"
#define XVG_DELTA "\\xD\\f{}"

typedef struct {
    OutFile file;
    const char *title, *y_label;
    bool has_subtitle, shows_legends;
    Phrase subtitle, *legends;
    size_t n_columns, capacity; /* without the time */
} Xvg;

void xvg_add_column(Xvg *xvg, Phrase legend);
/* Of all that the header says. */
uint32_t xvg_checksum(const Xvg *xvg);
Status xvg_create(Xvg *xvg, const char *path, XvgFormat format, Error *err);
void xvg_begin_row(const Xvg *xvg, double time_ps);
/* Accepts one that has no file, or is all zeros. */
Status xvg_close(Xvg *xvg, Error *err);
