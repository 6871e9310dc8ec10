/* The distance tests of the search and of the pruning. */
#pragma once
#include "base/memory.h"
#include "cpu/kernels/points.h"

FORMULA Mask is_near_any(Vectors r, const Vec3 *atoms, int n_atoms, float radius)
{
    Floats nearest = in_all_lanes(INFINITY);
    for (int i = 0; i < n_atoms; i++) {
        const Floats dx = r.x - atoms[i].x, dy = r.y - atoms[i].y, dz = r.z - atoms[i].z;
        nearest = least(nearest, dx * dx + dy * dy + dz * dz);
    }
    return is_less(nearest, in_all_lanes(radius * radius));
}

/* Between [low, high] and the cell `index`, both measured from the corner. */
FORMULA float gap_to_cell(float low, float high, int index, float width)
{
    const float gap = MAX((float)index * width - high, low - (float)(index + 1) * width);
    return MAX(gap, 0.0f);
}

FORMULA Range cells_between(float low, float high, float width, int n_cells)
{
    const float per_width = 1.0f / width;
    return (Range){nearest_cell(low * per_width, n_cells), nearest_cell(high * per_width, n_cells) + 1};
}

static int32_t find_partners(const Candidates *candidates, const Images *images, Range slots, float radius_nm,
                             SearchScratch *scratch)
{
    const Cells *cells = &candidates->cells;
    const Vec3 *atoms = images->place_nm + slots.begin;
    const int n_atoms = slots.end - slots.begin;
    const Bounds bounds = bounds_of(atoms, n_atoms);
    const Vec3 low = vec_sub(bounds.low, cells->corner), high = vec_sub(bounds.high, cells->corner);
    const Range xs = cells_between(low.x - radius_nm, high.x + radius_nm, cells->width_nm, cells->nx);
    const Range ys = cells_between(low.y - radius_nm, high.y + radius_nm, cells->width_nm, cells->ny);

    int32_t n_found = 0;
    for (int ix = xs.begin; ix < xs.end; ix++) {
        for (int iy = ys.begin; iy < ys.end; iy++) {
            const int column = ix * cells->ny + iy;
            const float gap_x = gap_to_cell(low.x, high.x, ix, cells->width_nm);
            const float gap_y = gap_to_cell(low.y, high.y, iy, cells->width_nm);
            const float reach2 = radius_nm * radius_nm - gap_x * gap_x - gap_y * gap_y;
            if (reach2 < 0.0f || candidates->last_image[column] < slots.begin)
                continue;
            const Range zs = cells_between(low.z - sqrtf(reach2), high.z + sqrtf(reach2), cells->height_nm, cells->nz);
            const int32_t *start = cells->start + (size_t)column * cells->nz;
            const int32_t begin = start[zs.begin], end = start[zs.end];
            if (scratch->found_capacity < (size_t)n_found + (size_t)(end - begin) + LANES)
                RESERVE(scratch->found, scratch->found_capacity, n_found + end - begin + LANES);
            for (int32_t k = begin; k < end; k += LANES) {
                const Vectors r = {load_floats(candidates->x + k), load_floats(candidates->y + k),
                                   load_floats(candidates->z + k)};
                const Ints image = load_ints(cells->order + k);
                const Mask wanted = both(is_greater_int(image, (Ints){0} + (slots.begin - 1)),
                                         is_greater_int((Ints){0} + (end - k), lane_numbers()));
                n_found += store_chosen(scratch->found + n_found, image,
                                        both(wanted, is_near_any(r, atoms, n_atoms, radius_nm)));
            }
        }
    }
    return n_found;
}

/* Partners with a mask are few, and all are kept. */
static void prune(const Scene *scene, Chunk *chunk)
{
    const Point *points = scene->images->point;
    const float radius_nm = (float)scene->setup->list.inner_nm;
    int32_t n_entries = 0;
    for (ClusterList *cluster = chunk->clusters; cluster < chunk->clusters + chunk->n_clusters; cluster++) {
        const Frame frame = {points[cluster->slots.begin], (float)scene->images->unit_nm};
        const int n_atoms = cluster->slots.end - cluster->slots.begin;
        Vec3 atoms[MAX_CLUSTER_ATOMS];
        for (int i = 0; i < n_atoms; i++)
            atoms[i] = place_in(frame, points[cluster->slots.begin + i]);

        const int32_t *outer = chunk->outer + cluster->outer.first;
        int32_t *inner = chunk->inner + n_entries;
        memcpy(inner, outer, (size_t)cluster->n_masked * sizeof *inner);
        const int32_t starts[] = {cluster->n_masked, cluster->outer.lj_end, cluster->outer.end};
        int32_t ends[2], n = cluster->n_masked;
        for (int part = 0; part < 2; part++) {
            const int32_t end = starts[part + 1];
            for (int32_t k = starts[part] / LANES * LANES; k < end; k += LANES) {
                const Ints at = lane_numbers() + k;
                const Mask in_part =
                    both(is_greater_int(at, (Ints){0} + (starts[part] - 1)), is_greater_int((Ints){0} + end, at));
                const Mask near = is_near_any(places_in(frame, load_records(points, sizeof *points, outer + k)), atoms,
                                              n_atoms, radius_nm);
                n += store_chosen(inner + n, load_ints(outer + k), both(in_part, near));
            }
            ends[part] = n;
        }
        pad_entries(inner, n, scene->images);
        cluster->inner = (Partners){n_entries, ends[0], n};
        n_entries += in_whole_vectors(n);
    }
}
