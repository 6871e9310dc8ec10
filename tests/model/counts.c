/* Splits a box of even density over ranks that do not exist. */
#include "tests/model/counts.h"

#include "base/memory.h"
#include "mpi/pair_halo.h"
#include "physics/mirror.h"

#include <stdlib.h>

enum { N_SAMPLES = 20000, SITE_BYTES = 16 };

/* Points that fill the unit cube evenly: the multiples of the powers of 1 / g, with g^4 = g + 1. */
static double sample(int k, int dimension)
{
    static const double strides[3] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    const double along = k * strides[dimension];
    return along - floor(along);
}

static Position sample_in_cell(const Tiling *tiling, int rank, int k)
{
    uint32_t p[3];
    for (int d = 0; d < 3; d++)
        p[d] = wrapped_fraction((tiling_place(tiling, rank, d) + sample(k, d)) / tiling->n[d]);
    return (Position){p[0], p[1], p[2]};
}

static Box box_of(const Specimen *specimen)
{
    return (Box){.ax = specimen->box_nm[0], .by = specimen->box_nm[1], .cz = specimen->box_nm[2]};
}

static Tiling tiling_of(const Specimen *specimen, int n_ranks, double reach_nm, int cells_each_way)
{
    const Tiling whole = {.n = {1, 1, 1}};
    const System system = {.n_atoms = N_SAMPLES};
    const Setup setup = {.system = &system, .list = {.outer_nm = reach_nm}};
    State state = {.globals = {.box = box_of(specimen)}, .position = NEW(Position, N_SAMPLES)};
    for (int k = 0; k < N_SAMPLES; k++)
        state.position[k] = sample_in_cell(&whole, 0, k);
    Tiling tiling;
    Error unused; /* only a wish can fail */
    tiling_choose(&tiling, n_ranks, (int[3]){cells_each_way, cells_each_way, cells_each_way}, &setup, &state, &unused);
    free(state.position);
    return tiling;
}

void choose_cells(const Specimen *specimen, int n_ranks, double reach_nm, int cells[3])
{
    Tiling tiling = tiling_of(specimen, n_ranks, reach_nm, 0);
    for (int d = 0; d < 3; d++)
        cells[d] = tiling.n[d];
    tiling_destroy(&tiling);
}

/* In a sphere, the mean distance from a plane through the centre is 3/8 of the radius. */
double local_share(const Specimen *specimen, const int cells[3], double reach_nm)
{
    double share = 1.0;
    for (int d = 0; d < 3; d++)
        if (cells[d] > 1)
            share *= fmax(1.0 - 0.375 * reach_nm * cells[d] / specimen->box_nm[d], 0.0);
    return share;
}

static Extent *extents_of(const Job *job, const Tiling *tiling)
{
    Extent *extents = NEW(Extent, job->n_ranks);
    for (int r = 0; r < job->n_ranks; r++) {
        extents[r] = (Extent){.n_atoms = 1, .top_speed_nm_ps = (float)plan.top_speed_nm_ps};
        for (int d = 0; d < 3; d++) {
            extents[r].slabs.middle[d] = coordinate(tiling_centre(tiling, r), d);
            extents[r].slabs.half_width[d] =
                UNITS_PER_BOX * (0.5 / tiling->n[d] + plan.overhang_nm / job->specimen.box_nm[d]);
        }
    }
    return extents;
}

static void add_message(Traffic *traffic, const Job *job, int rank, int peer, double bytes)
{
    if (peer == rank || bytes == 0.0)
        return;
    if (peer / job->machine.gpus_a_node == rank / job->machine.gpus_a_node) {
        traffic->node_bytes += bytes;
        traffic->peer_bytes = fmax(traffic->peer_bytes, bytes);
    } else {
        traffic->network_bytes += bytes;
        traffic->n_posted += !job->mirrored; /* which calls no MPI */
    }
}

static void keep_most(Traffic *most, Traffic traffic)
{
    *most = (Traffic){fmax(most->node_bytes, traffic.node_bytes), fmax(most->peer_bytes, traffic.peer_bytes),
                      fmax(most->network_bytes, traffic.network_bytes), MAX(most->n_posted, traffic.n_posted)};
}

