/* Sums over the ranks, of values that stay on the device. */
#include "cuda/engine.h"

static void sum_through_host(Gpu *gpu, double *values, size_t n)
{
    RankSums *sums = &gpu->rank_sums;
    sums->pinned = pinned_array(&gpu->device, sums->pinned, n * sizeof *values);
    device_copy(&gpu->device, LOCAL_STREAM, sums->pinned, values, n * sizeof *values);
    peers_wait(&gpu->peers, LOCAL_STREAM);
    ranks_sum_doubles(gpu->ranks, sums->pinned, n);
    device_copy(&gpu->device, LOCAL_STREAM, values, sums->pinned, n * sizeof *values);
}

void gpu_rank_sums_connect(Gpu *gpu)
{
    if (!peers_are_all_direct(&gpu->peers))
        return;
    Route everyone = {0};
    for (int r = 0; r < ranks_count(gpu->ranks); r++)
        route_add_leg(&everyone, r, N_SUMS, N_SUMS);
    for (int turn = 0; turn < 2; turn++)
        exchange_prepare(&gpu->rank_sums.exchanges[turn], &gpu->peers, LOCAL_STREAM, &everyone, sizeof(double));
    route_destroy(&everyone);
}

void gpu_sum_ranks(Gpu *gpu, double *values, size_t n)
{
    if (!is_decomposed(gpu))
        return;
    RankSums *sums = &gpu->rank_sums;
    Exchange *exchange = &sums->exchanges[sums->turn];
    if (exchange->out.n == 0 || n > N_SUMS) {
        sum_through_host(gpu, values, n);
        return;
    }
    sums->turn = !sums->turn;
    SumArgs a = {exchange->out, values, n};
    LAUNCH(&gpu->launcher, &pack_sums_kernel, a, .stage = STAGE_COUPLING, .n_threads = n);
    exchange_run(exchange, &gpu->peers);
    a.legs = exchange->in;
    LAUNCH(&gpu->launcher, &unpack_sums_kernel, a, .stage = STAGE_COUPLING, .n_threads = n);
}

void gpu_rank_sums_destroy(Gpu *gpu)
{
    for (int turn = 0; turn < 2; turn++)
        exchange_destroy(&gpu->rank_sums.exchanges[turn]);
}
