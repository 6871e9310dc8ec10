/* Between atoms and the PME grid, through a window of the grid in shared memory. */
#include "faults.cuh"
#include "mesh.h"
#include "sums.cuh"

/* An atom may drift this many cells out of its tile before it is a stray, which goes round the window. All grid indices
 * are raised by it, which no energy or force can see, so that a window starts where its tile does. */
constexpr int MARGIN = 1;

template <int ORDER> struct Window {
    static constexpr int RIM = 2 * MARGIN + ORDER - 1, SIDE = TILE_POINTS + RIM;
    static constexpr int ROW_QUADS = (SIDE + QUAD - 1) / QUAD;
    static constexpr int ROW = (ROW_QUADS | 1) * QUAD; /* an odd number of quads spreads rows over the banks */
    static constexpr int PLANE = SIDE * ROW, POINTS = SIDE * PLANE;
};

struct Tile {
    int origin[3];
    int first, end;
};

DEVICE Tile own_tile(const TileArgs &a)
{
    const unsigned t = blockIdx.x, row = t / a.tiles.n[2], plane = row / a.tiles.n[1];
    return {{int(plane) * a.tiles.points[0], int(row - plane * a.tiles.n[1]) * TILE_POINTS,
             int(t - row * a.tiles.n[2]) * TILE_POINTS},
            __ldg(a.tile_start + t),
            __ldg(a.tile_start + t + 1)};
}

/* For an index below 3 n, which holds since a brick has at least 6 points each way. */
DEVICE unsigned wrapped(unsigned index, unsigned n)
{
    return min(index, min(index - n, index - 2 * n));
}

DEVICE float *grid_row(const TileArgs &a, int x, int y)
{
    const int *size = a.tiles.size;
    return a.grid + (wrapped(x, size[0]) * size[1] + wrapped(y, size[1])) * size[2];
}

template <int N> DEVICE float pick(const float (&values)[N], int index)
{
    float value = values[0];
    UNROLL
    for (int k = 1; k < N; k++)
        value = index == k ? values[k] : value;
    return value;
}

template <int ORDER> struct Stencil {
    int first[3]; /* in the brick */
    bool in_brick = true;
    float weight[3][ORDER], slope[3][ORDER];

    __device__ __forceinline__ Stencil(const TileArgs &a, Position p)
    {
        const uint32_t coordinates[3] = {p.a, p.b, p.c};
        UNROLL
        for (int d = 0; d < 3; d++) {
            const GridPlace place = place_in_brick(&a.tiles, d, coordinates[d]);
            in_brick &= place.cell <= a.tiles.last_cell[d];
            first[d] = place.cell + MARGIN;
            spline(ORDER, a.sharpening, place.fraction, weight[d], slope[d]);
        }
    }

    /* Of the first point, or -1 for a stray. */
    __device__ __forceinline__ int offset_in_window(const TileArgs &a, const Tile &tile) const
    {
        int at[3];
        bool inside = true;
        UNROLL
        for (int d = 0; d < 3; d++) {
            at[d] = wrapped(first[d] - tile.origin[d] + a.tiles.size[d], a.tiles.size[d]);
            inside &= at[d] < a.tiles.points[d] + 2 * MARGIN;
        }
        return inside ? at[0] * Window<ORDER>::PLANE + at[1] * Window<ORDER>::ROW + at[2] : -1;
    }

    /* The lanes share out the points of one stray: visit(the grid's point, its weight, the weight's gradient). */
    template <class Visit> __device__ __forceinline__ void share_points(const TileArgs &a, Visit visit) const
    {
        constexpr unsigned N_POINTS = ORDER * ORDER * ORDER;
        UNROLL
        for (unsigned base = 0; base < N_POINTS; base += WARP_SIZE) {
            const unsigned point = base + lane_index(), i = point / (ORDER * ORDER), j = point / ORDER % ORDER,
                           k = point % ORDER;
            const Vec3 w = vec3(pick(weight[0], i), pick(weight[1], j), pick(weight[2], k));
            if (point < N_POINTS)
                visit(
                    grid_row(a, first[0] + i, first[1] + j) + wrapped(first[2] + k, a.tiles.size[2]), w.x * w.y * w.z,
                    vec3(pick(slope[0], i) * w.y * w.z, w.x * pick(slope[1], j) * w.z, w.x * w.y * pick(slope[2], k)));
        }
    }

    /* Of the potential, by grid index. */
    __device__ __forceinline__ Vec3 gradient(const float *first_point) const
    {
        Vec3 sum = {};
        UNROLL
        for (int i = 0; i < ORDER; i++) {
            Vec3 plane = {};
            UNROLL
            for (int j = 0; j < ORDER; j++) {
                float value = 0.0f, along = 0.0f;
                UNROLL
                for (int k = 0; k < ORDER; k++) {
                    const float potential = first_point[i * Window<ORDER>::PLANE + j * Window<ORDER>::ROW + k];
                    value += weight[2][k] * potential;
                    along += slope[2][k] * potential;
                }
                plane = vec_add(plane, vec3(weight[1][j] * value, slope[1][j] * value, weight[1][j] * along));
            }
            sum = vec_add(sum, vec3(slope[0][i] * plane.x, weight[0][i] * plane.y, weight[0][i] * plane.z));
        }
        return sum;
    }
};

