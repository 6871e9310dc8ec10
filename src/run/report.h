/* What a run tells its user, on stderr and in the log. The page of `tarn report` is in src/page. */
#pragma once
#include "run/run.h"

/* These do nothing but on rank 0. The last three need an open output, and the last is collective. */
void report_new_remarks(Run *run);
void report_start(const Run *run);
void report_warning(const Run *run, const Error *warning);
void report_end(const Run *run);
