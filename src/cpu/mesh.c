/* The transforms and the solution in reciprocal space. */
#include "cpu/mesh.h"

#include "base/memory.h"
#include "model/perturbed_charges.h"
#include "physics/spline.h"
#include "physics/territory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A plan serves every plane only if all are aligned alike. */
enum { ALIGNED_FLOATS = 16, ALIGNED_WAVES = 4 };

static size_t round_up(size_t n, size_t multiple)
{
    return (n + multiple - 1) / multiple * multiple;
}

static size_t sheet_waves(const Mesh *mesh)
{
    return (size_t)mesh->params->size[0] * mesh->row_waves;
}

static fftwf_complex *waves_at(Grid grid, int a, int b)
{
    return (fftwf_complex *)(grid.values + a * grid.plane_floats + b * grid.row_floats);
}

/* FFTW_ESTIMATE, since timed plans would change the rounding from run to run. */
static void make_plans(Mesh *mesh)
{
    const int *size = mesh->params->size, row_waves = (int)mesh->row_waves;
    const int real_shape[] = {size[1], (int)mesh->slab.row_floats}, wave_shape[] = {size[1], row_waves};
    fftwf_complex *waves = waves_at(mesh->planes, 0, 0);
    mesh->plane_forward = fftwf_plan_many_dft_r2c(2, size + 1, 1, mesh->slab.values, real_shape, 1, 0, waves,
                                                  wave_shape, 1, 0, FFTW_ESTIMATE | FFTW_DESTROY_INPUT);
    mesh->plane_backward = fftwf_plan_many_dft_c2r(2, size + 1, 1, waves, wave_shape, 1, 0, mesh->slab.values,
                                                   real_shape, 1, 0, FFTW_ESTIMATE);
    mesh->sheet_forward = fftwf_plan_many_dft(1, size, row_waves, mesh->sheets, NULL, row_waves, 1, mesh->sheets, NULL,
                                              row_waves, 1, FFTW_FORWARD, FFTW_ESTIMATE);
    mesh->sheet_backward = fftwf_plan_many_dft(1, size, row_waves, mesh->sheets, NULL, row_waves, 1, mesh->sheets, NULL,
                                               row_waves, 1, FFTW_BACKWARD, FFTW_ESTIMATE);
    assert(mesh->plane_forward && mesh->plane_backward && mesh->sheet_forward && mesh->sheet_backward);
}

static Grid shape_of_points(const int extent[3])
{
    const size_t row_floats = round_up((size_t)extent[2] + ROW_OVERHANG, ALIGNED_FLOATS / 2);
    return (Grid){NULL, round_up(extent[1] * row_floats, ALIGNED_FLOATS), row_floats, 1};
}

static Grid new_waves(const Mesh *mesh, const int extent[3])
{
    const size_t row_floats = 2 * mesh->row_waves, plane_floats = extent[1] * row_floats;
    return (Grid){NEW(float, extent[0] * plane_floats), plane_floats, row_floats, 2};
}

static PerturbedCharges perturbed_charges_create(const Setup *setup)
{
    PerturbedCharges perturbed = {.change = charges_change(setup->system)};
    perturbed.all = list_perturbed_charges(setup, &perturbed.n);
    const int32_t n = perturbed.n;
    perturbed.at_home = NEW(PerturbedCharge, n);
    perturbed.home = (Atoms){
        .id = NEW(int32_t, n), .position = NEW(Position, n + 1), .force = NEW(Vec3, n + 1), .charge = NEW(float, n)};
    return perturbed;
}

void mesh_create(Mesh *mesh, const Setup *setup, Ranks *ranks, const MeshSplit *split, int n_shares)
{
    *mesh = (Mesh){.params = &setup->mesh,
                   .table = setup->mesh_table,
                   .split = split,
                   .n_shares = n_shares,
                   .mail = {.ranks = ranks, .n_threads = n_shares},
                   .perturbed = perturbed_charges_create(setup)};
    mesh->slab = shape_of_points(split->slab.extent);
    if (split->slab.extent[0] == 0)
        return;
    mesh->row_waves = round_up((size_t)split->pencils.extent[2], ALIGNED_WAVES);
    mesh->slab.values = NEW(float, split->slab.extent[0] * mesh->slab.plane_floats);
    mesh->planes = new_waves(mesh, split->slab.extent);
    mesh->pencils = split->n_transforming > 1 ? new_waves(mesh, split->pencils.extent) : mesh->planes;
    mesh->sheets = NEW(fftwf_complex, n_shares * sheet_waves(mesh));
    mesh->influence = NEW(float, split->pencils.extent[1] * sheet_waves(mesh));
#pragma omp critical(fftw_planner) /* which is not safe for the threads of several simulations */
    make_plans(mesh);
}

