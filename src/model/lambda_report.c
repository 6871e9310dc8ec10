/* From the sums of an alchemical step to its slopes and foreign energies. */
#include "model/lambda_report.h"
#include "model/perturbed_constants.h"

#include <string.h>

void report_lambda_sums(const Setup *setup, Box box, int64_t step, const double total[N_LAMBDA_SUMS],
                        LambdaEnergies *found)
{
    const LambdaPath *path = &setup->params->alchemy.path;
    LambdaSums sums;
    memcpy(&sums, total, sizeof sums);
    add_constant_slopes(setup, box, &sums);
    found->lambdas = lambdas_at(path, step);
    for (int kind = 0; kind < N_LAMBDAS; kind++)
        found->slope[kind] = sums.linear[kind] + sums.curved[kind];
    for (int state = 0; state < path->n_states; state++) {
        found->foreign[state] = sums.foreign[state];
        for (int kind = 0; kind < N_LAMBDAS; kind++)
            found->foreign[state] += sums.linear[kind] * (path->states[state].of[kind] - found->lambdas.of[kind]);
    }
}
