/* Keeps the PME grids, and queues their kernels and transforms. */
#include "cuda/engine.h"

enum { FORWARD, BACKWARD };

static bool cufft_note(Device *device, cufftResult code, const char *doing)
{
    if (code != CUFFT_SUCCESS && device->status == OK) {
        device->status = DEVICE_FAILED;
        error_cause(&device->error, NO_ORIGIN, "cuFFT failed with code %d, at %s", (int)code, doing);
    }
    return device->status == OK;
}
#define CUFFT_CALL(device, call) cufft_note(device, (device)->status == OK ? (call) : CUFFT_SUCCESS, #call)

static size_t n_points(const MeshParams *mesh)
{
    return (size_t)mesh->size[0] * (size_t)mesh->size[1] * (size_t)mesh->size[2];
}

static float charge_quanta(const Setup *setup)
{
    float largest = 1e-3f;
    for (int32_t id = 0; id < setup->system->n_atoms; id++)
        largest = fmaxf(largest, fabsf(setup->charge[id]));
    return exp2f(floorf(22.0f - log2f(largest)));
}

static void plan_transforms(Gpu *gpu)
{
    Device *device = &gpu->device;
    Mesh *mesh = &gpu->mesh;
    const int *size = gpu->setup->mesh.size;
    for (int way = FORWARD; way <= BACKWARD; way++) {
        size_t work_bytes = 0;
        mesh->n_plans += CUFFT_CALL(
            device, cufftPlan3d(&mesh->plans[way], size[0], size[1], size[2], way == FORWARD ? CUFFT_R2C : CUFFT_C2R));
        CUFFT_CALL(device, cufftSetStream(mesh->plans[way], device->streams[MESH_STREAM]));
        CUFFT_CALL(device, cufftGetSize(mesh->plans[way], &work_bytes));
        device->bytes += work_bytes;
    }
}

void gpu_mesh_load(Gpu *gpu)
{
    const MeshParams *params = &gpu->setup->mesh;
    if (!params->order)
        return;
    Device *device = &gpu->device;
    Mesh *mesh = &gpu->mesh;
    const size_t n_waves = n_points(params) / (size_t)params->size[2] * (size_t)(params->size[2] / 2 + 1);
    mesh->solve = (SolveArgs){.mesh = *params,
                              .table = DEVICE_COPY_OF(device, gpu->setup->mesh_table, params->n_table),
                              .geometry = gpu->geometry,
                              .n_waves = n_waves,
                              .sums = gpu->stripes};
    plan_transforms(gpu);
    DEVICE_ARRAY(device, mesh->solve.influence, n_waves);
    DEVICE_ARRAY(device, mesh->solve.waves, 2 * n_waves);
    DEVICE_ARRAY(device, mesh->solve.charge_grid, 2 * n_waves);
    DEVICE_ARRAY(device, mesh->potential, n_points(params));
    device_fill(device, LOCAL_STREAM, mesh->solve.charge_grid, 0, 2 * n_waves * sizeof(float));
    if (is_decomposed(gpu))
        mesh->pinned_charge = pinned_array(device, NULL, n_points(params) * sizeof(float));
    mesh->charge_quanta = charge_quanta(gpu->setup);
}

void gpu_mesh_tabulate(Gpu *gpu)
{
    LAUNCH(&gpu->launcher, &tabulate_influence_kernel, gpu->mesh.solve, .stage = STAGE_COUPLING,
           .n_threads = gpu->mesh.solve.n_waves);
}

static void launch_on_tiles(Gpu *gpu, const Kernel kernels[N_SPLINE_ORDERS], StageName stage, float *grid)
{
    const MeshParams *params = &gpu->setup->mesh;
    const SortArgs *sorted = &gpu->sorter.args;
    TileArgs a = {.size = {params->size[0], params->size[1], params->size[2]},
                  .sharpening = params->sharpening,
                  .tile_start = sorted->bin_start + sorted->first_tile_bin,
                  .members = sorted->members,
                  .site = sorted->slots.site,
                  .force = sorted->slots.force,
                  .geometry = gpu->geometry,
                  .grid = grid,
                  .charge_quanta = gpu->mesh.charge_quanta};
    LAUNCH(&gpu->launcher, &kernels[params->order - MIN_SPLINE_ORDER], a, .stage = stage, .stream = MESH_STREAM,
           .n_threads = (size_t)count_tiles(a.size) * TILE_THREADS, .block_threads = TILE_THREADS);
}

void gpu_mesh_spread(Gpu *gpu)
{
    Mesh *mesh = &gpu->mesh;
    if (!gpu->setup->mesh.order)
        return;
    launch_on_tiles(gpu, spread_kernels, STAGE_SPREAD, mesh->solve.charge_grid);
    if (mesh->pinned_charge)
        device_copy(&gpu->device, MESH_STREAM, mesh->pinned_charge, mesh->solve.charge_grid,
                    n_points(&gpu->setup->mesh) * sizeof(float));
}

void gpu_mesh_sum_ranks(Gpu *gpu)
{
    Mesh *mesh = &gpu->mesh;
    if (!mesh->pinned_charge)
        return;
    const size_t n = n_points(&gpu->setup->mesh);
    device_wait(&gpu->device, MESH_STREAM);
    ranks_sum_floats(gpu->ranks, mesh->pinned_charge, n);
    device_copy(&gpu->device, MESH_STREAM, mesh->solve.charge_grid, mesh->pinned_charge, n * sizeof(float));
}

void gpu_mesh_compute(Gpu *gpu, bool energy)
{
    Mesh *mesh = &gpu->mesh;
    if (!gpu->setup->mesh.order)
        return;
    cufftComplex *waves = (cufftComplex *)mesh->solve.waves;
    timing_start(&gpu->launcher, STAGE_FFT, MESH_STREAM);
    CUFFT_CALL(&gpu->device, cufftExecR2C(mesh->plans[FORWARD], mesh->solve.charge_grid, waves));
    timing_stop(&gpu->launcher, MESH_STREAM);
    /* Every rank solves the whole grid, and one counts its energy. */
    LAUNCH(&gpu->launcher, &solve_kernels[energy && ranks_index(gpu->ranks) == 0], mesh->solve, .stage = STAGE_SOLVE,
           .stream = MESH_STREAM, .n_threads = mesh->solve.n_waves);
    timing_start(&gpu->launcher, STAGE_FFT, MESH_STREAM);
    CUFFT_CALL(&gpu->device, cufftExecC2R(mesh->plans[BACKWARD], waves, mesh->potential));
    timing_stop(&gpu->launcher, MESH_STREAM);
    launch_on_tiles(gpu, gather_kernels, STAGE_GATHER, mesh->potential);
}

void gpu_mesh_destroy(Gpu *gpu)
{
    for (int k = 0; k < gpu->mesh.n_plans; k++)
        cufftDestroy(gpu->mesh.plans[k]);
}
