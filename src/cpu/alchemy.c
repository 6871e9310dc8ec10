/* The lambdas of a step, and what it has measured of them. */
#include "cpu/engine.h"
#include "cpu/perturbed_motion.h"
#include "model/lambda_report.h"

void cpu_alchemy_follow_step(Engine *e)
{
    e->lambdas = lambdas_at(&e->setup->params->alchemy.path, e->step);
    cpu_perturbed_motion_follow(e);
}

void cpu_alchemy_report(Engine *e, Snapshot *snapshot)
{
    const size_t n_used = (size_t)n_lambda_sums_used(&e->setup->params->alchemy.path);
    double total[N_LAMBDA_SUMS] = {0};
    cpu_add_shares(e, e->lambda_sums, sizeof(LambdaSums), n_used, total);
    ranks_sum_doubles(e->ranks, total, n_used);
    report_lambda_sums(e->setup, e->globals.box, e->step, total, &snapshot->alchemy);
}
