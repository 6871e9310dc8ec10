/* What the emulator's device headers ask of its runtime. */
#pragma once
#include "cuda_runtime_api.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { EMULATOR_WARP_SIZE = 32, EMULATOR_MAX_THREADS = 1024 };

/* What the `entry` of cudaLaunchKernel points to. */
typedef struct {
    const char *(*name)(void);
    void (*run)(const void *args);
    size_t args_bytes;
} EmulatedKernel;

/* The lanes of a warp must meet in the same one. */
typedef enum {
    COLLECTIVE_SYNC,
    COLLECTIVE_VOTE,
    COLLECTIVE_MATCH,
    COLLECTIVE_SHUFFLE,
    COLLECTIVE_SHUFFLE_XOR,
    COLLECTIVE_SHUFFLE_UP,
    COLLECTIVE_SHUFFLE_DOWN
} Collective;

/* What the lanes brought to a collective. A lane that has exited has all bits of its value set. */
typedef struct {
    uint64_t value[EMULATOR_WARP_SIZE];
    uint32_t present, nonzero;
} Meeting;

extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;
extern int emulator_lane;

/* The result is valid until this lane's next collective. */
const Meeting *emulator_meet_warp(Collective collective, uint32_t mask, uint64_t value);
/* Returns how many threads voted true. */
int emulator_meet_block(int vote);

/* Queues or captures a call of `run` on a copy of `data`. */
cudaError_t emulator_submit(cudaStream_t stream, void (*run)(const void *data), const void *data, size_t bytes);

#ifdef __cplusplus
}
#endif
