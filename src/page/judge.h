/* Adds the findings to a digest. docs/report.md lists the checks and their limits. */
#pragma once
#include "page/digest.h"

/* How the run ended, and what its log complains of. */
void judge_course(Digest *digest);
/* Whether its temperature, pressure, box, energy and constraints behave. */
void judge_physics(Digest *digest);
