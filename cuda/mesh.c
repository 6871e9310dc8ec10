/* Keeps the PME grids, and queues their kernels and transforms. */
#include "cuda/engine.h"

#include <stdlib.h>
enum { FORWARD, BACKWARD };
enum { MOST_ATOMS_FOR_EARLY_START = 30000 };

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

/* Thin tiles repeat more of the grid, but a small system needs them to occupy the device. */
Tiles gpu_mesh_tiles(const MeshParams *mesh)
{
    enum { ENOUGH_TILES = 128, THINNEST = 2 };
    Tiles tiles = {.points = {2 * TILE_POINTS, TILE_POINTS, TILE_POINTS}};
    while (mesh->order && count_tiles(&tiles) < ENOUGH_TILES && tiles.points[0] > THINNEST) {
        tiles.points[0] /= 2;
        for (int d = 0; d < 3; d++) {
            tiles.size[d] = mesh->size[d];
            tiles.n[d] = (mesh->size[d] + tiles.points[d] - 1) / tiles.points[d];
        }
    }
    return tiles;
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

/* The most even split into two radices, if there is one. */
static bool split(int n, int radices[2])
{
    for (int smaller = (int)sqrt(n); smaller >= 2; smaller--)
        if (n % smaller == 0 && is_radix(smaller) && is_radix(n / smaller)) {
            radices[0] = smaller;
            radices[1] = n / smaller;
            return true;
        }
    return false;
}

/* Where a plane fits a block, three kernels do what would take seven with cuFFT, each of them too short to pay. */
static bool plan_fused_transforms(Mesh *mesh)
{
    const int *size = mesh->solve.mesh.size;
    for (int d = 0; d < 3; d++)
        if (!split(size[d], mesh->solve.radices[d]))
            return false;
    for (int k = N_PLANE_FLAVOURS - 1; k >= 0; k--)
        if (size[1] * plane_pitch(size[2]) <= plane_flavours[k].capacity)
            mesh->planes = &plane_flavours[k];
    return mesh->planes;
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
    if (!plan_fused_transforms(mesh))
        plan_transforms(gpu);
    /* A kernel that waits holds registers, which in a larger system the pair kernel would miss. */
    mesh->early = mesh->planes && !is_decomposed(gpu) && gpu->setup->system->n_atoms <= (getenv("X_EARLY")?atoi(getenv("X_EARLY")):MOST_ATOMS_FOR_EARLY_START);
    DEVICE_ARRAY(device, mesh->solve.influence, n_waves);
    DEVICE_ARRAY(device, mesh->solve.waves, 2 * n_waves);
    DEVICE_ARRAY(device, mesh->solve.charge_grid, 2 * n_waves);
    DEVICE_ARRAY(device, mesh->solve.potential, n_points(params));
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
    TileArgs a = {.tiles = sorted->tiles,
                  .sharpening = params->sharpening,
                  .tile_start = sorted->bin_start + sorted->first_tile_bin,
                  .members = sorted->members,
                  .site = sorted->slots.site,
                  .force = sorted->slots.force,
                  .geometry = gpu->geometry,
                  .grid = grid,
                  .charge_quanta = gpu->mesh.charge_quanta};
    LAUNCH(&gpu->launcher, &kernels[params->order - MIN_SPLINE_ORDER], a, .stage = stage, .stream = MESH_STREAM,
           .n_threads = (size_t)count_tiles(&a.tiles) * TILE_THREADS, .block_threads = TILE_THREADS, .early = gpu->mesh.early && stage == STAGE_GATHER);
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

static void solve_with_cufft(Gpu *gpu, bool energy)
{
    Mesh *mesh = &gpu->mesh;
    cufftComplex *waves = (cufftComplex *)mesh->solve.waves;
    timing_start(&gpu->launcher, STAGE_FFT, MESH_STREAM);
    CUFFT_CALL(&gpu->device, cufftExecR2C(mesh->plans[FORWARD], mesh->solve.charge_grid, waves));
    timing_stop(&gpu->launcher, MESH_STREAM);
    LAUNCH(&gpu->launcher, &solve_kernels[energy], mesh->solve, .stage = STAGE_SOLVE, .stream = MESH_STREAM,
           .n_threads = mesh->solve.n_waves);
    timing_start(&gpu->launcher, STAGE_FFT, MESH_STREAM);
    CUFFT_CALL(&gpu->device, cufftExecC2R(mesh->plans[BACKWARD], waves, mesh->solve.potential));
    timing_stop(&gpu->launcher, MESH_STREAM);
}

static void solve_fused(Gpu *gpu, bool energy)
{
    Mesh *mesh = &gpu->mesh;
    const PlaneFlavour *planes = mesh->planes;
    const size_t n_planes = (size_t)mesh->solve.mesh.size[0], n_lines = mesh->solve.n_waves / n_planes;
    const LaunchConfig on_planes = {STAGE_FFT, MESH_STREAM, n_planes * (size_t)planes->threads, planes->threads, mesh->early};
    launch(&gpu->launcher, &planes->forward, on_planes, &mesh->solve, sizeof mesh->solve);
    LAUNCH(&gpu->launcher, &solve_lines_kernels[energy], mesh->solve, .stage = STAGE_SOLVE, .stream = MESH_STREAM,
           .n_threads = (n_lines + BLOCK_LINES - 1) / BLOCK_LINES * BLOCK_THREADS, .early = mesh->early);
    launch(&gpu->launcher, &planes->backward, on_planes, &mesh->solve, sizeof mesh->solve);
}

void gpu_mesh_compute(Gpu *gpu, bool energy)
{
    if (!gpu->setup->mesh.order)
        return;
    /* Every rank solves the whole grid, and one counts its energy. */
    (gpu->mesh.planes ? solve_fused : solve_with_cufft)(gpu, energy && ranks_index(gpu->ranks) == 0);
    launch_on_tiles(gpu, gather_kernels, STAGE_GATHER, gpu->mesh.solve.potential);
}

void gpu_mesh_destroy(Gpu *gpu)
{
    for (int k = 0; k < gpu->mesh.n_plans; k++)
        cufftDestroy(gpu->mesh.plans[k]);
}
