/* Keeps a rank's brick of the PME grid, and queues the way from its atoms to the slabs and back. */
#include "base/memory.h"
#include "cuda/engine.h"

/* A kernel that starts early holds registers, which in a larger system the pair kernel would miss. */
enum { MOST_ATOMS_FOR_EARLY_START = 30000 };

/* A float holds 2^24 quanta: four of the largest charge, or on a coarse grid four times the charges near a point. */
static float charge_quanta(const Setup *setup)
{
    float largest = 1e-3f;
    double total = 0.0;
    for (int32_t id = 0; id < setup->system->n_atoms; id++) {
        largest = fmaxf(largest, fabsf(setup->charge[id]));
        total += fabsf(setup->charge[id]);
    }
    largest = fmaxf(largest, (float)(total / (double)points_in(setup->mesh.size)));
    return exp2f(floorf(22.0f - log2f(largest)));
}

void gpu_mesh_load(Gpu *gpu)
{
    if (!gpu->setup->mesh.order)
        return;
    gpu_transforms_load(gpu);
    gpu->mesh.charge_quanta = charge_quanta(gpu->setup);
    gpu->mesh.early =
        gpu->transforms.fused && !is_decomposed(gpu) && gpu->setup->system->n_atoms <= MOST_ATOMS_FOR_EARLY_START;
}

/* Thin tiles repeat more of the grid, but a small system needs them to occupy the device. */
static Tiles tiles_of(const MeshSplit *split)
{
    enum { ENOUGH_TILES = 128, THINNEST = 2 };
    Tiles tiles = {.points = {2 * TILE_POINTS, TILE_POINTS, TILE_POINTS}};
    for (int d = 0; d < 3; d++) {
        const int size = split->size[d], extent = split->brick.extent[d];
        const bool wraps = extent == size;
        tiles.grid_size[d] = size;
        tiles.shift[d] = (size - split->brick.origin[d] % size) % size;
        tiles.last_cell[d] = wraps ? size : extent - 1 - split->order;
        tiles.size[d] = wraps ? size : MAX((extent + QUAD - 1) / QUAD * QUAD, TILE_POINTS);
    }
    while (count_tiles(&tiles) < ENOUGH_TILES && tiles.points[0] > THINNEST) {
        tiles.points[0] /= 2;
        for (int d = 0; d < 3; d++)
            tiles.n[d] = (tiles.size[d] + tiles.points[d] - 1) / tiles.points[d];
    }
    return tiles;
}

void gpu_mesh_fit_brick(Gpu *gpu)
{
    if (!gpu->setup->mesh.order)
        return;
    gpu->sorter.args.tiles = tiles_of(domain_mesh(gpu->domain));
    if (!is_decomposed(gpu)) {
        gpu->mesh.charge = gpu->transforms.args.charge;
        gpu->mesh.potential = gpu->transforms.args.potential;
    }
}

void gpu_mesh_connect_brick(Gpu *gpu)
{
    if (!gpu->setup->mesh.order)
        return;
    Mesh *mesh = &gpu->mesh;
    const MeshSplit *split = domain_mesh(gpu->domain);
    const SolveArgs *slab = &gpu->transforms.args;
    const Tiles tiles = gpu->sorter.args.tiles;
    const size_t n_points = points_in(tiles.size);
    DEVICE_ARRAY(&gpu->device, mesh->charge, n_points);
    DEVICE_ARRAY(&gpu->device, mesh->potential, n_points);
    device_fill(&gpu->device, LOCAL_STREAM, mesh->charge, 0, n_points * sizeof(float));

    GridArray in_brick = {mesh->charge, {tiles.size[0], tiles.size[1], tiles.size[2]}};
    GridArray in_slab = {slab->charge, {split->slab.extent[0], split->slab.extent[1], split->slab.extent[2]}};
    gpu_remap_prepare(gpu, &mesh->to_slabs, &split->to_slabs, CHARGE, in_brick, in_slab);
    const Remap back = remap_reversed(&split->to_slabs);
    in_brick.points = mesh->potential;
    in_slab.points = slab->potential;
    gpu_remap_prepare(gpu, &mesh->to_bricks, &back, POTENTIAL, in_slab, in_brick);
}

static void launch_on_tiles(Gpu *gpu, StageName stage, StreamRole stream, float weight)
{
    const bool gathers = stage == STAGE_GATHER;
    const Kernel *kernels = gathers ? gather_kernels : spread_kernels;
    const MeshParams *params = &gpu->setup->mesh;
    const SortArgs *sorted = &gpu->sorter.args;
    TileArgs a = {.tiles = sorted->tiles,
                  .sharpening = params->sharpening,
                  .tile_start = sorted->bin_start + sorted->first_tile_bin,
                  .members = sorted->members,
                  .site = sorted->slots.site,
                  .force = sorted->slots.force,
                  .geometry = gpu->geometry,
                  .grid = gathers ? gpu->mesh.potential : gpu->mesh.charge,
                  .force_scale = weight * (float)(-1.0 / UNITS_PER_BOX),
                  .charge_quanta = gpu->mesh.charge_quanta,
                  .faults = gpu->faults,
                  .local = sorted->slots.local,
                  .id = sorted->stage.id};
    LAUNCH(&gpu->launcher, &kernels[params->order - MIN_SPLINE_ORDER], a, .stage = stage, .stream = stream,
           .n_threads = (size_t)count_tiles(&a.tiles) * TILE_THREADS, .block_threads = TILE_THREADS,
           .early = gpu->mesh.early && gathers && stream == MESH_STREAM);
}

void gpu_mesh_spread(Gpu *gpu, ForcePass pass)
{
    (void)pass;
    if (gpu->setup->mesh.order)
        launch_on_tiles(gpu, STAGE_SPREAD, MESH_STREAM, 0.0f);
}

void gpu_mesh_gather_again(Gpu *gpu, float weight)
{
    if (gpu->setup->mesh.order)
        launch_on_tiles(gpu, STAGE_GATHER, LOCAL_STREAM, weight);
}

Exchange *gpu_mesh_queue_part(Gpu *gpu, int part, ForcePass pass)
{
    const float weight = weight_of(gpu->setup->params, pass.weights, SLOW_MESH);
    GridMove *const moves[N_TRANSFORM_PARTS + 1] = {&gpu->mesh.to_slabs, &gpu->transforms.to_pencils,
                                                    &gpu->transforms.to_planes, &gpu->mesh.to_bricks};
    if (part > 0)
        gpu_remap_launch(gpu, &moves[part - 1]->unpacking);
    if (part > N_TRANSFORM_PARTS) {
        launch_on_tiles(gpu, STAGE_GATHER, MESH_STREAM, weight);
        gpu_overlap_mark(gpu, MESH_ENDS, MESH_STREAM);
        return NULL;
    }
    if (part > 0)
        gpu_transforms_queue(gpu, (TransformPart)(part - 1), pass.energy);
    gpu_remap_launch(gpu, &moves[part]->packing);
    return &moves[part]->exchange;
}

void gpu_mesh_destroy(Gpu *gpu)
{
    gpu_transforms_destroy(gpu);
    exchange_destroy(&gpu->mesh.to_slabs.exchange);
    exchange_destroy(&gpu->mesh.to_bricks.exchange);
}
