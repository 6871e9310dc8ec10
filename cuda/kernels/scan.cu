/* CUB's scan, for C. */
#include "sort.h"

#include <cub/cub.cuh>

EXPORTED int exclusive_sum(void *scratch, size_t *scratch_bytes, const int32_t *in, int32_t *out, int32_t n,
                           void *stream)
{
    return cub::DeviceScan::ExclusiveSum(scratch, *scratch_bytes, in, out, n, (cudaStream_t)stream);
}
