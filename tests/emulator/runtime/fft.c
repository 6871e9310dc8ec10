/* cuFFT through FFTW, which has the same layout, sign and scale. */
#include "base/memory.h"
#include "cufft.h"
#include "tests/emulator/runtime/graph.h"

#include <fftw3.h>
#include <string.h>

enum { MAX_PLANS = 64 };

typedef struct {
    fftwf_plan fftw; /* NULL in a free slot */
    cufftType type;
    size_t real_bytes, complex_bytes;
    cudaStream_t stream;
} Plan;

typedef struct {
    const Plan *plan;
    float *real;
    fftwf_complex *waves;
} Transform;

static Plan plans[MAX_PLANS]; /* the first is never used, so that a zeroed handle is invalid */

static Plan *find_plan(cufftHandle handle)
{
    return handle > 0 && handle < MAX_PLANS && plans[handle].fftw ? &plans[handle] : NULL;
}

cufftResult cufftPlan3d(cufftHandle *plan, int nx, int ny, int nz, cufftType type)
{
    if (MIN(nx, MIN(ny, nz)) < 1)
        return CUFFT_INVALID_SIZE;
    cufftHandle handle = 1;
    while (find_plan(handle))
        handle++;
    if (handle == MAX_PLANS || refuse_in_capture() != cudaSuccess)
        return CUFFT_ALLOC_FAILED;

    /* An estimate touches neither array; their addresses only say that the transform is out of place. */
    float real;
    fftwf_complex waves;
    const unsigned flags = FFTW_ESTIMATE | FFTW_UNALIGNED;
    plans[handle] = (Plan){.fftw = type == CUFFT_R2C ? fftwf_plan_dft_r2c_3d(nx, ny, nz, &real, &waves, flags)
                                                     : fftwf_plan_dft_c2r_3d(nx, ny, nz, &waves, &real, flags),
                           .type = type,
                           .real_bytes = sizeof real * nx * ny * nz,
                           .complex_bytes = sizeof waves * nx * ny * (nz / 2 + 1)};
    *plan = handle;
    return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle plan)
{
    if (!find_plan(plan) || cudaDeviceSynchronize() != cudaSuccess)
        return CUFFT_INVALID_PLAN;
    fftwf_destroy_plan(plans[plan].fftw);
    plans[plan] = (Plan){0};
    return CUFFT_SUCCESS;
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream)
{
    if (!find_plan(plan))
        return CUFFT_INVALID_PLAN;
    plans[plan].stream = stream;
    return CUFFT_SUCCESS;
}

cufftResult cufftGetSize(cufftHandle plan, size_t *work_bytes)
{
    *work_bytes = 0;
    return find_plan(plan) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

static void run_transform(const void *data)
{
    const Transform *t = data;
    if (t->plan->type == CUFFT_R2C) {
        fftwf_execute_dft_r2c(t->plan->fftw, t->real, t->waves);
    } else {
        fftwf_execute_dft_c2r(t->plan->fftw, t->waves, t->real);
        memset(t->waves, POISON, t->plan->complex_bytes); /* cuFFT overwrites this input */
    }
}

static cufftResult submit_transform(cufftHandle handle, cufftType type, void *real, void *waves)
{
    const Plan *plan = find_plan(handle);
    if (!plan || plan->type != type)
        return CUFFT_INVALID_PLAN;
    if (real == waves || !is_on_device(real, plan->real_bytes) || !is_on_device(waves, plan->complex_bytes) ||
        ((uintptr_t)real | (uintptr_t)waves) % sizeof(cufftComplex) != 0)
        return CUFFT_INVALID_VALUE;
    const Transform transform = {plan, real, waves};
    const cudaError_t code = emulator_submit(plan->stream, run_transform, &transform, sizeof transform);
    return code == cudaSuccess ? CUFFT_SUCCESS : CUFFT_EXEC_FAILED;
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal *in, cufftComplex *out)
{
    return submit_transform(plan, CUFFT_R2C, in, out);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *in, cufftReal *out)
{
    return submit_transform(plan, CUFFT_C2R, out, in);
}
