/* The transforms and the solution in reciprocal space. */
#include "cpu/mesh.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A plan serves every plane only if all are aligned alike. */
enum { ALIGNED_FLOATS = 16, ALIGNED_WAVES = 4 };

static size_t round_up(size_t n, size_t multiple)
{
    return (n + multiple - 1) / multiple * multiple;
}

static size_t pencil_waves(const Mesh *mesh)
{
    return (size_t)mesh->params->size[0] * mesh->row_waves;
}

/* FFTW_ESTIMATE, since timed plans would change the rounding from run to run. */
static void make_plans(Mesh *mesh)
{
    const int *size = mesh->params->size, row_waves = (int)mesh->row_waves;
    const int real_shape[] = {size[1], (int)mesh->row_floats}, wave_shape[] = {size[1], row_waves};
    mesh->plane_forward = fftwf_plan_many_dft_r2c(2, size + 1, 1, mesh->grid, real_shape, 1, 0, mesh->waves, wave_shape,
                                                  1, 0, FFTW_ESTIMATE | FFTW_DESTROY_INPUT);
    mesh->plane_backward = fftwf_plan_many_dft_c2r(2, size + 1, 1, mesh->waves, wave_shape, 1, 0, mesh->grid,
                                                   real_shape, 1, 0, FFTW_ESTIMATE);
    mesh->pencils_forward = fftwf_plan_many_dft(1, size, row_waves, mesh->pencils, NULL, row_waves, 1, mesh->pencils,
                                                NULL, row_waves, 1, FFTW_FORWARD, FFTW_ESTIMATE);
    mesh->pencils_backward = fftwf_plan_many_dft(1, size, row_waves, mesh->pencils, NULL, row_waves, 1, mesh->pencils,
                                                 NULL, row_waves, 1, FFTW_BACKWARD, FFTW_ESTIMATE);
    assert(mesh->plane_forward && mesh->plane_backward && mesh->pencils_forward && mesh->pencils_backward);
}

void mesh_create(Mesh *mesh, const Setup *setup, int n_shares)
{
    *mesh = (Mesh){.params = &setup->mesh, .table = setup->mesh_table, .n_shares = n_shares};
    if (setup->mesh.order == 0)
        return;
    const size_t na = (size_t)setup->mesh.size[0], nb = (size_t)setup->mesh.size[1], nc = (size_t)setup->mesh.size[2];
    mesh->row_floats = round_up(nc + ROW_OVERHANG, ALIGNED_FLOATS / 2);
    mesh->plane_floats = round_up(nb * mesh->row_floats, ALIGNED_FLOATS);
    mesh->row_waves = round_up(nc / 2 + 1, ALIGNED_WAVES);
    mesh->plane_waves = nb * mesh->row_waves;
    mesh->grid = NEW(float, na * mesh->plane_floats);
    mesh->waves = NEW(fftwf_complex, na * mesh->plane_waves);
    mesh->pencils = NEW(fftwf_complex, (size_t)n_shares * pencil_waves(mesh));
    mesh->influence = NEW(float, nb *pencil_waves(mesh));
    make_plans(mesh);
}

void mesh_destroy(Mesh *mesh)
{
    if (!mesh->grid)
        return;
    fftwf_destroy_plan(mesh->plane_forward);
    fftwf_destroy_plan(mesh->plane_backward);
    fftwf_destroy_plan(mesh->pencils_forward);
    fftwf_destroy_plan(mesh->pencils_backward);
    free(mesh->grid);
    free(mesh->waves);
    free(mesh->pencils);
    free(mesh->influence);
}

