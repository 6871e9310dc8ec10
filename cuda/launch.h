/* The one way to start a kernel, and the timing of stages. */
#pragma once
#include "cuda/device.h"
#include "cuda/kernels/kernel.h"
#include "model/backend.h"

typedef enum {
    STAGE_REPARTITION,
    STAGE_SORT,
    STAGE_SEARCH,
    STAGE_PRUNE,
    STAGE_PAIRS,
    STAGE_NONLOCAL_PAIRS,
    STAGE_BONDED,
    STAGE_SPREAD,
    STAGE_FFT,
    STAGE_SOLVE,
    STAGE_GATHER,
    STAGE_HALO,
    STAGE_GRID_MOVES,
    STAGE_FLAGS,
    STAGE_UPDATE,
    STAGE_CHAINS,
    STAGE_SITES,
    STAGE_COUPLING,
    STAGE_PERTURBED,
    STAGE_PULL,
    N_STAGES
} StageName;

enum { MAX_PENDING_TIMINGS = 512 };

typedef struct {
    Device *device;
    bool timing;
    struct {
        cudaEvent_t start, stop;
        StageName stage;
    } pending[MAX_PENDING_TIMINGS];
    int n_pending;
    double seconds[N_STAGES];
    int64_t calls[N_STAGES];
} Launcher;

typedef struct {
    StageName stage;
    StreamRole stream;
    size_t n_threads;  /* at least */
    int block_threads; /* 0: BLOCK_THREADS */
    bool early;        /* it calls await_last_kernel, and so may start before the stream's last kernel ends */
} LaunchConfig;

/* A fault inside the kernel is not seen here, but at the next wait on the stream. */
void launch(Launcher *launcher, const Kernel *kernel, LaunchConfig config, void *args, size_t args_bytes);
#define LAUNCH(launcher, kernel, args, ...) launch(launcher, kernel, (LaunchConfig){__VA_ARGS__}, &(args), sizeof(args))

/* Around the calls of a library. */
void timing_start(Launcher *launcher, StageName stage, StreamRole stream);
void timing_stop(Launcher *launcher, StreamRole stream);

/* Starts the times anew. */
void timing_report(Launcher *launcher, EngineReport *report);
void launcher_destroy(Launcher *launcher);