/* Calls visit(index of the quad in the window, the grid's row, first index in that row) for each quad. */
template <int ORDER, class Visit> DEVICE void for_each_quad(const TileArgs &a, const Tile &tile, Visit visit)
{
    using W = Window<ORDER>;
    constexpr unsigned PLANE_QUADS = W::SIDE * W::ROW_QUADS, PLANES_AT_ONCE = TILE_THREADS / PLANE_QUADS;
    const unsigned first_plane = threadIdx.x / PLANE_QUADS, y = threadIdx.x % PLANE_QUADS / W::ROW_QUADS,
                   z = threadIdx.x % W::ROW_QUADS * QUAD;
    UNROLL
    for (unsigned planes = 0; planes < W::SIDE; planes += PLANES_AT_ONCE) {
        const int x = planes + first_plane;
        if (first_plane < PLANES_AT_ONCE && x < a.tiles.points[0] + W::RIM)
            visit((x * W::PLANE + y * W::ROW + z) / QUAD, grid_row(a, tile.origin[0] + x, tile.origin[1] + y),
                  wrapped(tile.origin[2] + z, a.tiles.size[2]));
    }
}

struct Member {
    int slot; /* -1 past the tile's last */
    Site site;
};

DEVICE Member read_member(const TileArgs &a, const Tile &tile, int index)
{
    Member member = {-1, {}};
    if (index < tile.end) {
        member.slot = __ldg(a.members + index);
        member.site = load_wide(a.site + member.slot);
    }
    return member;
}

/* Calls prepare() while the first atoms are on their way. Then calls inside(member, stencil, offset in the window) in
 * the thread of each atom, but stray(member, stencil) in its whole warp. */
template <int ORDER, class Prepare, class Inside, class Stray>
DEVICE void for_each_member(const TileArgs &a, const Tile &tile, Prepare prepare, Inside inside, Stray stray)
{
    int index = tile.first + threadIdx.x;
    Member member = read_member(a, tile, index);
    prepare();
    __syncthreads();
    for (; index - lane_index() < tile.end; index += TILE_THREADS, member = read_member(a, tile, index)) {
        const Stencil<ORDER> stencil(a, member.site.position);
        const int offset = stencil.offset_in_window(a, tile);
        if (member.slot >= 0 && !stencil.in_brick) {
            report_before_update(a.faults, FAULT_LEFT_BRICK, a.id[a.local[member.slot]]);
            member.slot = -1;
        }
        if (member.slot >= 0 && offset >= 0)
            inside(member, stencil, offset);
        for (Lanes strays = __ballot_sync(ALL_LANES, member.slot >= 0 && offset < 0); strays; strays &= strays - 1) {
            const Member shared = from_lane(member, __ffs(strays) - 1);
            stray(shared, Stencil<ORDER>(a, shared.site.position));
        }
    }
}

DEVICE bool is_past_tiles(const TileArgs &a)
{
    return int(blockIdx.x) >= count_tiles(&a.tiles);
}