/* For the waves with index j along b: tabulates the influence, and adds their energy and virial if asked. */
static void evaluate_waves(const Mesh *mesh, const Lattice *lattice, int j, fftwf_complex *pencils, Sums *sums)
{
    const int *size = mesh->params->size;
    float *influence = mesh->influence + j * pencil_waves(mesh);
    for (int i = 0; i < size[0]; i++) {
        for (int k = 0; k <= size[2] / 2; k++) {
            const Wave wave = mesh_wave(mesh->params, mesh->table, lattice, i, j, k);
            const size_t at = i * mesh->row_waves + k;
            influence[at] = wave.influence;
            if (!sums)
                continue;
            const float weight = k == 0 || 2 * k == size[2] ? 0.5f : 1.0f; /* the others stand for their mirrors too */
            const float energy =
                weight * wave.influence * (pencils[at][0] * pencils[at][0] + pencils[at][1] * pencils[at][1]);
            sums->energy[ENERGY_RECIPROCAL] += energy;
            for (int c = 0; c < N_TENSOR; c++)
                sums->virial[c] += energy * wave.virial[c];
        }
    }
}

static void solve_pencils(const Mesh *mesh, const Lattice *lattice, bool new_box, int share, Sums *sums)
{
    const int *size = mesh->params->size;
    const size_t n_waves = pencil_waves(mesh), row_bytes = mesh->row_waves * sizeof(fftwf_complex);
    fftwf_complex *pencils = mesh->pencils + share * n_waves;
    const Range rows = share_of(size[1], share, mesh->n_shares);
    for (int j = rows.begin; j < rows.end; j++) {
        fftwf_complex *waves = mesh->waves + j * mesh->row_waves;
        for (int i = 0; i < size[0]; i++)
            memcpy(pencils + i * mesh->row_waves, waves + i * mesh->plane_waves, row_bytes);
        fftwf_execute_dft(mesh->pencils_forward, pencils, pencils);
        if (new_box || sums)
            evaluate_waves(mesh, lattice, j, pencils, sums);
        const float *influence = mesh->influence + j * n_waves;
#pragma omp simd
        for (size_t at = 0; at < n_waves; at++) {
            pencils[at][0] *= influence[at];
            pencils[at][1] *= influence[at];
        }
        fftwf_execute_dft(mesh->pencils_backward, pencils, pencils);
        for (int i = 0; i < size[0]; i++)
            memcpy(waves + i * mesh->plane_waves, pencils + i * mesh->row_waves, row_bytes);
    }
}

static void transform_plane_forward(const Mesh *mesh, int i)
{
    const int *size = mesh->params->size;
    float *plane = mesh->grid + i * mesh->plane_floats;
    for (float *row = plane; row < plane + size[1] * mesh->row_floats; row += mesh->row_floats)
        for (int k = mesh->params->order - 2; k >= 0; k--)
            row[k] += row[size[2] + k];
    fftwf_execute_dft_r2c(mesh->plane_forward, plane, mesh->waves + i * mesh->plane_waves);
}

static void transform_plane_backward(const Mesh *mesh, int i)
{
    const int *size = mesh->params->size;
    float *plane = mesh->grid + i * mesh->plane_floats;
    fftwf_execute_dft_c2r(mesh->plane_backward, mesh->waves + i * mesh->plane_waves, plane);
    for (float *row = plane; row < plane + size[1] * mesh->row_floats; row += mesh->row_floats)
        for (int k = 0; k < mesh->params->order - 1; k++)
            row[size[2] + k] = row[k];
}

void mesh_solve(Mesh *mesh, Box box, Sums *sums)
{
    const Lattice lattice = lattice_of(box);
    const Box old = mesh->influence_box;
    const bool new_box = box.ax != old.ax || box.bx != old.bx || box.by != old.by || box.cx != old.cx ||
                         box.cy != old.cy || box.cz != old.cz;
    mesh->influence_box = box;
    const int n = mesh->n_shares, n_planes = mesh->params->size[0];

#pragma omp parallel num_threads(n) if (n > 1)
    {
#pragma omp for schedule(static)
        for (int i = 0; i < n_planes; i++)
            transform_plane_forward(mesh, i);
#pragma omp for schedule(static, 1)
        for (int share = 0; share < n; share++)
            solve_pencils(mesh, &lattice, new_box, share, sums ? &sums[share] : NULL);
#pragma omp for schedule(static) nowait
        for (int i = 0; i < n_planes; i++)
            transform_plane_backward(mesh, i);
    }
}
