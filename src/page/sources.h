/* Finds a run's energy files and logs by its name, and reads them as one. */
#pragma once
#include "io/log_reader.h"
#include "io/text.h"
#include "page/findings.h"
#include "page/page.h"
#include "page/trace.h"

typedef struct {
    char *stem; /* the path without an extension */
    FileList read;
    double written_s; /* the latest change to one of them, since 1970 */
    RunLog log;
    Trace trace;
} Sources;

/* One of the two kinds of file is enough. What is amiss with the files becomes findings. On failure, both are still to
 * be destroyed. */
Status sources_read(Sources *sources, PageRequest request, Findings *findings, Error *err);
void sources_destroy(Sources *sources);
