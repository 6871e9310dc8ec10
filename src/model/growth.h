/* How far slow growth may go. */
#pragma once
#include "base/error.h"
#include "model/alchemy.h"

bool has_soft_core(const Alchemy *alchemy);

/* The step at which the progress along the path is 0 or 1, whichever it heads for. */
double arrival_step(const LambdaPath *path);

/* Refuses a step at which a soft core would meet a lambda above 1. For steps that the mdp does not know of. */
Status check_growth_to(const Alchemy *alchemy, int64_t step, Error *err);
