/* The stand-ins for cuFFT and CUB keep the originals' layout, sign and scale. */
#include "base/memory.h"
#include "physics/units.h"
#include "tests/emulator/kernels.h"
#include "tests/support/expect.h"

#include <cufft.h>

enum { NX = 3, NY = 4, NZ = 6, N_REAL = NX * NY * NZ, NZ_WAVES = NZ / 2 + 1, N_WAVES = NX * NY * NZ_WAVES };

static void *upload(const void *host, size_t bytes)
{
    void *device = NULL;
    cudaMalloc(&device, bytes);
    cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
    return device;
}

static void check_fft(void)
{
    enum { SPIKE = (1 * NY + 1) * NZ + 1 };
    float real[N_REAL] = {[SPIKE] = 1.0f};
    cufftComplex waves[N_WAVES] = {0};
    float *device_real = upload(real, sizeof real);
    cufftComplex *device_waves = upload(waves, sizeof waves);
    cufftHandle forward = 0, backward = 0;
    int size[] = {NX, NY, NZ};
    cufftPlanMany(&forward, 3, size, NULL, 1, 0, NULL, 1, 0, CUFFT_R2C, 1);
    cufftPlanMany(&backward, 3, size, NULL, 1, 0, NULL, 1, 0, CUFFT_C2R, 1);

    cufftExecR2C(forward, device_real, device_waves);
    cudaMemcpy(waves, device_waves, sizeof waves, cudaMemcpyDeviceToHost);
    for (int k = 0; k < N_WAVES; k++) {
        const int kx = k / NZ_WAVES / NY, ky = k / NZ_WAVES % NY, kz = k % NZ_WAVES;
        const double phase = -2.0 * PI * ((double)kx / NX + (double)ky / NY + (double)kz / NZ);
        EXPECT(hypot(waves[k].x - cos(phase), waves[k].y - sin(phase)) < 1e-6, "wave %d", k);
    }
    cufftExecC2R(backward, device_waves, device_real);
    cudaMemcpy(real, device_real, sizeof real, cudaMemcpyDeviceToHost);
    for (int i = 0; i < N_REAL; i++)
        EXPECT_NEAR(real[i], i == SPIKE ? N_REAL : 0, 1e-4, "point %d", i);
    cudaMemcpy(waves, device_waves, sizeof waves, cudaMemcpyDeviceToHost);
    EXPECT(isnan(waves[0].x), "the input of the backward transform survived");
    cufftDestroy(forward);
    cufftDestroy(backward);
}

static void check_scan(void)
{
    int values[] = {1, 10, 100, 1000, 10000};
    int *sums = upload(values, sizeof values);
    scan_in_place(sums, COUNT(values));
    cudaMemcpy(values, sums, sizeof values, cudaMemcpyDeviceToHost);
    const int wanted_sums[] = {0, 1, 11, 111, 1111};
    for (size_t i = 0; i < COUNT(values); i++)
        EXPECT(values[i] == wanted_sums[i], "item %zu", i);
    EXPECT(cudaGetLastError() == cudaSuccess, "a call failed");
    EXPECT(cudaMemcpy(values, sums + 1, sizeof values, cudaMemcpyDeviceToHost) == cudaErrorInvalidValue, "an overrun");
}

int main(void)
{
    check_fft();
    check_scan();
    return test_result();
}