/* On the first node, since the others repeat it. */
static void count_halo(Counts *counts, const Job *job, const Tiling *tiling, const Extent *extents)
{
    Readers readers = {.of_rank = NEW(Reader, job->n_ranks)};
    Position *at_home = NEW(Position, N_SAMPLES);
    for (int rank = 0; rank < MIN(job->n_ranks, job->machine.gpus_a_node); rank++) {
        pair_halo_readers(&readers, rank, tiling, extents, box_of(&job->specimen), plan.outer_nm);
        for (int k = 0; k < N_SAMPLES; k++)
            at_home[k] = sample_in_cell(tiling, rank, k);
        Traffic traffic = {0};
        for (int peer = 0; peer < job->n_ranks; peer++) {
            int n_read = 0;
            for (int k = 0; k < N_SAMPLES && readers.of_rank[peer].share != SHARE_NONE; k++)
                n_read += reads(&readers.reach, &readers.of_rank[peer], at_home[k]);
            add_message(&traffic, job, rank, peer, SITE_BYTES * counts->n_home * n_read / N_SAMPLES);
        }
        keep_most(&counts->halo, traffic);
        counts->n_halo = fmax(counts->n_halo, (traffic.node_bytes + traffic.network_bytes) / SITE_BYTES);
    }
    free(at_home);
    free(readers.of_rank);
}

static void count_route(Traffic *most, const Job *job, int rank, const Route *route, size_t item_bytes)
{
    Traffic out = {0}, in = {0};
    for (int leg = 0; leg < route->n_legs; leg++) {
        add_message(&out, job, rank, route->peer[leg], (double)(route->sent[leg].count * item_bytes));
        add_message(&in, job, rank, route->peer[leg], (double)(route->received[leg].count * item_bytes));
    }
    keep_most(most, out);
    keep_most(most, in);
}

static void count_mesh(Counts *counts, const Job *job, const Extent *extents)
{
    const int *grid = job->specimen.grid;
    const Params params = {.dt_ps = plan.dt_ps};
    const Setup setup = {.params = &params, .list = {.search_interval = plan.search_interval}};
    counts->n_transforming =
        job->mirrored ? N_MIRRORED
                      : mesh_split_choose(grid, job->n_ranks, true, job->n_ranks <= job->machine.gpus_a_node);
    for (int rank = 0; rank < (job->mirrored ? 1 : job->n_ranks); rank++) {
        MeshSplit split;
        Error unused; /* the grid is even */
        if (job->mirrored)
            mesh_split_create_mirrored(&split, grid, plan.order, &unused);
        else
            mesh_split_create(&split, grid, plan.order, job->n_ranks, rank, counts->n_transforming);
        extents_to_bricks(extents, box_of(&job->specimen), &setup, &split);
        const Route *to_slabs = &split.to_slabs.route, *to_pencils = &split.to_pencils.route;
        count_route(&counts->to_slabs, job, rank, to_slabs, sizeof(float));
        count_route(&counts->to_pencils, job, rank, to_pencils, 2 * sizeof(float));
        const size_t n_moved =
            to_slabs->n_sent + to_slabs->n_received + 2 * (to_pencils->n_sent + to_pencils->n_received);
        counts->n_moved_points = fmax(counts->n_moved_points, (double)n_moved);
        counts->n_slab_points = fmax(counts->n_slab_points, (double)points_in(split.slab.extent));
        mesh_split_destroy(&split);
    }
}

Counts count_job(const Job *job)
{
    Tiling tiling = tiling_of(&job->specimen, job->n_ranks, plan.outer_nm, job->mirrored ? 2 : 0);
    Counts counts = {.cells = {tiling.n[0], tiling.n[1], tiling.n[2]}, .n_home = job->specimen.n_atoms / job->n_ranks};
    Extent *extents = extents_of(job, &tiling);
    count_halo(&counts, job, &tiling, extents);
    count_mesh(&counts, job, extents);
    free(extents);
    tiling_destroy(&tiling);
    return counts;
}