void mesh_destroy(Mesh *mesh)
{
    grid_mail_destroy(&mesh->mail);
    free(mesh->perturbed.all);
    free(mesh->perturbed.at_home);
    atoms_destroy(&mesh->perturbed.home);
    if (mesh->brick.values != mesh->slab.values)
        free(mesh->brick.values);
    if (!mesh->slab.values)
        return;
#pragma omp critical(fftw_planner)
    {
        fftwf_destroy_plan(mesh->plane_forward);
        fftwf_destroy_plan(mesh->plane_backward);
        fftwf_destroy_plan(mesh->sheet_forward);
        fftwf_destroy_plan(mesh->sheet_backward);
    }
    free(mesh->slab.values);
    if (mesh->pencils.values != mesh->planes.values)
        free(mesh->pencils.values);
    free(mesh->planes.values);
    free(mesh->sheets);
    free(mesh->influence);
}

void mesh_fit_brick(Mesh *mesh)
{
    if (mesh->split->n_ranks <= 1) {
        mesh->brick = mesh->slab;
        return;
    }
    const int *extent = mesh->split->brick.extent;
    float *values = mesh->brick.values;
    mesh->brick = shape_of_points(extent);
    mesh->brick.values = RESERVE(values, mesh->brick_capacity, extent[0] * mesh->brick.plane_floats);
}

int32_t mesh_find_lost(const Mesh *mesh, const Atoms *atoms)
{
    const GridBox *brick = &mesh->split->brick;
    int32_t lost = ABSENT;
    for (int d = 0; d < 3; d++) {
        const int size = mesh->params->size[d], last_cell = brick->extent[d] - mesh->params->order;
        if (brick->extent[d] == size)
            continue;
#pragma omp parallel for reduction(max : lost) num_threads(mesh->n_shares) if (mesh->n_shares > 1)
        for (int32_t slot = 0; slot < atoms->n_home; slot++) {
            const int cell = grid_place(coordinate(atoms->position[slot], d), size).cell;
            const bool outside =
                index_in_brick(cell, brick->origin[d], size) > last_cell && atoms->charge[slot] != 0.0f;
            lost = MAX(lost, outside ? slot : ABSENT);
        }
    }
    return lost;
}

/* For one row of the pencils: tabulates the influence, and adds the waves' energy and virial if asked. */
static void evaluate_waves(const Mesh *mesh, const Lattice *lattice, int row, fftwf_complex *sheet, float weight,
                           Sums *sums)
{
    const int *size = mesh->params->size, j = mesh->split->pencils.origin[1] + row;
    float *influence = mesh->influence + row * sheet_waves(mesh);
    for (int i = 0; i < size[0]; i++) {
        for (int k = 0; k <= size[2] / 2; k++) {
            const Wave wave = mesh_wave(mesh->params, mesh->table, lattice, i, j, k);
            const size_t at = i * mesh->row_waves + k;
            influence[at] = wave.influence;
            if (!sums)
                continue;
            const float share = k == 0 || 2 * k == size[2] ? 0.5f : 1.0f; /* the others stand for their mirrors too */
            const float energy =
                weight * share * wave.influence * (sheet[at][0] * sheet[at][0] + sheet[at][1] * sheet[at][1]);
            sums->energy[ENERGY_RECIPROCAL] += energy;
            for (int c = 0; c < N_TENSOR; c++)
                sums->virial[c] += energy * wave.virial[c];
        }
    }
}

static void solve_pencils(const Mesh *mesh, const Lattice *lattice, bool new_box, int share, float weight, Sums *sums)
{
    const int *size = mesh->params->size;
    const size_t n_waves = sheet_waves(mesh), row_bytes = mesh->row_waves * sizeof(fftwf_complex);
    fftwf_complex *sheet = mesh->sheets + share * n_waves;
    const Range rows = share_of(mesh->split->pencils.extent[1], share, mesh->n_shares);
    for (int row = rows.begin; row < rows.end; row++) {
        for (int i = 0; i < size[0]; i++)
            memcpy(sheet + i * mesh->row_waves, waves_at(mesh->pencils, i, row), row_bytes);
        fftwf_execute_dft(mesh->sheet_forward, sheet, sheet);
        if (new_box || sums)
            evaluate_waves(mesh, lattice, row, sheet, weight, sums);
        const float *influence = mesh->influence + row * n_waves;
#pragma omp simd
        for (size_t at = 0; at < n_waves; at++) {
            sheet[at][0] *= influence[at];
            sheet[at][1] *= influence[at];
        }
        fftwf_execute_dft(mesh->sheet_backward, sheet, sheet);
        for (int i = 0; i < size[0]; i++)
            memcpy(waves_at(mesh->pencils, i, row), sheet + i * mesh->row_waves, row_bytes);
    }
}

