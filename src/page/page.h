/* `tarn report`: one HTML page about a run, from its energy file and its log. */
#pragma once
#include "base/error.h"

typedef struct {
    const char *name;           /* "md", "md.edr" or "md.log"; NULL for the default names */
    const char *energies, *log; /* NULL, or in place of those that the name gives */
    const char *page;           /* NULL, or in place of NAME.html */
    double begin_ps;            /* of the means; below 0, it is found from the data */
} PageRequest;

/* Also lists the findings on `console`. */
Status page_write(PageRequest request, FILE *console, Error *err);
