/* cuFFT through FFTW, which has the same layout, sign and scale. */
#include "base/memory.h"
#include "cufft.h"
#include "tests/emulator/runtime/graph.h"

#include <fftw3.h>
#include <string.h>

enum { MAX_PLANS = 64 };

typedef struct {
    fftwf_plan fftw;    /* NULL in a free slot */
    fftwf_plan inverse; /* of a complex transform */
    cufftType type;
    size_t real_bytes, complex_bytes;
    cudaStream_t stream;
} Plan;

typedef struct {
    const Plan *plan;
    float *real;
    fftwf_complex *waves;
    int direction;
} Transform;

static Plan plans[MAX_PLANS]; /* the first is never used, so that a zeroed handle is invalid */

static Plan *find_plan(cufftHandle handle)
{
    return handle > 0 && handle < MAX_PLANS && plans[handle].fftw ? &plans[handle] : NULL;
}

/* NOLINTNEXTLINE(readability-function-size): the parameters are cuFFT's */
cufftResult cufftPlanMany(cufftHandle *plan, int rank, int *n, int *in_shape, int in_stride, int in_distance,
                          int *out_shape, int out_stride, int out_distance, cufftType type, int batch)
{
    HOLD_DEVICE;
    int n_points = 1;
    for (int d = 0; d < rank; d++)
        n_points *= MAX(n[d], 0);
    if (n_points < 1 || batch < 1)
        return CUFFT_INVALID_SIZE;
    const bool strided = rank == 1 && in_shape && out_shape && in_stride == out_stride && in_distance == out_distance;
    if (type == CUFFT_C2C ? !strided : in_shape || out_shape)
        return CUFFT_INVALID_VALUE;
    cufftHandle handle = 1;
    while (find_plan(handle))
        handle++;
    if (handle == MAX_PLANS || refuse_in_capture() != cudaSuccess)
        return CUFFT_ALLOC_FAILED;

    /* An estimate touches neither array; their addresses only say whether the transform is in place. */
    float real;
    fftwf_complex waves;
    const unsigned flags = FFTW_ESTIMATE | FFTW_UNALIGNED;
    const int n_waves = n_points / n[rank - 1] * (n[rank - 1] / 2 + 1);
    Plan *made = &plans[handle];
    *made = (Plan){
        .type = type, .real_bytes = sizeof real * n_points * batch, .complex_bytes = sizeof waves * n_waves * batch};
#pragma omp critical(fftw_planner)
    if (type == CUFFT_R2C) {
        made->fftw = fftwf_plan_many_dft_r2c(rank, n, batch, &real, NULL, 1, n_points, &waves, NULL, 1, n_waves, flags);
    } else if (type == CUFFT_C2R) {
        made->fftw = fftwf_plan_many_dft_c2r(rank, n, batch, &waves, NULL, 1, n_waves, &real, NULL, 1, n_points, flags);
    } else {
        for (int sign = FFTW_FORWARD; sign <= FFTW_BACKWARD; sign += 2)
            *(sign == FFTW_FORWARD ? &made->fftw : &made->inverse) = fftwf_plan_many_dft(
                1, n, batch, &waves, NULL, in_stride, in_distance, &waves, NULL, in_stride, in_distance, sign, flags);
        made->complex_bytes =
            sizeof waves * ((size_t)(n_points - 1) * in_stride + (size_t)(batch - 1) * in_distance + 1);
    }
    *plan = handle;
    return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle plan)
{
    HOLD_DEVICE;
    if (!find_plan(plan) || cudaDeviceSynchronize() != cudaSuccess)
        return CUFFT_INVALID_PLAN;
#pragma omp critical(fftw_planner)
    {
        fftwf_destroy_plan(plans[plan].fftw);
        if (plans[plan].inverse)
            fftwf_destroy_plan(plans[plan].inverse);
    }
    plans[plan] = (Plan){0};
    return CUFFT_SUCCESS;
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream)
{
    HOLD_DEVICE;
    if (!find_plan(plan))
        return CUFFT_INVALID_PLAN;
    plans[plan].stream = stream;
    return CUFFT_SUCCESS;
}

cufftResult cufftGetSize(cufftHandle plan, size_t *work_bytes)
{
    HOLD_DEVICE;
    *work_bytes = 0;
    return find_plan(plan) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

static void run_transform(const void *data)
{
    const Transform *t = data;
    if (t->plan->type == CUFFT_C2C) {
        fftwf_execute_dft(t->direction == CUFFT_FORWARD ? t->plan->fftw : t->plan->inverse, t->waves, t->waves);
    } else if (t->plan->type == CUFFT_R2C) {
        fftwf_execute_dft_r2c(t->plan->fftw, t->real, t->waves);
    } else {
        fftwf_execute_dft_c2r(t->plan->fftw, t->waves, t->real);
        memset(t->waves, POISON, t->plan->complex_bytes); /* cuFFT overwrites this input */
    }
}

static cufftResult submit_transform(cufftHandle handle, cufftType type, void *real, void *waves, int direction)
{
    HOLD_DEVICE;
    const Plan *plan = find_plan(handle);
    if (!plan || plan->type != type)
        return CUFFT_INVALID_PLAN;
    if (real == waves || (type != CUFFT_C2C && !is_on_device(real, plan->real_bytes)) ||
        !is_on_device(waves, plan->complex_bytes) || ((uintptr_t)real | (uintptr_t)waves) % sizeof(cufftComplex) != 0)
        return CUFFT_INVALID_VALUE;
    const Transform transform = {plan, real, waves, direction};
    const cudaError_t code = emulator_submit(plan->stream, run_transform, &transform, sizeof transform);
    return code == cudaSuccess ? CUFFT_SUCCESS : CUFFT_EXEC_FAILED;
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal *in, cufftComplex *out)
{
    return submit_transform(plan, CUFFT_R2C, in, out, CUFFT_FORWARD);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *in, cufftReal *out)
{
    return submit_transform(plan, CUFFT_C2R, out, in, CUFFT_INVERSE);
}

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *in, cufftComplex *out, int direction)
{
    return in == out ? submit_transform(plan, CUFFT_C2C, NULL, out, direction) : CUFFT_INVALID_VALUE;
}
