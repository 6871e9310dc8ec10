/* Builds the outer pair list: a warp takes a cluster, and looks through the cells around it. */
#include "search.cuh"
#include "task.cuh"

/* A cluster with more entries than a shelf holds becomes several tasks. */
constexpr int SHELF_ENTRIES = 1408, SHELF_MASKED = 128;

/* Where a warp collects entries until it knows how many there are. */
struct Shelf {
    uint32_t entries[SHELF_ENTRIES]; /* with Lennard-Jones from the front, without from the back */
    uint32_t masked[SHELF_MASKED], masks[SHELF_MASKED];
};

/* Of two different rows of a periodic grid, whether the first lists the second. Each lists half of the others. */
DEVICE bool lists_row(int own, int other, int n)
{
    const int ahead = other > own ? other - own : other - own + n;
    return 2 * ahead < n || (2 * ahead == n && other > own);
}

struct ClusterSearch {
    const SearchArgs &a;
    Shelf &shelf;
    Cluster cluster;
    Task task;
    Triangle box;
    float radius_nm;
    Vec3 origin, low, high; /* the bounds are relative to the origin */
    Proximity proximity;
    uint32_t interacts;
    uint32_t least_excluded[CLUSTER_ATOMS], excluded_span[CLUSTER_ATOMS]; /* ids; the span may be 0 */
    int n_masked, n_lj, n_charge;

    __device__ __forceinline__ int own_slot(int i) const
    {
        return i < task.n_atoms ? slot_in_cluster(task, cluster.atom_class == CLASS_TRIPLE, i) : task.first;
    }

    __device__ __forceinline__ void open(int index)
    {
        cluster = load_wide(a.clusters + index);
        const bool triples = cluster.atom_class == CLASS_TRIPLE;
        task.first = cluster.first;
        task.first_tail = first_tail(a.census) + 2 * (cluster.first - a.census.first_triple);
        task.n_atoms = triples ? 3 * cluster.n_items : cluster.n_items;
        box = triangle_of(a.geometry->box);
        radius_nm = radius_in_brick(a.radius_nm, box);
        origin = load_wide(a.placed + cluster.first).x;

        float extent_squared = 0.0f;
        UNROLL
        for (int i = 0; i < CLUSTER_ATOMS; i++) {
            const Placed atom = load_wide(a.placed + own_slot(i));
            const Vec3 x = vec_sub(atom.x, origin);
            proximity.set(i, x);
            low = vec3(fminf(low.x, x.x), fminf(low.y, x.y), fminf(low.z, x.z));
            high = vec3(fmaxf(high.x, x.x), fmaxf(high.y, x.y), fmaxf(high.z, x.z));
            extent_squared = fmaxf(extent_squared, vec_dot(x, x));
            interacts |= atom.interacts;
            if (!triples && i < task.n_atoms) {
                const int64_t first = __ldg(a.exclusion_start + atom.id), end = __ldg(a.exclusion_start + atom.id + 1);
                if (first < end) {
                    least_excluded[i] = __ldg(a.excluded + first);
                    excluded_span[i] = __ldg(a.excluded + end - 1) + 1 - least_excluded[i];
                }
            }
        }
        task.kind = triples ? a.triple_kind : interacts & HAS_CHARGE ? KIND_SINGLES : KIND_BARE;
        const Vec3 height = a.geometry->height_nm;
        task.imaged = radius_nm + sqrtf(extent_squared) > 0.45f * fminf(height.x, fminf(height.y, height.z));
    }

    /* Turns the shelf into a task. Without room in the list, only its size is counted. */
    __device__ __forceinline__ void clear_shelf()
    {
        const int n_all = n_masked + n_lj + n_charge;
        if (n_all == 0)
            return;
        const uint32_t n_units = (n_all + n_masked + LIST_ALIGNMENT - 1) / LIST_ALIGNMENT;
        uint32_t index = 0;
        if (lane_index() == 0) {
            index = atomicAdd(&a.list.size->n_tasks, 1u);
            task.start = atomicAdd(&a.list.size->n_units, n_units);
            task.n_masked = n_masked;
            task.outer = {uint16_t(n_masked + n_lj), uint16_t(n_all)};
            if (index < a.list.task_capacity)
                a.list.tasks[index] = task;
        }
        const uint32_t start = __shfl_sync(ALL_LANES, task.start, 0);
        __syncwarp();
        if (start + n_units <= a.list.unit_capacity) {
            uint32_t *to = a.list.outer + (size_t)start * LIST_ALIGNMENT;
            for (int k = lane_index(); k < n_masked; k += WARP_SIZE) {
                to[k] = shelf.masked[k];
                to[n_all + k] = shelf.masks[k];
            }
            for (int k = lane_index(); k < n_lj + n_charge; k += WARP_SIZE)
                to[n_masked + k] = shelf.entries[k < n_lj ? k : SHELF_ENTRIES - 1 - (k - n_lj)];
        }
        __syncwarp();
        n_masked = n_lj = n_charge = 0;
    }

