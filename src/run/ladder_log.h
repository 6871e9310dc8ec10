/* What the log says of replica exchange, in the lines of mdrun, which demux.pl and other scripts read. */
#pragma once
#include "run/ladder.h"

#include <stdio.h>

void log_ladder(FILE *log, const Ladder *ladder);
/* The latest, as rung `own` sees it. */
void log_attempt(FILE *log, const Ladder *ladder, int own, int64_t step, double time_ps);
void log_tally(FILE *log, const Ladder *ladder);
