/* From a rank's slab of charge to its slab of potential: the transforms, and the solve between them. */
#include "cuda/engine.h"

static void cufft_note(Device *device, cufftResult code, const char *doing)
{
    if (code != CUFFT_SUCCESS && device->status == OK) {
        device->status = DEVICE_FAILED;
        device->out_of_memory = code == CUFFT_ALLOC_FAILED;
        error_cause(&device->error, NO_ORIGIN, "cuFFT failed with code %d, at %s", (int)code, doing);
    }
}
#define CUFFT_CALL(device, call) cufft_note(device, (device)->status == OK ? (call) : CUFFT_SUCCESS, #call)

static void plan_cufft(Device *device, Transforms *transforms)
{
    SolveArgs *a = &transforms->args;
    int *size = a->size;
    const int n_lines = (int)(a->n_waves / (size_t)size[0]);
    const int n_axes = transforms->travelling ? 1 : 2, n_batches = a->n_planes * (transforms->travelling ? size[1] : 1);
    for (int plan = 0; plan < (transforms->travelling ? LINES_PLAN : N_PLANS); plan++) {
        cufftHandle *handle = &transforms->plans[plan];
        if (plan == LINES_PLAN)
            CUFFT_CALL(device, cufftPlanMany(handle, 1, size, size, n_lines, 1, size, n_lines, 1, CUFFT_C2C, n_lines));
        else
            CUFFT_CALL(device, cufftPlanMany(handle, n_axes, size + 3 - n_axes, NULL, 1, 0, NULL, 1, 0,
                                             plan == FORWARD_PLAN ? CUFFT_R2C : CUFFT_C2R, n_batches));
        transforms->n_plans += device->status == OK;
        size_t work_bytes = 0;
        CUFFT_CALL(device, cufftSetStream(*handle, device->streams[MESH_STREAM]));
        CUFFT_CALL(device, cufftGetSize(*handle, &work_bytes));
        device->bytes += work_bytes;
    }
}

/* The most even split into rising radices, if there is one. */
static bool split_into_radices(int n, int n_radices, int *radices)
{
    if (n_radices == 1)
        return is_radix(*radices = n);
    for (*radices = (int)(pow(n, 1.0 / n_radices) + 1e-6); *radices >= 2; --*radices)
        if (n % *radices == 0 && is_radix(*radices) && split_into_radices(n / *radices, n_radices - 1, radices + 1))
            return true;
    return false;
}

/* A folded grid takes the kernels that the whole one would. */
static bool plan_travelling(SolveArgs *a)
{
    for (int d = 0; d < 2; d++)
        if (a->mesh.size[d] > LONGEST_TRAVELLING_LINE || !split_into_radices(a->mesh.size[d], 3, a->radices[d]) ||
            !split_into_radices(a->size[d], 3, a->radices[d]))
            return false;
    return true;
}

/* Where a plane fits a block, three kernels do what would take seven with cuFFT, each of them too short to pay. */
static const PlaneFlavour *plan_fused(SolveArgs *a)
{
    const int *size = a->size;
    for (int d = 0; d < 3; d++)
        if (!split_into_radices(size[d], 2, a->radices[d]))
            return NULL;
    for (int k = 0; k < N_PLANE_FLAVOURS; k++)
        if (size[1] * plane_pitch(size[2]) <= plane_flavours[k].capacity)
            return &plane_flavours[k];
    return NULL;
}

