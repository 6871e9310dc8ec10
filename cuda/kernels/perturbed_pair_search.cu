/* Lists the partners of perturbed atoms: a block takes one atom, and its threads the columns of cells around it.
 *
 * They walk twice, to count and to fill. The order within the atom's rows thus follows from the slots alone. */
#include "perturbed_pairs.h"
#include "search.cuh"

struct PartnerSearch {
    const PerturbedSearchArgs &a;
    int id, slot;
    Triangle box;
    float radius_nm;

    /* Where two images of an atom can be within the radius, only the nearest lists it. */
    __device__ __forceinline__ bool is_chosen_image(int other, Vec3 d) const
    {
        const float side_nm = fminf(box.ax, fminf(box.by, box.cz));
        if (radius_nm < 0.499f * side_nm)
            return true;
        const Site *sites = a.sorted.slots.site;
        const Vec3 off = vec_sub(d, nearest_separation(&a.sorted.geometry->lattice, load_wide(sites + other).position,
                                                       load_wide(sites + slot).position));
        return vec_dot(off, off) < 0.25f * side_nm * side_nm;
    }

    template <class Take>
    __device__ __forceinline__ void walk_items(int atom_class, int first, int end, Vec3 at, Take take) const
    {
        const Census &census = a.sorted.census;
        const int n_items = end - first;
        const int first_slot = atom_class == CLASS_HALO ? first + 2 * census.n_triples : first;
        const int tails = first_tail(census) + 2 * (first - census.first_triple);
        for (int k = 0; k < (atom_class == CLASS_TRIPLE ? 3 * n_items : n_items); k++) {
            const int other = k < n_items ? first_slot + k : tails + (k - n_items);
            const Placed atom = load_wide(a.sorted.placed + other);
            const Vec3 d = vec_sub(atom.x, at);
            if (vec_dot(d, d) < radius_nm * radius_nm &&
                lists_partner(&a.tables, id, slot < census.n_home, atom.id, other < census.n_home) &&
                is_chosen_image(other, d))
                take(int(atom.id), other, false);
        }
    }

    /* Columns are dealt out in turn, from thread `dealt` on. Returns how many there were. */
    template <class Take>
    __device__ __forceinline__ unsigned walk_image(int atom_class, Vec3 at, float reach, unsigned dealt,
                                                   Take take) const
    {
        const ColumnsInReach columns(a.sorted.grids[atom_class], box, at, at, reach);
        for (unsigned k = (threadIdx.x - dealt) % BLOCK_THREADS; k < columns.count; k += BLOCK_THREADS) {
            const ColumnsInReach::Items items = columns.items_at(a.sorted.bin_start, columns.x_of(k), columns.y_of(k));
            walk_items(atom_class, items.first, items.end, at, take);
        }
        return columns.count;
    }

    /* Calls take(id, slot, is_excluded) for this thread's share of the partners. */
    template <class Take> __device__ __forceinline__ void walk(Take take) const
    {
        const bool at_home = slot < a.sorted.census.n_home;
        const int64_t *range = a.tables.screened_start + blockIdx.x;
        for (int64_t k = range[0] + threadIdx.x; at_home && k < range[1]; k += BLOCK_THREADS)
            take(a.tables.screened[k], a.sorted.slot_of_id[a.tables.screened[k]], true);

        const Vec3 origin = load_wide(a.sorted.placed + slot).x, none = {};
        unsigned dealt = 0;
        for (int atom_class = 0; atom_class < (at_home ? N_CLASSES : CLASS_HALO); atom_class++) {
            const float reach = radius_nm + (atom_class == CLASS_TRIPLE ? a.sorted.findings->triple_radius_nm : 0.0f);
            if (a.sorted.grids[atom_class].n[0] > 0)
                for_each_image(box, origin, none, none, reach,
                               [&](Vec3 at) { dealt += walk_image(atom_class, at, reach, dealt, take); });
        }
    }
};

static __global__ void __launch_bounds__(BLOCK_THREADS, 4)
    perturbed_search(const __grid_constant__ PerturbedSearchArgs a)
{
    __shared__ uint32_t of_warp[BLOCK_WARPS], first_row;
    const int id = a.tables.perturbed[blockIdx.x], slot = a.sorted.slot_of_id[id];
    if (slot < 0 || slot >= a.sorted.census.n_paired)
        return;
    const Triangle box = triangle_of(a.sorted.geometry->box);
    const PartnerSearch search = {a, id, slot, box, radius_in_brick(a.radius_nm, box)};

    uint32_t n_mine = 0;
    search.walk([&](int, int, bool) { n_mine++; });
    const uint32_t through_mine = sum_up_to_lane(n_mine);
    if (lane_index() == WARP_SIZE - 1)
        of_warp[threadIdx.x / WARP_SIZE] = through_mine;
    __syncthreads();
    uint32_t next = through_mine - n_mine, n_all = 0;
    for (unsigned warp = 0; warp < BLOCK_WARPS; warp++) {
        next += warp < threadIdx.x / WARP_SIZE ? of_warp[warp] : 0;
        n_all += of_warp[warp];
    }
    const uint32_t n_rows = (n_all + WARP_SIZE - 1) / WARP_SIZE;
    if (threadIdx.x == 0)
        first_row = atomicAdd(a.list.n_rows, n_rows);
    __syncthreads();
    if (first_row + n_rows > a.list.capacity)
        return;

    const Partner own = partner_in_slot(&a.tables, id, slot, false);
    Partner *partners = a.list.partners + size_t(first_row) * WARP_SIZE;
    for (uint32_t row = threadIdx.x; row < n_rows; row += BLOCK_THREADS)
        a.list.owners[first_row + row] = own;
    if (n_all + threadIdx.x < n_rows * WARP_SIZE)
        partners[n_all + threadIdx.x] = own;
    search.walk([&](int other_id, int other, bool is_excluded) {
        partners[next++] = partner_in_slot(&a.tables, other_id, other, is_excluded);
    });
}

EXPORTED const Kernel perturbed_search_kernel = KERNEL("perturbed search", PerturbedSearchArgs, perturbed_search);
