/* The kernels that put a rank's atoms in spatial order.
 *
 * Each class of atoms has its own grid of cells over the brick of position_to_nm. Cells run fastest along z, and within
 * a cell items are ordered by z, so a column is one run of slots that rises in z. Clusters are cut from such runs. The
 * tiles of PME are counted and filled alongside, as further bins. */
#pragma once
#include "mesh.h"

enum { CLUSTER_ATOMS = 6, CLUSTER_TRIPLES = CLUSTER_ATOMS / 3 };

typedef struct {
    int32_t n[3];
    int32_t first_bin;
    float cluster_height_nm; /* at most */
} CellGrid;

FORMULA int32_t cell_along(float x, float length, int32_t n_cells)
{
    const float cell = x / length * (float)n_cells;
    return (int32_t)fminf(fmaxf(cell, 0.0f), (float)(n_cells - 1));
}

enum { ID_BITS = 30, MAX_ATOMS = 1 << ID_BITS };

/* An atom in the brick; a tail stands beside its head. */
typedef struct WIDE {
    Vec3 x;
    uint32_t id : ID_BITS, interacts : 2;
} Placed;

typedef struct WIDE {
    int32_t first, n_items;
    int32_t atom_class, column;
} Cluster;

typedef struct WIDE {
    int32_t cell, rank_in_cell; /* bins are -1 where the atom has none */
    int32_t tile, rank_in_tile;
} Binned;

/* What a sort finds out; zero before it. */
typedef struct {
    int32_t n_clusters;
    float triple_radius_nm;
} SortFindings;

typedef struct {
    Census census;
    CellGrid grids[N_CLASSES];
    Tiles tiles;
    int32_t first_tile_bin;
    int32_t tail_id_offset[2]; /* from the head's */
    uint16_t no_lj_type;
    const AtomTraits *traits;
    const Geometry *geometry;
    Stage stage;

    Vec3 *unsorted_x; /* by local index */
    Binned *binned;
    int32_t *bin_count, *bin_start;
    int32_t *members; /* of cells, local indices; of tiles, slots */

    int32_t *slot_of_id;
    Slots slots;
    Placed *placed;
    Cluster *clusters;
    SortFindings *findings;
} SortArgs;

/* In this order, with a scan of the counts after the first. A thread takes a local atom, or at last a column. */
EXPORTED const Kernel bin_atoms_kernel, list_members_kernel, order_cells_kernel, fill_slots_kernel, cut_clusters_kernel;

/* CUB's exclusive sum. With no scratch, it sets the bytes needed. Returns a cudaError_t. */
EXPORTED int exclusive_sum(void *scratch, size_t *scratch_bytes, const int32_t *in, int32_t *out, int32_t n,
                           void *stream);