void gpu_transforms_load(Gpu *gpu)
{
    Device *device = &gpu->device;
    Transforms *transforms = &gpu->transforms;
    const MeshSplit *split = domain_mesh(gpu->domain);
    SolveArgs *a = &transforms->args;
    *a = (SolveArgs){.mesh = gpu->setup->mesh,
                     .fold = split->fold,
                     .size = {split->size[0] / split->fold, split->size[1] / split->fold, split->size[2] / split->fold},
                     .table = DEVICE_COPY_OF(device, gpu->setup->mesh_table, gpu->setup->mesh.n_table),
                     .geometry = gpu->geometry,
                     .n_planes = split->slab.extent[0],
                     .first_row = split->pencils.origin[1],
                     .n_rows = split->pencils.extent[1],
                     .n_waves = points_in(split->pencils.extent),
                     .sums = gpu->stripes,
                     .now = gpu->alchemy.now};
    if (a->n_planes == 0)
        return;
    transforms->fused = split->n_transforming == 1 ? plan_fused(a) : NULL;
    transforms->travelling = split->n_transforming > 1 && plan_travelling(a);
    if (!transforms->fused)
        plan_cufft(device, transforms);
    const size_t n_grids = is_decomposed(gpu) ? 1 : (size_t)gpu->mesh.n_grids, in_slab = points_in(split->slab.extent);
    if (n_grids > 1) /* cuFFT wants its arrays aligned as complex numbers */
        a->grid_gap = in_slab + (transforms->fused ? 0 : in_slab % 2);
    const size_t n_points = in_slab + a->grid_gap;
    DEVICE_ARRAY(device, a->influence, a->n_waves);
    DEVICE_ARRAY(device, a->charge, n_points);
    DEVICE_ARRAY(device, a->potential, n_points);
    if (!transforms->travelling)
        DEVICE_ARRAY(device, a->pencils, 2 * a->n_waves * (transforms->fused ? n_grids : 1));
    if (split->n_transforming > 1)
        DEVICE_ARRAY(device, a->planes,
                     2 * (size_t)a->n_planes * (size_t)a->size[1] * (size_t)split->pencils.extent[2]);
    else
        a->planes = a->pencils;
    device_fill(device, LOCAL_STREAM, a->charge, 0, n_points * sizeof *a->charge);
}

static void connect_travelling(Gpu *gpu, const MeshSplit *split, const Remap *back)
{
    Transforms *transforms = &gpu->transforms;
    const SolveArgs *a = &transforms->args;
    const Remap *there = &split->to_pencils;
    Exchange *to_pencils = &transforms->to_pencils.exchange, *to_planes = &transforms->to_planes.exchange;
    const int row_waves = a->size[2] / 2 + 1, n_legs = there->route.n_legs;
    const GridBlock whole = {.extent = {a->n_planes, a->size[1], row_waves}};
    const LineStop *planes = gpu_remap_stops(gpu, &whole, 1, &(Leg){.address = a->planes}, 1);
    const LineStop *const stops[N_TRANSFORM_PARTS][2] = {
        {planes, gpu_remap_stops(gpu, there->packed, there->n_packed, to_pencils->legs, 1)},
        {gpu_remap_stops(gpu, there->unpacked, there->n_unpacked, to_pencils->legs + n_legs, 0),
         gpu_remap_stops(gpu, back->packed, back->n_packed, to_planes->legs, 0)},
        {gpu_remap_stops(gpu, back->unpacked, back->n_unpacked, to_planes->legs + n_legs, 1), planes}};
    const Legs arriving[N_TRANSFORM_PARTS] = {{0}, to_pencils->in, to_planes->in};
    for (int part = 0; part < N_TRANSFORM_PARTS; part++) {
        const int axis = part == LINES_THERE_AND_BACK ? 0 : 1;
        int in_block = WARP_SIZE;
        while (in_block * a->size[axis] > MOST_TRAVELLING_POINTS)
            in_block /= 2;
        transforms->lines[part] = (LinesArgs){*a,
                                              axis,
                                              (axis == 0 ? a->n_rows : a->n_planes) * row_waves,
                                              in_block,
                                              stops[part][0],
                                              stops[part][1],
                                              arriving[part]};
    }
    transforms->to_pencils.packing.kernel = transforms->to_pencils.unpacking.kernel = NULL;
    transforms->to_planes.packing.kernel = transforms->to_planes.unpacking.kernel = NULL;
}

void gpu_transforms_connect(Gpu *gpu)
{
    const MeshSplit *split = domain_mesh(gpu->domain);
    Transforms *transforms = &gpu->transforms;
    if (split->n_transforming <= 1)
        return;
    const int *size = transforms->args.size, row_waves = size[2] / 2 + 1;
    const GridArray planes = {transforms->args.planes, {split->slab.extent[0], size[1], row_waves}};
    const GridArray pencils = {transforms->args.pencils, {size[0], split->pencils.extent[1], row_waves}};
    const Remap back = remap_reversed(&split->to_pencils);
    gpu_remap_prepare(gpu, &transforms->to_pencils, &split->to_pencils, WAVES, planes, pencils);
    gpu_remap_prepare(gpu, &transforms->to_planes, &back, WAVES, pencils, planes);
    if (transforms->travelling)
        connect_travelling(gpu, split, &back);
}