    __device__ __forceinline__ uint32_t exclusions_of(uint32_t id) const
    {
        uint32_t possible = 0, mask = 0;
        UNROLL
        for (int i = 0; i < CLUSTER_ATOMS; i++)
            possible |= uint32_t(id - least_excluded[i] < excluded_span[i]) << i;
        for (; possible; possible &= possible - 1) {
            const int i = __ffs(possible) - 1;
            const int32_t *next = a.excluded + __ldg(a.exclusion_start + load_wide(a.placed + task.first + i).id);
            uint32_t other;
            while ((other = __ldg(next++)) < id) /* ends, since the last is not below id */
                ;
            mask |= uint32_t(other == id) << i;
        }
        return mask;
    }

    /* For an atom of the cluster itself, which only the slots before it see. A triple excludes just itself. */
    __device__ __forceinline__ uint32_t own_mask(int slot, int item) const
    {
        uint32_t mask = cluster.atom_class == CLASS_TRIPLE ? 7u << 3 * (item - cluster.first) : 0;
        UNROLL
        for (int i = 0; i < CLUSTER_ATOMS; i++)
            mask |= uint32_t(i >= task.n_atoms || own_slot(i) >= slot) << (SKIP_BIT + i);
        return mask;
    }

    __device__ __forceinline__ uint32_t imaged_entry(uint32_t slot, Vec3 x) const
    {
        const Vec3 quarters = vec_scale(float(4.0 / UNITS_PER_BOX), transform(a.geometry->lattice.to_units, x));
        const int n[3] = {__float2int_rn(quarters.x), __float2int_rn(quarters.y), __float2int_rn(quarters.z)};
        const uint32_t entry = slot | image_bits(n[0], 0) | image_bits(n[1], 1) | image_bits(n[2], 2);
        if (a.census.n_local >> IMAGED_SLOT_BITS || quarter_boxes(entry, 0) != n[0] ||
            quarter_boxes(entry, 1) != n[1] || quarter_boxes(entry, 2) != n[2])
            a.list.size->out_of_range = 1;
        return entry;
    }

    /* Each lane offers one atom, at its place in the brick plus `offset`. */
    __device__ __forceinline__ void offer(bool offered, int slot, int item, Placed atom, Vec3 offset)
    {
        const Vec3 x = vec_add(atom.x, offset);
        const uint32_t shared = atom.interacts & interacts;
        const bool wanted = offered && shared && proximity.within(x, radius_nm * radius_nm);
        uint32_t mask = 0, entry = slot;
        if (wanted) {
            if (cluster.atom_class != CLASS_TRIPLE)
                mask = exclusions_of(atom.id);
            if (unsigned(item - cluster.first) < unsigned(cluster.n_items))
                mask |= own_mask(slot, item);
            if (task.imaged)
                entry = imaged_entry(slot, x);
        }
        const Lanes masked = __ballot_sync(ALL_LANES, mask);
        const Lanes with_lj = __ballot_sync(ALL_LANES, wanted && shared & HAS_LJ) & ~masked;
        const Lanes with_charge = __ballot_sync(ALL_LANES, wanted) & ~masked & ~with_lj;
        if (mask) {
            shelf.masked[n_masked + rank_in(masked)] = entry;
            shelf.masks[n_masked + rank_in(masked)] = mask;
        } else if (wanted) {
            shelf.entries[shared & HAS_LJ ? n_lj + rank_in(with_lj)
                                          : SHELF_ENTRIES - 1 - n_charge - rank_in(with_charge)] = entry;
        }
        n_masked += __popc(masked);
        n_lj += __popc(with_lj);
        n_charge += __popc(with_charge);
    }

