/* Runs a Remap on the host. What a rank sends itself passes through no buffer. */
#include "cpu/grid.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void grid_clear_planes(Grid grid, Range planes)
{
    for (int a = planes.begin; a < planes.end; a++)
        memset(grid.values + a * grid.plane_floats, 0, grid.plane_floats * sizeof(float));
}

static Grid block_in(Grid grid, const GridBlock *block)
{
    grid.values += block->origin[0] * grid.plane_floats + block->origin[1] * grid.row_floats +
                   block->origin[2] * grid.point_floats;
    return grid;
}

static Grid block_in_buffer(float *buffer, size_t point_floats, const GridBlock *block)
{
    const size_t row_floats = block->extent[2] * point_floats;
    return (Grid){buffer + block->offset * point_floats, block->extent[1] * row_floats, row_floats, point_floats};
}

static void copy_block(const GridMail *mail, const int extent[3], Grid from, Grid to, bool add)
{
    const size_t n = extent[2] * from.point_floats;
#pragma omp parallel for schedule(static) num_threads(mail->n_threads) if (mail->n_threads > 1)
    for (int a = 0; a < extent[0]; a++) {
        for (int b = 0; b < extent[1]; b++) {
            const float *source = from.values + a * from.plane_floats + b * from.row_floats;
            float *target = to.values + a * to.plane_floats + b * to.row_floats;
            if (!add) {
                memcpy(target, source, n * sizeof(float));
                continue;
            }
#pragma omp simd
            for (size_t c = 0; c < n; c++)
                target[c] += source[c];
        }
    }
}

static void copy_own_blocks(const GridMail *mail, const Remap *remap, int own_leg, Grid from, Grid to, bool add)
{
    for (int p = 0, u = 0; p < remap->n_packed; p++) {
        const GridBlock *block = &remap->packed[p];
        if (block->leg != own_leg)
            continue;
        while (remap->unpacked[u].leg != own_leg)
            u++;
        copy_block(mail, block->extent, block_in(from, block), block_in(to, &remap->unpacked[u++]), add);
    }
}

void grid_remap(GridMail *mail, const Remap *remap, Grid from, Grid to, bool add)
{
    const Route *route = &remap->route;
    const size_t point_floats = from.point_floats;
    RESERVE(mail->sent, mail->sent_capacity, route->n_sent * point_floats);
    RESERVE(mail->received, mail->received_capacity, route->n_received * point_floats);
    int own_leg = 0;
    while (own_leg < route->n_legs && route->peer[own_leg] != ranks_index(mail->ranks))
        own_leg++;

    for (int k = 0; k < remap->n_packed; k++) {
        const GridBlock *block = &remap->packed[k];
        if (block->leg != own_leg)
            copy_block(mail, block->extent, block_in(from, block), block_in_buffer(mail->sent, point_floats, block),
                       false);
    }
    const Route others[] = {route_part(route, 0, own_leg),
                            route_part(route, MIN(own_leg + 1, route->n_legs), route->n_legs)};
    for (size_t k = 0; k < COUNT(others); k++)
        route_start(mail->ranks, MESH_CHANNEL, &others[k], mail->sent, mail->received, point_floats * sizeof(float));
    copy_own_blocks(mail, remap, own_leg, from, to, add);
    route_finish(mail->ranks, MESH_CHANNEL);
    for (int k = 0; k < remap->n_unpacked; k++) {
        const GridBlock *block = &remap->unpacked[k];
        if (block->leg != own_leg)
            copy_block(mail, block->extent, block_in_buffer(mail->received, point_floats, block), block_in(to, block),
                       add);
    }
}

void grid_mail_destroy(GridMail *mail)
{
    free(mail->sent);
    free(mail->received);
}