void gpu_transforms_tabulate(Gpu *gpu)
{
    LAUNCH(&gpu->launcher, &tabulate_influence_kernel, gpu->transforms.args, .stage = STAGE_COUPLING,
           .n_threads = gpu->transforms.args.n_waves);
}

static void transform_planes(Gpu *gpu, SolveArgs *a, bool forward)
{
    Transforms *transforms = &gpu->transforms;
    const PlaneFlavour *fused = transforms->fused;
    if (fused) {
        LAUNCH(&gpu->launcher, forward ? &fused->forward : &fused->backward, *a, .stage = STAGE_FFT,
               .stream = MESH_STREAM, .n_threads = (size_t)(a->grids.n * a->n_planes) * (size_t)fused->threads,
               .block_threads = fused->threads, .early = gpu->mesh.early);
        return;
    }
    timing_start(&gpu->launcher, STAGE_FFT, MESH_STREAM);
    if (forward)
        CUFFT_CALL(&gpu->device, cufftExecR2C(transforms->plans[FORWARD_PLAN], a->charge, (cufftComplex *)a->planes));
    else
        CUFFT_CALL(&gpu->device,
                   cufftExecC2R(transforms->plans[BACKWARD_PLAN], (cufftComplex *)a->planes, a->potential));
    timing_stop(&gpu->launcher, MESH_STREAM);
}

static void transform_lines(Gpu *gpu, int direction)
{
    cufftComplex *pencils = (cufftComplex *)gpu->transforms.args.pencils;
    timing_start(&gpu->launcher, STAGE_FFT, MESH_STREAM);
    CUFFT_CALL(&gpu->device, cufftExecC2C(gpu->transforms.plans[LINES_PLAN], pencils, pencils, direction));
    timing_stop(&gpu->launcher, MESH_STREAM);
}

static void solve_pencils(Gpu *gpu, SolveArgs *a, bool energy)
{
    if (gpu->transforms.fused) {
        const size_t n_blocks = (a->n_waves / (size_t)a->size[0] + BLOCK_LINES - 1) / BLOCK_LINES;
        LAUNCH(&gpu->launcher, &solve_lines_kernels[a->grids.n - 1][energy], *a, .stage = STAGE_SOLVE,
               .stream = MESH_STREAM, .n_threads = (size_t)a->grids.n * n_blocks * BLOCK_THREADS,
               .early = gpu->mesh.early);
        return;
    }
    transform_lines(gpu, CUFFT_FORWARD);
    LAUNCH(&gpu->launcher, &solve_kernels[energy], *a, .stage = STAGE_SOLVE, .stream = MESH_STREAM,
           .n_threads = a->n_waves);
    transform_lines(gpu, CUFFT_INVERSE);
}

static void transform_travelling(Gpu *gpu, TransformPart part, Grids grids, bool energy)
{
    LinesArgs *a = &gpu->transforms.lines[part];
    a->solve.grids = grids;
    LAUNCH(&gpu->launcher, &travelling_lines_kernels[part][energy], *a,
           .stage = part == LINES_THERE_AND_BACK ? STAGE_SOLVE : STAGE_FFT, .stream = MESH_STREAM,
           .n_threads = (size_t)((a->count + a->in_block - 1) / a->in_block) * BLOCK_THREADS);
}

void gpu_transforms_queue(Gpu *gpu, TransformPart part, Grids grids, bool energy)
{
    SolveArgs a = gpu->transforms.args;
    if (a.n_planes == 0 || gpu->device.status != OK)
        return;
    a.grids = grids;
    a.charge += (size_t)grids.first * a.grid_gap;
    a.potential += (size_t)grids.first * a.grid_gap;
    if (part == PLANES_THERE)
        transform_planes(gpu, &a, true);
    if (gpu->transforms.travelling)
        transform_travelling(gpu, part, grids, energy);
    else if (part == LINES_THERE_AND_BACK)
        solve_pencils(gpu, &a, energy);
    if (part == PLANES_BACK)
        transform_planes(gpu, &a, false);
}

void gpu_transforms_destroy(Gpu *gpu)
{
    for (int k = 0; k < gpu->transforms.n_plans; k++)
        cufftDestroy(gpu->transforms.plans[k]);
    exchange_destroy(&gpu->transforms.to_pencils.exchange);
    exchange_destroy(&gpu->transforms.to_planes.exchange);
}