/* Adds the overhang of the brick's rows to their first points, or else copies those into it. */
static void wrap_rows(const Mesh *mesh, bool fold)
{
    const int *extent = mesh->split->brick.extent, n = mesh->n_shares, n_over = mesh->params->order - 1;
    if (extent[2] < mesh->params->size[2])
        return;
#pragma omp parallel for schedule(static) num_threads(n) if (n > 1)
    for (int a = 0; a < extent[0]; a++) {
        for (int b = 0; b < extent[1]; b++) {
            float *row = mesh->brick.values + a * mesh->brick.plane_floats + b * mesh->brick.row_floats;
            for (int k = n_over - 1; fold && k >= 0; k--)
                row[k] += row[extent[2] + k];
            for (int k = 0; !fold && k < n_over; k++)
                row[extent[2] + k] = row[k];
        }
    }
}

void mesh_sum_bricks(Mesh *mesh)
{
    wrap_rows(mesh, true);
    if (mesh->split->n_ranks == 1)
        return;
    const int n = mesh->n_shares;
    FOR_SHARES(share, n, grid_clear_planes(mesh->slab, share_of(mesh->split->slab.extent[0], share, n)));
    grid_remap(&mesh->mail, &mesh->split->to_slabs, mesh->brick, mesh->slab, true);
}

void mesh_fill_brick(Mesh *mesh)
{
    const Remap back = remap_reversed(&mesh->split->to_slabs);
    if (mesh->split->n_ranks > 1)
        grid_remap(&mesh->mail, &back, mesh->slab, mesh->brick, false);
    wrap_rows(mesh, false);
}

void mesh_solve(Mesh *mesh, Box box, float weight, Sums *sums)
{
    const Lattice lattice = lattice_of(box);
    const Box old = mesh->influence_box;
    const bool new_box = box.ax != old.ax || box.bx != old.bx || box.by != old.by || box.cx != old.cx ||
                         box.cy != old.cy || box.cz != old.cz;
    mesh->influence_box = box;
    const int n = mesh->n_shares, n_planes = mesh->split->slab.extent[0];
    const Grid slab = mesh->slab;
    const Remap back = remap_reversed(&mesh->split->to_pencils);
    if (n_planes == 0)
        return;

#pragma omp parallel for schedule(static) num_threads(n) if (n > 1)
    for (int a = 0; a < n_planes; a++)
        fftwf_execute_dft_r2c(mesh->plane_forward, slab.values + a * slab.plane_floats, waves_at(mesh->planes, a, 0));
    grid_remap(&mesh->mail, &mesh->split->to_pencils, mesh->planes, mesh->pencils, false);
    FOR_SHARES(share, n, solve_pencils(mesh, &lattice, new_box, share, weight, sums ? &sums[share] : NULL));
    grid_remap(&mesh->mail, &back, mesh->pencils, mesh->planes, false);
#pragma omp parallel for schedule(static) num_threads(n) if (n > 1)
    for (int a = 0; a < n_planes; a++)
        fftwf_execute_dft_c2r(mesh->plane_backward, waves_at(mesh->planes, a, 0), slab.values + a * slab.plane_floats);
}

float mesh_potential_at(const Mesh *mesh, Position position)
{
    const MeshParams *params = mesh->params;
    const int order = params->order;
    assert(order >= MIN_SPLINE_ORDER && order <= MAX_SPLINE_ORDER);
    int cell[3];
    float weight[3][MAX_SPLINE_ORDER] = {{0}}, slope[MAX_SPLINE_ORDER] = {0};
    for (int d = 0; d < 3; d++) {
        const GridPlace place = grid_place(coordinate(position, d), params->size[d]);
        cell[d] = index_in_brick(place.cell, mesh->split->brick.origin[d], params->size[d]);
        spline(order, params->sharpening, place.fraction, weight[d], slope);
    }
    double potential = 0.0;
    for (int a = 0; a < order; a++) {
        for (int b = 0; b < order; b++) {
            const float *row = mesh->brick.values + (cell[0] + a) % params->size[0] * mesh->brick.plane_floats +
                               (cell[1] + b) % params->size[1] * mesh->brick.row_floats + cell[2];
            for (int c = 0; c < order; c++)
                potential += weight[0][a] * weight[1][b] * weight[2][c] * row[c];
        }
    }
    return (float)potential;
}
