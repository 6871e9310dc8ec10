/* Takes the lambdas to the next step. */
#include "lambda.h"
#include "warp.cuh"

static __global__ void next_lambdas(const __grid_constant__ LambdaArgs a)
{
    const int64_t step = a.now->step + 1;
    __syncwarp();
    if (lane_index() == 0)
        a.now->step = step;
    if (lane_index() < N_LAMBDAS)
        a.now->lambdas.of[lane_index()] = lambda_at(a.path, (LambdaKind)lane_index(), step);
}

EXPORTED const Kernel next_lambdas_kernel = KERNEL("next lambdas", LambdaArgs, next_lambdas);
