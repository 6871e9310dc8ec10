/* The pull code, as the input states it. */
#include "model/pull.h"

#include <stdlib.h>

void pull_destroy(Pull *pull)
{
    if (!pull)
        return;
    for (int g = 0; g < pull->n_groups; g++) {
        free(pull->groups[g].atoms);
        free(pull->groups[g].weights);
    }
    free(pull->groups);
    free(pull->coordinates);
    free(pull->counts_from_start);
    free(pull->start_values);
    free(pull);
}

int64_t pull_sample_interval(const Pull *pull)
{
    if (!pull)
        return 0;
    if ((pull->averages_values && pull->nstxout > 0) || (pull->averages_forces && pull->nstfout > 0))
        return 1;
    int64_t divisor = pull->nstxout;
    for (int64_t rest = pull->nstfout, next; rest > 0; divisor = rest, rest = next)
        next = divisor % rest;
    return divisor;
}