/* Calls visit(slot, charge, lambda, stencil) in the whole warp, if it has a perturbed atom and that is at home. */
template <int ORDER, class Visit> DEVICE void with_perturbed_atom(const TileArgs &a, Visit visit)
{
    const PerturbedWarps &p = a.perturbed;
    const int index = (thread_index() - count_tiles(&a.tiles) * TILE_THREADS) / WARP_SIZE;
    if (index >= p.n)
        return;
    const PerturbedCharge charge = p.charges[index];
    const float lambda = coulomb_lambda(p.now);
    const int slot = p.slot_of_id[charge.atom];
    if (slot < 0 || slot >= p.n_home)
        return;
    const Stencil<ORDER> stencil(a, load_wide(a.site + slot).position);
    if (stencil.in_brick)
        visit(slot, charge, lambda, stencil);
    else if (lane_index() == 0)
        report_before_update(a.faults, FAULT_LEFT_BRICK, charge.atom);
}

/* The nearest integer to a b, of at most 22 bits, without the slow conversion instruction. */
DEVICE int rounded_product(float a, float b)
{
    constexpr float LAST_BIT_IS_ONE = 12582912.0f;
    return __float_as_int(fmaf(a, b, LAST_BIT_IS_ONE)) - __float_as_int(LAST_BIT_IS_ONE);
}

DEVICE void add_whole_quanta(const TileArgs &a, float *point, float charge, float weight)
{
    accumulate(point, rounded_product(charge * a.charge_quanta, weight) * (1.0f / a.charge_quanta));
}

template <int ORDER> DEVICE void spread_perturbed(const TileArgs &a)
{
    with_perturbed_atom<ORDER>(a, [&](int, PerturbedCharge charge, float lambda, const Stencil<ORDER> &s) {
        s.share_points(a, [&](float *point, float weight, Vec3) {
            UNROLL
            for (int grid = 0; grid < N_GRIDS; grid++)
                if (grid < a.perturbed.n_grids)
                    add_whole_quanta(a, point + grid * a.perturbed.grid_gap,
                                     charge_on_grid(charge, GridKind(grid), lambda), weight);
        });
    });
}

/* The window holds integers, because shared memory adds only those in one instruction. The grid gets whole quanta too,
 * few enough for a float to add them exactly, in any order. */
template <int ORDER, bool PERTURBED>
static __global__ void __launch_bounds__(TILE_THREADS) spread(const __grid_constant__ TileArgs a)
{
    using W = Window<ORDER>;
    __shared__ int4 quads[W::POINTS / QUAD];
    await_last_kernel();
    if (PERTURBED && is_past_tiles(a))
        return spread_perturbed<ORDER>(a);
    const Tile tile = own_tile(a);
    if (tile.first == tile.end)
        return;
    for_each_member<ORDER>(
        a, tile, [&] { for_each_quad<ORDER>(a, tile, [&](int quad, float *, int) { quads[quad] = {}; }); },
        [&](const Member &member, const Stencil<ORDER> &s, int offset) {
            UNROLL
            for (int i = 0; i < ORDER; i++) {
                UNROLL
                for (int j = 0; j < ORDER; j++) {
                    const float share = member.site.charge * a.charge_quanta * s.weight[0][i] * s.weight[1][j];
                    UNROLL
                    for (int k = 0; k < ORDER; k++)
                        atomicAdd((int *)quads + offset + i * W::PLANE + j * W::ROW + k,
                                  rounded_product(share, s.weight[2][k]));
                }
            }
        },
        [&](const Member &member, const Stencil<ORDER> &s) {
            s.share_points(
                a, [&](float *point, float weight, Vec3) { add_whole_quanta(a, point, member.site.charge, weight); });
        });
    __syncthreads();

    const float quantum = 1.0f / a.charge_quanta;
    for_each_quad<ORDER>(a, tile, [&](int quad, float *row, int z) {
        const int4 q = quads[quad];
        if (!(q.x | q.y | q.z | q.w))
            return;
        const float charge[QUAD] = {q.x * quantum, q.y * quantum, q.z * quantum, q.w * quantum};
        if (a.tiles.size[2] % QUAD == 0) {
            accumulate_wide<QUAD>(row + z, make_float4(charge[0], charge[1], charge[2], charge[3]));
        } else {
            UNROLL
            for (int k = 0; k < QUAD; k++)
                accumulate(row + wrapped(z + k, a.tiles.size[2]), charge[k]);
        }
    });
}

