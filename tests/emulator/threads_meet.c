/* Collectives and barriers give what CUDA's guide defines, and a missing barrier gives a wrong result. */
#include "tests/emulator/kernels.h"
#include "tests/support/expect.h"

enum { N_BLOCKS = 3, N_THREADS = N_BLOCKS * TEST_BLOCK, N_ALIVE = TEST_BLOCK - 8, N_LAUNCHES = 8 };

static void check_collectives(int *data)
{
    launch(collectives, N_BLOCKS, TEST_BLOCK, (TestArgs){data, N_ALIVE}, NULL);
    cudaDeviceSynchronize();
    for (int thread = 0; thread < N_THREADS; thread++) {
        const int t = thread % TEST_BLOCK, lane = t % TEST_WARP;
        const int wanted[N_COLLECTIVE_RESULTS] = {t / 8 * 8 + 3,
                                                  t ^ 5,
                                                  t % 8 >= 2 ? t - 2 : t,
                                                  t % 8 < 6 ? t + 2 : t,
                                                  t < 2 * TEST_WARP ? (int)0xAAAAAAAA : 0xAAAAAA,
                                                  t < TEST_WARP ? 2 : 1,
                                                  (int)(0xFU << lane / 4 * 4),
                                                  N_ALIVE / 2};
        for (int r = 0; r < N_COLLECTIVE_RESULTS && t < N_ALIVE; r++)
            EXPECT(data[thread * N_COLLECTIVE_RESULTS + r] == wanted[r], "thread %d, result %d", thread, r);
    }
}

static int wrong_after_rotation(int *data, int with_barrier)
{
    for (int i = 0; i < N_THREADS; i++)
        data[i] = i;
    launch(rotate, N_BLOCKS, TEST_BLOCK, (TestArgs){data, with_barrier}, NULL);
    cudaDeviceSynchronize();
    int n_wrong = 0;
    for (int i = 0; i < N_THREADS; i++)
        n_wrong += data[i] != i / TEST_BLOCK * TEST_BLOCK + (i + 1) % TEST_BLOCK;
    return n_wrong;
}

int main(void)
{
    int *data = NULL;
    cudaMallocHost((void **)&data, sizeof(int) * N_THREADS * N_COLLECTIVE_RESULTS);
    for (int k = 0; k < N_LAUNCHES; k++) {
        check_collectives(data);
        EXPECT(wrong_after_rotation(data, 1) == 0, "with a barrier");
        EXPECT(wrong_after_rotation(data, 0) > 0, "without a barrier");
    }
    EXPECT(cudaGetLastError() == cudaSuccess, "a call failed");
    EXPECT(launch(rotate, 0, TEST_BLOCK, (TestArgs){0}, NULL) == cudaErrorInvalidConfiguration, "an empty grid");
    cudaFreeHost(data);
    return test_result();
}
