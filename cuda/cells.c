/* Chooses the cells that atoms are sorted into. */
#include "cuda/cells.h"
#include "base/memory.h"
#include "model/crowding.h"

#include <stdlib.h>

#define PROBE_NM 0.8 /* the side of the volumes in which density is counted */

/* Limits on a cluster's side and height. The pair kernel needs a cluster to be smaller than twice the cut-off,
 * and than half the box. Six Martini beads just fit. */
#define MOST_SIDE_PER_CUTOFF 0.8
#define MOST_SIDE_PER_BOX 0.15
#define MOST_HEIGHT_PER_SIDE 1.6

#define LEAST_SIDE_NM 0.05
#define FM_PER_NM 1e6

#define CELLS_PER_SIDE 2.0 /* along z */

/* A box that is nearly empty gets coarser cells, not more of them. */
static double most_cells(int32_t n_items)
{
    return fmin(8.0 * n_items + 65536.0, 2.5e8);
}

static bool in_class(AtomTraits atom, int atom_class)
{
    return atom_class == CLASS_HALO || (atom.atom_class == atom_class && !atom.tail);
}

static int32_t count_along(double length, double side)
{
    return (int32_t)fmax(1.0, round(length / side));
}

/* The mean number of others in an item's probe volume, per nm^3. */
static double density_seen(const Setup *setup, const Traits *traits, const State *state, int atom_class,
                           int32_t n_items)
{
    const Box box = state->globals.box;
    const double side = fmax(PROBE_NM, cbrt(box_volume(box) / most_cells(n_items)));
    const int32_t n[3] = {count_along(box.ax, side), count_along(box.by, side), count_along(box.cz, side)};
    Position *items = NEW(Position, n_items), *next = items;
    for (int32_t id = 0; id < setup->system->n_atoms; id++)
        if (in_class(traits->of_atom[id], atom_class))
            *next++ = state->position[id];
    const double n_pairs = count_pairs_in_cells(items, n_items, n);
    free(items);
    return (2.0 * n_pairs + 1.0) / n_items * ((double)n[0] * n[1] * n[2]) / box_volume(box);
}

CellSizes cell_sizes(const Setup *setup, const Traits *traits, const State *state, EngineMemory memory)
{
    CellSizes sizes = {{0}, {0}};
    for (int c = 0; c < N_CLASSES; c++) {
        for (int32_t id = 0; id < setup->system->n_atoms; id++)
            sizes.n_items[c] += in_class(traits->of_atom[id], c);
        if (sizes.n_items[c] == 0)
            continue;
        const double n_in_cluster = c == CLASS_TRIPLE ? CLUSTER_TRIPLES : CLUSTER_ATOMS;
        const double remembered_nm = memory.n_words > 0 ? memory.words[MEMORY_SIDES + c] / FM_PER_NM : 0.0;
        const double side_nm = remembered_nm >= LEAST_SIDE_NM
                                   ? remembered_nm
                                   : cbrt(n_in_cluster / density_seen(setup, traits, state, c, sizes.n_items[c]));
        const double held_nm = fmin(fmax(side_nm, LEAST_SIDE_NM), MOST_SIDE_PER_CUTOFF * setup->pair.cutoff_nm);
        sizes.side_nm[c] = round(held_nm * FM_PER_NM) / FM_PER_NM;
    }
    return sizes;
}

void cell_sizes_remember(const CellSizes *sizes, EngineMemory memory)
{
    _Static_assert((int)N_CLASSES == (int)N_REMEMBERED_SIDES, "the layout has a side for each class");
    for (int c = 0; c < N_CLASSES; c++)
        memory.words[MEMORY_SIDES + c] = (uint32_t)llround(sizes->side_nm[c] * FM_PER_NM);
}

int32_t cell_grids(const CellSizes *sizes, Box box, CellGrid grids[N_CLASSES])
{
    const double most_side = MOST_SIDE_PER_BOX * box_least_height(box);
    int32_t n_cells = 0;
    for (int c = 0; c < N_CLASSES; c++) {
        grids[c] = (CellGrid){.first_bin = n_cells};
        if (sizes->n_items[c] == 0)
            continue;
        const double side = fmin(sizes->side_nm[c], most_side);
        const int32_t nx = count_along(box.ax, side), ny = count_along(box.by, side);
        const double height = fmax(side / CELLS_PER_SIDE, box.cz * nx * ny / most_cells(sizes->n_items[c]));
        grids[c] = (CellGrid){{nx, ny, count_along(box.cz, height)}, n_cells, (float)(MOST_HEIGHT_PER_SIDE * side)};
        n_cells += nx * ny * grids[c].n[2];
    }
    return n_cells;
}
