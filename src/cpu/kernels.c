/* The choice of an instruction set. */
#include "cpu/kernels.h"

#include <stdlib.h>
#include <strings.h>

Status kernels_choose(const Kernels **kernels, Error *err)
{
    const Kernels *usable[3] = {&portable_kernels};
    int n = 1;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
        usable[n++] = &avx2_kernels;
        if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
            __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
            usable[n++] = &avx512_kernels;
    }
#endif
    const char *wish = getenv("TARN_SIMD");
    for (int k = n - 1; k >= 0; k--) {
        if (!wish || !*wish || strcasecmp(wish, usable[k]->name) == 0) {
            *kernels = usable[k];
            return OK;
        }
    }
    error_cause(err, NO_ORIGIN, "TARN_SIMD is \"%.100s\", which is no instruction set of this processor", wish);
    error_cure(err, "unset it, or choose from portable, avx2 and avx512; the widest here is %s", usable[n - 1]->name);
    return BAD_INPUT;
}
