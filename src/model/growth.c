#include "model/growth.h"

#include "base/memory.h"

bool has_soft_core(const Alchemy *alchemy)
{
    return alchemy->soft_core.alpha > 0.0 || alchemy->soft_core.kind == SOFT_CORE_GAPSYS;
}

double arrival_step(const LambdaPath *path)
{
    const double start = path->first_state == NO_LAMBDA_STATE ? path->first_lambda
                                                              : (double)path->first_state / MAX(path->n_states - 1, 1);
    return round(fmax(((path->per_step > 0.0) - start) / path->per_step, 0.0));
}

Status check_growth_to(const Alchemy *alchemy, int64_t step, Error *err)
{
    const LambdaPath *path = &alchemy->path;
    const bool has_no_cap = path->n_states == 0 && path->per_step > 0.0;
    if (!has_no_cap || !has_soft_core(alchemy) || (double)step <= arrival_step(path))
        return OK;
    error_cause(err, NO_ORIGIN, "after step %.0f, delta-lambda takes lambda above 1, where a soft core is not defined",
                arrival_step(path));
    error_cure(err, "end the run by that step, or hold lambda at 1 from there on with fep-lambdas = 0 1");
    return BAD_INPUT;
}