DEVICE Vec3 force_from_gradient(const TileArgs &a, float charge, Vec3 g)
{
    const Vec3 by_box = vec3(g.x * a.tiles.grid_size[0], g.y * a.tiles.grid_size[1], g.z * a.tiles.grid_size[2]);
    return vec_scale(charge * a.force_scale, transform_gradient(a.geometry->lattice.to_units, by_box));
}

/* The whole warp adds its shares of one force. */
DEVICE void add_shared_force(Force *force, Vec3 f)
{
    const float components[3] = {f.x, f.y, f.z};
    const LaneSum mine = sum_each<3>(components);
    if (mine.index >= 0)
        accumulate((float *)force + mine.index, mine.sum);
}

template <int ORDER> DEVICE void gather_perturbed(const TileArgs &a)
{
    const PerturbedWarps &p = a.perturbed;
    with_perturbed_atom<ORDER>(a, [&](int slot, PerturbedCharge charge, float lambda, const Stencil<ORDER> &s) {
        Vec3 g = {};
        float by_lambda = 0.0f;
        await_last_kernel();
        s.share_points(a, [&](const float *point, float weight, Vec3 slope) {
            UNROLL
            for (int k = 0; k < N_GRIDS; k++) {
                const GridKind grid = GridKind(k);
                const float potential = k < p.n_grids ? __ldcg(point + k * p.grid_gap) : 0.0f;
                g = vec_add_scaled(g, weight_of_grid(grid, lambda) * charge_on_grid(charge, grid, lambda) * potential,
                                   slope);
                by_lambda += slope_from_potential(charge, grid, lambda, weight * potential);
            }
        });
        add_shared_force(a.force + slot, force_from_gradient(a, 1.0f, g));
        if (p.measures)
            add_to_sums<1>(p.sums, FIELD_LINEAR + int(LAMBDA_COULOMB), &by_lambda, 1.0);
    });
}

/* Adds to the forces: the update leaves them zero, and the pair kernel runs meanwhile. In a reproducible run, all other
 * kernels add to the tiers, so this one addition to an atom has no order. */
template <int ORDER, bool PERTURBED>
static __global__ void __launch_bounds__(TILE_THREADS) gather(const __grid_constant__ TileArgs a)
{
    __shared__ float4 quads[Window<ORDER>::POINTS / QUAD];
    if (PERTURBED && is_past_tiles(a))
        return gather_perturbed<ORDER>(a);
    const Tile tile = own_tile(a);
    if (tile.first == tile.end) {
        await_last_kernel();
        return;
    }
    const int n = a.tiles.size[2];
    for_each_member<ORDER>(
        a, tile,
        [&] {
            await_last_kernel();
            if (n % QUAD == 0)
                for_each_quad<ORDER>(a, tile, [&](int quad, const float *row, int z) {
                    quads[quad] = __ldcg((const float4 *)(row + z));
                });
            else
                for_each_quad<ORDER>(a, tile, [&](int quad, const float *row, int z) {
                    quads[quad] = {__ldcg(row + z), __ldcg(row + wrapped(z + 1, n)), __ldcg(row + wrapped(z + 2, n)),
                                   __ldcg(row + wrapped(z + 3, n))};
                });
        },
        [&](const Member &member, const Stencil<ORDER> &s, int offset) {
            add_force(a.force + member.slot,
                      force_from_gradient(a, member.site.charge, s.gradient((const float *)quads + offset)));
        },
        [&](const Member &member, const Stencil<ORDER> &s) {
            Vec3 g = {};
            s.share_points(a,
                           [&](const float *point, float, Vec3 slope) { g = vec_add_scaled(g, __ldcg(point), slope); });
            add_shared_force(a.force + member.slot, force_from_gradient(a, member.site.charge, g));
        });
}

#define OF_ORDER(name, order, perturbed) KERNEL(#name, TileArgs, name<order, perturbed>)
#define BY_ORDER(name, perturbed)                                                                \
    {                                                                                            \
        OF_ORDER(name, 4, perturbed), OF_ORDER(name, 5, perturbed), OF_ORDER(name, 6, perturbed) \
    }

EXPORTED const Kernel spread_kernels[2][N_SPLINE_ORDERS] = {BY_ORDER(spread, false), BY_ORDER(spread, true)};
EXPORTED const Kernel gather_kernels[2][N_SPLINE_ORDERS] = {BY_ORDER(gather, false), BY_ORDER(gather, true)};
