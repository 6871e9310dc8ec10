/* The one way to start a kernel, and the timing of stages. */
#include "cuda/launch.h"

#include <assert.h>

static const char *const stage_names[N_STAGES] = {[STAGE_REPARTITION] = "Repartition",
                                                  [STAGE_FLAGS] = "Flags",
                                                  [STAGE_SORT] = "Sort",
                                                  [STAGE_SEARCH] = "Search",
                                                  [STAGE_PRUNE] = "Prune",
                                                  [STAGE_PAIRS] = "Pairs",
                                                  [STAGE_NONLOCAL_PAIRS] = "Nonlocal pairs",
                                                  [STAGE_BONDED] = "Bonded",
                                                  [STAGE_SPREAD] = "Spread",
                                                  [STAGE_FFT] = "FFT",
                                                  [STAGE_SOLVE] = "Solve",
                                                  [STAGE_GATHER] = "Gather",
                                                  [STAGE_GRID_MOVES] = "Grid packing",
                                                  [STAGE_HALO] = "Halo packing",
                                                  [STAGE_UPDATE] = "Update",
                                                  [STAGE_CHAINS] = "Constraint chains",
                                                  [STAGE_PERTURBED] = "Perturbed",
                                                  [STAGE_PULL] = "Pulling",
                                                  [STAGE_SITES] = "Virtual sites",
                                                  [STAGE_COUPLING] = "Coupling"};

static void collect_timings(Launcher *launcher)
{
    for (int k = 0; k < launcher->n_pending; k++) {
        launcher->seconds[launcher->pending[k].stage] +=
            device_elapsed_s(launcher->device, launcher->pending[k].start, launcher->pending[k].stop);
        launcher->calls[launcher->pending[k].stage]++;
    }
    launcher->n_pending = 0;
}

void timing_start(Launcher *launcher, StageName stage, StreamRole stream)
{
    if (!launcher->timing)
        return;
    if (launcher->n_pending == MAX_PENDING_TIMINGS)
        collect_timings(launcher);
    launcher->pending[launcher->n_pending].stage = stage;
    device_stamp(launcher->device, &launcher->pending[launcher->n_pending].start, stream);
}

void timing_stop(Launcher *launcher, StreamRole stream)
{
    if (launcher->timing)
        device_stamp(launcher->device, &launcher->pending[launcher->n_pending++].stop, stream);
}

static cudaError_t start(const Kernel *kernel, dim3 grid, dim3 block, void *args, cudaStream_t stream, bool early)
{
#if CUDART_VERSION >= 12030 /* the first whose graphs can capture this */
    struct cudaFuncAttributes compiled;
    if (early && cudaFuncGetAttributes(&compiled, kernel->entry) == cudaSuccess && compiled.ptxVersion >= 90) {
        cudaLaunchAttribute overlap = {.id = cudaLaunchAttributeProgrammaticStreamSerialization,
                                       .val.programmaticStreamSerializationAllowed = 1};
        const cudaLaunchConfig_t config = {grid, block, 0, stream, &overlap, 1};
        return cudaLaunchKernelExC(&config, kernel->entry, &args);
    }
#endif
    (void)early;
    return cudaLaunchKernel(kernel->entry, grid, block, &args, 0, stream);
}

void launch(Launcher *launcher, const Kernel *kernel, LaunchConfig config, void *args, size_t args_bytes)
{
    assert(args_bytes == kernel->args_bytes); /* CUDA would copy the wrong struct without complaint */
    Device *device = launcher->device;
    if (config.n_threads == 0 || device->status != OK)
        return; /* an empty domain is legal; an empty grid is not */
    const unsigned block_threads = config.block_threads ? (unsigned)config.block_threads : BLOCK_THREADS;
    /* Along x, a grid may have as many blocks as a system may have atoms. */
    const dim3 grid = {(unsigned)((config.n_threads + block_threads - 1) / block_threads), 1, 1};
    const dim3 block = {block_threads, 1, 1};
    timing_start(launcher, config.stage, config.stream);
    device_note(device, start(kernel, grid, block, args, device->streams[config.stream], config.early), kernel->name);
    timing_stop(launcher, config.stream);
}

void timing_report(Launcher *launcher, EngineReport *report)
{
    collect_timings(launcher);
    report_stages(report, N_STAGES, stage_names, launcher->seconds, launcher->calls);
}

void launcher_destroy(Launcher *launcher)
{
    for (int k = 0; k < MAX_PENDING_TIMINGS; k++) {
        if (launcher->pending[k].start)
            cudaEventDestroy(launcher->pending[k].start);
        if (launcher->pending[k].stop)
            cudaEventDestroy(launcher->pending[k].stop);
    }
}