    /* Each lane brings a run of items. The runs are strung together, so that every lane has work. */
    __device__ __forceinline__ void offer_runs(int atom_class, int first, int n, Vec3 offset)
    {
        const int end = sum_up_to_lane(n);
        const int total = __shfl_sync(ALL_LANES, end, WARP_SIZE - 1), item_less_place = first - (end - n);
        for (int base = 0; base < total; base += WARP_SIZE) {
            const bool offered = base + lane_index() < total;
            const int place = min(base + lane_index(), total - 1);
            int run = 0;
            UNROLL
            for (int stride = WARP_SIZE / 2; stride > 0; stride /= 2)
                run += __shfl_sync(ALL_LANES, end, run + stride - 1) <= place ? stride : 0;
            const int item = __shfl_sync(ALL_LANES, item_less_place, run) + place;

            if (n_masked > SHELF_MASKED - 3 * WARP_SIZE + (atom_class == CLASS_TRIPLE ? 0 : 2 * WARP_SIZE) ||
                n_lj + n_charge > SHELF_ENTRIES - 3 * WARP_SIZE)
                clear_shelf();
            const int slot = atom_class == CLASS_HALO ? item + 2 * a.census.n_triples : item;
            const Placed atom = load_wide(a.placed + slot);
            if (atom_class != CLASS_TRIPLE) {
                offer(offered, slot, item, atom, offset);
                continue;
            }
            /* Neighbouring lanes take the two tails of a triple, which share a sector of memory. */
            int tails[2], items[2];
            Placed tail_atoms[2];
            UNROLL
            for (int half = 0; half < 2; half++) {
                items[half] = __shfl_sync(ALL_LANES, item, (half * WARP_SIZE + lane_index()) / 2);
                tails[half] = first_tail(a.census) + 2 * (items[half] - a.census.first_triple) + lane_index() % 2;
                tail_atoms[half] = load_wide(a.placed + tails[half]);
            }
            offer(offered, slot, item, atom, offset);
            UNROLL
            for (int half = 0; half < 2; half++)
                if (base + half * WARP_SIZE / 2 < total)
                    offer(base + (half * WARP_SIZE + lane_index()) / 2 < total, tails[half], items[half],
                          tail_atoms[half], offset);
        }
    }

    /* One periodic image of a class, in which the cluster's origin stands at `at`. */
    __device__ __forceinline__ void search_image(int atom_class, Vec3 at, float reach)
    {
        const CellGrid &grid = a.grids[atom_class];
        const ColumnsInReach columns(grid, box, vec_add(at, low), vec_add(at, high), reach);
        const int own_x = cluster.column / grid.n[1], own_y = cluster.column % grid.n[1];
        for (unsigned base = 0; base < columns.count; base += WARP_SIZE) {
            const unsigned k = base + lane_index();
            const int x = columns.x_of(k), y = columns.y_of(k);
            const bool own_class = atom_class == cluster.atom_class;
            const bool listed = !own_class   ? true
                                : x != own_x ? lists_row(own_x, x, grid.n[0])
                                             : y == own_y || lists_row(own_y, y, grid.n[1]);
            ColumnsInReach::Items items = {0, 0};
            if (k < columns.count && listed)
                items = columns.items_at(a.bin_start, x, y);
            if (own_class && x == own_x && y == own_y)
                items.first = max(items.first, cluster.first);
            if (__any_sync(ALL_LANES, items.first < items.end))
                offer_runs(atom_class, items.first, max(items.end - items.first, 0), vec_scale(-1.0f, at));
        }
    }

    __device__ __forceinline__ void search_class(int atom_class)
    {
        const float reach = radius_nm + (atom_class == CLASS_TRIPLE ? a.findings->triple_radius_nm : 0.0f);
        for_each_image(box, origin, low, high, reach, [&](Vec3 at) { search_image(atom_class, at, reach); });
    }
};

/* A cluster lists half of its own class and all of the classes before it, whose clusters are dearer to compute. */
static __global__ void __launch_bounds__(BLOCK_THREADS, 4) search(const __grid_constant__ SearchArgs a)
{
    __shared__ Shelf shelves[BLOCK_WARPS];
    const int n_warps = gridDim.x * BLOCK_WARPS;
    for (int index = thread_index() / WARP_SIZE; index < a.findings->n_clusters; index += n_warps) {
        ClusterSearch search = {a, shelves[threadIdx.x / WARP_SIZE]};
        search.open(index);
        const int last_class = a.nonlocal ? CLASS_HALO : search.cluster.atom_class;
        for (int atom_class = a.nonlocal ? CLASS_HALO : 0; atom_class <= last_class; atom_class++)
            if (a.class_interacts[atom_class] & search.interacts)
                search.search_class(atom_class);
        search.clear_shelf();
    }
}

EXPORTED const Kernel search_kernel = KERNEL("search", SearchArgs, search);
