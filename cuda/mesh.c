/* Keeps a rank's brick of the PME grid, and queues the way from its atoms to the slabs and back. */
#include "base/memory.h"
#include "cuda/engine.h"
#include "model/perturbed_charges.h"

#include <stdlib.h>

/* A kernel that starts early holds registers, which the pair kernel of a larger system or of another
 * simulation would miss. */
enum { MOST_ATOMS_FOR_EARLY_START = 30000 };

/* A float holds 2^24 quanta: four of the largest charge, or on a coarse grid four times the charges near a point. */
static float charge_quanta(const Setup *setup, const PerturbedCharge *perturbed, int32_t n_perturbed)
{
    float largest = 1e-3f;
    double total = 0.0;
    for (int32_t id = 0; id < setup->system->n_atoms; id++) {
        largest = fmaxf(largest, fabsf(setup->charge[id]));
        total += fabsf(setup->charge[id]);
    }
    for (const PerturbedCharge *p = perturbed; p < perturbed + n_perturbed; p++) {
        const float most = fmaxf(fabsf(p->change), fmaxf(fabsf(p->in_a), fabsf(p->in_a + p->change)));
        largest = fmaxf(largest, most);
        total += most;
    }
    largest = fmaxf(largest, (float)(total / (double)points_in(setup->mesh.size)));
    return exp2f(floorf(22.0f - log2f(largest)));
}

void gpu_mesh_load(Gpu *gpu)
{
    if (!gpu->setup->mesh.order)
        return;
    Mesh *mesh = &gpu->mesh;
    mesh->n_grids = charges_change(gpu->setup->system) ? N_GRIDS : 1;
    gpu_transforms_load(gpu);
    PerturbedCharge *perturbed = list_perturbed_charges(gpu->setup, &mesh->n_perturbed);
    if (mesh->n_perturbed > 0)
        mesh->perturbed = DEVICE_COPY_OF(&gpu->device, perturbed, mesh->n_perturbed);
    mesh->charge_quanta = charge_quanta(gpu->setup, perturbed, mesh->n_perturbed);
    free(perturbed);
    mesh->early = gpu->transforms.fused && !is_decomposed(gpu) &&
                  (int64_t)gpu->setup->system->n_atoms * MAX(gpu->n_sharing, 1) <= MOST_ATOMS_FOR_EARLY_START;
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
        gpu->mesh.grid_gap = gpu->transforms.args.grid_gap;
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
    mesh->grid_gap = points_in(tiles.size);
    const size_t n_points = (size_t)mesh->n_grids * mesh->grid_gap;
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

/* Two grids take another kernel, which may round otherwise. In a reproducible run, the output must not choose it. */
static int count_grids(const Gpu *gpu, ForcePass pass)
{
    const bool measures = pass.measure || (gpu->reproducible && pass.energy);
    return gpu->mesh.n_grids > 1 ? count_changing_grids(&gpu->setup->params->alchemy.path, measures) : 1;
}

static void launch_on_tiles(Gpu *gpu, StageName stage, StreamRole stream, float weight, ForcePass pass)
{
    const bool gathers = stage == STAGE_GATHER;
    const Kernel *kernels = (gathers ? gather_kernels : spread_kernels)[gpu->mesh.n_perturbed > 0];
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
                  .id = sorted->stage.id,
                  .perturbed = {.n = gpu->mesh.n_perturbed,
                                .n_home = sorted->census.n_home,
                                .charges = gpu->mesh.perturbed,
                                .slot_of_id = sorted->slot_of_id,
                                .now = gpu->alchemy.now,
                                .n_grids = count_grids(gpu, pass),
                                .grid_gap = gpu->mesh.grid_gap,
                                .measures = pass.measure != MEASURE_NOTHING,
                                .sums = gpu->alchemy.sums}};
    LAUNCH(&gpu->launcher, &kernels[params->order - MIN_SPLINE_ORDER], a, .stage = stage, .stream = stream,
           .n_threads = (size_t)count_tiles(&a.tiles) * TILE_THREADS + (size_t)a.perturbed.n * WARP_SIZE,
           .block_threads = TILE_THREADS, .early = gpu->mesh.early && gathers && stream == MESH_STREAM);
}

void gpu_mesh_spread(Gpu *gpu, ForcePass pass)
{
    if (gpu->setup->mesh.order)
        launch_on_tiles(gpu, STAGE_SPREAD, MESH_STREAM, 0.0f, pass);
}

void gpu_mesh_gather_again(Gpu *gpu, float weight)
{
    if (gpu->setup->mesh.order)
        launch_on_tiles(gpu, STAGE_GATHER, LOCAL_STREAM, weight, (ForcePass){0});
}

/* The sides that touch the brick are prepared for its first grid. */
static void launch_remap(Gpu *gpu, const RemapSide *side, int grid)
{
    RemapSide moved = *side;
    if (side->kernel && (side == &gpu->mesh.to_slabs.packing || side == &gpu->mesh.to_bricks.unpacking))
        moved.args.grid = (float *)side->args.grid + (size_t)grid * gpu->mesh.grid_gap;
    gpu_remap_launch(gpu, &moved);
}

/* Grids that cannot be transformed at once take the way from brick to brick in turn. */
Exchange *gpu_mesh_queue_part(Gpu *gpu, int part, ForcePass pass)
{
    enum { N_MOVES = N_TRANSFORM_PARTS + 1 };
    GridMove *const moves[N_MOVES] = {&gpu->mesh.to_slabs, &gpu->transforms.to_pencils, &gpu->transforms.to_planes,
                                      &gpu->mesh.to_bricks};
    const int n_grids = count_grids(gpu, pass), move = part % N_MOVES;
    const int at_once = gpu->transforms.fused && !is_decomposed(gpu) ? n_grids : 1;
    const Grids grids = {part / N_MOVES * at_once, at_once};
    if (part > 0)
        launch_remap(gpu, &moves[(part - 1) % N_MOVES]->unpacking, (part - 1) / N_MOVES);
    if (grids.first == n_grids) {
        launch_on_tiles(gpu, STAGE_GATHER, MESH_STREAM, weight_of(gpu->setup->params, pass.weights, SLOW_MESH), pass);
        gpu_overlap_mark(gpu, MESH_ENDS, MESH_STREAM);
        return NULL;
    }
    if (move > 0)
        gpu_transforms_queue(gpu, (TransformPart)(move - 1), grids, pass.energy);
    launch_remap(gpu, &moves[move]->packing, grids.first);
    return &moves[move]->exchange;
}

void gpu_mesh_destroy(Gpu *gpu)
{
    gpu_transforms_destroy(gpu);
    exchange_destroy(&gpu->mesh.to_slabs.exchange);
    exchange_destroy(&gpu->mesh.to_bricks.exchange);
}
