/* Between atoms and the PME grid, through a window of the grid in shared memory. */
#include "mesh.h"
#include "warp.cuh"

/* An atom may drift this many cells out of its tile before it must go round the window. All grid indices are raised by
 * it, which no energy or force can see, so that a window starts on a multiple of TILE_POINTS. */
constexpr int MARGIN = 1;
constexpr int QUAD = 4;

template <int ORDER> struct Window {
    static constexpr int RIM = 2 * MARGIN + ORDER - 1;
    static constexpr int PLANES = TILE_POINTS(0) + RIM, SIDE = TILE_POINTS(1) + RIM;
    static constexpr int ROW_QUADS = (TILE_POINTS(2) + RIM + QUAD - 1) / QUAD;
    static constexpr int ROW = (ROW_QUADS | 1) * QUAD; /* an odd number of quads spreads rows over the banks */
    static constexpr int POINTS = PLANES * SIDE * ROW;
};

struct Tile {
    int origin[3];
    int first, end;
};

DEVICE Tile own_tile(const TileArgs &a)
{
    const unsigned t = blockIdx.x, ny = tiles_along(a.size, 1), nz = tiles_along(a.size, 2);
    return {{int(t / nz / ny) * TILE_POINTS(0), int(t / nz % ny) * TILE_POINTS(1), int(t % nz) * TILE_POINTS(2)},
            __ldg(a.tile_start + t),
            __ldg(a.tile_start + t + 1)};
}

DEVICE int wrapped(int index, int n)
{
    while (index >= n)
        index -= n;
    return index;
}

DEVICE size_t grid_row(const TileArgs &a, int x, int y)
{
    return ((size_t)wrapped(x, a.size[0]) * a.size[1] + wrapped(y, a.size[1])) * a.size[2];
}

template <int ORDER> struct Stencil {
    int first[3]; /* on the grid */
    float weight[3][ORDER], slope[3][ORDER];

    __device__ __forceinline__ Stencil(const TileArgs &a, Position p)
    {
        const uint32_t coordinates[3] = {p.a, p.b, p.c};
        UNROLL
        for (int d = 0; d < 3; d++) {
            const GridPlace place = grid_place(coordinates[d], a.size[d]);
            first[d] = place.cell + MARGIN;
            spline(ORDER, a.sharpening, place.fraction, weight[d], slope[d]);
        }
    }

    /* Of the first point, or -1 if the stencil leaves the window. */
    __device__ __forceinline__ int offset_in_window(const TileArgs &a, const Tile &tile) const
    {
        int at[3];
        bool inside = true;
        UNROLL
        for (int d = 0; d < 3; d++) {
            at[d] = first[d] - tile.origin[d];
            at[d] += at[d] < 0 ? a.size[d] : at[d] >= a.size[d] ? -a.size[d] : 0;
            inside &= at[d] < TILE_POINTS(d) + 2 * MARGIN;
        }
        return inside ? (at[0] * Window<ORDER>::SIDE + at[1]) * Window<ORDER>::ROW + at[2] : -1;
    }

    __device__ __forceinline__ float *on_grid(const TileArgs &a, int i, int j, int k) const
    {
        return a.grid + grid_row(a, first[0] + i, first[1] + j) + wrapped(first[2] + k, a.size[2]);
    }

    /* UNROLLED is ORDER or 1. */
    template <int UNROLLED, class Add> __device__ __forceinline__ void spread(float charge, Add add) const
    {
#pragma unroll UNROLLED
        for (int i = 0; i < ORDER; i++)
#pragma unroll UNROLLED
            for (int j = 0; j < ORDER; j++) {
                const float share = charge * weight[0][i] * weight[1][j];
                UNROLL
                for (int k = 0; k < ORDER; k++)
                    add(i, j, k, share, weight[2][k]);
            }
    }

    /* By grid index. */
    template <int UNROLLED, class Read> __device__ __forceinline__ Vec3 gradient(Read read) const
    {
        Vec3 sum = {};
#pragma unroll UNROLLED
        for (int i = 0; i < ORDER; i++) {
            Vec3 plane = {};
#pragma unroll UNROLLED
            for (int j = 0; j < ORDER; j++) {
                float value = 0.0f, along = 0.0f;
                UNROLL
                for (int k = 0; k < ORDER; k++) {
                    const float potential = read(i, j, k);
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

/* Calls visit(offset in the window, start of the grid's row, first index in that row) for each quad. */
template <int ORDER, class Visit> DEVICE void for_each_quad(const TileArgs &a, const Tile &tile, Visit visit)
{
    using W = Window<ORDER>;
    constexpr unsigned N_QUADS = W::PLANES * W::SIDE * W::ROW_QUADS;
    UNROLL
    for (unsigned round = 0; round < (N_QUADS + TILE_THREADS - 1) / TILE_THREADS; round++) {
        const unsigned quad = round * TILE_THREADS + threadIdx.x, row = quad / W::ROW_QUADS;
        const int z = quad % W::ROW_QUADS * QUAD;
        if (quad < N_QUADS)
            visit(row * W::ROW + z,
                  a.grid + grid_row(a, tile.origin[0] + row / W::SIDE, tile.origin[1] + row % W::SIDE),
                  wrapped(tile.origin[2] + z, a.size[2]));
    }
}

template <int ORDER> static __device__ __noinline__ void spread_stray(const TileArgs &a, Site site)
{
    const Stencil<ORDER> s(a, site.position);
    s.template spread<1>(site.charge, [&](int i, int j, int k, float share, float weight) {
        accumulate(s.on_grid(a, i, j, k), share * weight);
    });
}

/* The nearest integer to a b, of at most 22 bits, without the slow conversion instruction. */
DEVICE int rounded_product(float a, float b)
{
    constexpr float LAST_BIT_IS_ONE = 12582912.0f;
    return __float_as_int(fmaf(a, b, LAST_BIT_IS_ONE)) - __float_as_int(LAST_BIT_IS_ONE);
}

/* The window holds integers, because shared memory adds only those in one instruction. */
template <int ORDER> static __global__ void __launch_bounds__(TILE_THREADS) spread(const __grid_constant__ TileArgs a)
{
    using W = Window<ORDER>;
    __shared__ int4 quads[W::POINTS / QUAD];
    int *window = (int *)quads;
    const Tile tile = own_tile(a);
    for (int q = threadIdx.x; q < W::POINTS / QUAD; q += TILE_THREADS)
        quads[q] = make_int4(0, 0, 0, 0);
    __syncthreads();

    for (int m = tile.first + threadIdx.x; m < tile.end; m += TILE_THREADS) {
        const Site site = load_wide(a.site + __ldg(a.members + m));
        const Stencil<ORDER> s(a, site.position);
        const int offset = s.offset_in_window(a, tile);
        if (offset < 0)
            spread_stray<ORDER>(a, site);
        else
            s.template spread<ORDER>(
                site.charge * a.charge_quanta, [&](int i, int j, int k, float share, float weight) {
                    atomicAdd(window + offset + (i * W::SIDE + j) * W::ROW + k, rounded_product(share, weight));
                });
    }
    __syncthreads();

    const float quantum = 1.0f / a.charge_quanta;
    for_each_quad<ORDER>(a, tile, [&](int offset, float *row, int z) {
        const int4 q = quads[offset / QUAD];
        if (!(q.x | q.y | q.z | q.w))
            return;
        const float charge[QUAD] = {q.x * quantum, q.y * quantum, q.z * quantum, q.w * quantum};
        if (a.size[2] % QUAD == 0) {
            accumulate_wide<QUAD>(row + z, make_float4(charge[0], charge[1], charge[2], charge[3]));
        } else {
            UNROLL
            for (int k = 0; k < QUAD; k++)
                accumulate(row + wrapped(z + k, a.size[2]), charge[k]);
        }
    });
}

template <int ORDER> static __device__ __noinline__ Vec3 gradient_of_stray(const TileArgs &a, Position position)
{
    const Stencil<ORDER> s(a, position);
    return s.template gradient<1>([&](int i, int j, int k) { return *s.on_grid(a, i, j, k); });
}

/* Adds to the forces: the update leaves them zero, and the pair kernel runs meanwhile. */
template <int ORDER> static __global__ void __launch_bounds__(TILE_THREADS) gather(const __grid_constant__ TileArgs a)
{
    using W = Window<ORDER>;
    __shared__ float4 quads[W::POINTS / QUAD];
    const float *window = (const float *)quads;
    const Tile tile = own_tile(a);
    for_each_quad<ORDER>(a, tile, [&](int offset, const float *row, int z) {
        const int n = a.size[2];
        quads[offset / QUAD] =
            n % QUAD == 0 ? __ldg((const float4 *)(row + z))
                          : make_float4(row[z], row[wrapped(z + 1, n)], row[wrapped(z + 2, n)], row[wrapped(z + 3, n)]);
    });
    __syncthreads();

    for (int m = tile.first + threadIdx.x; m < tile.end; m += TILE_THREADS) {
        const int slot = __ldg(a.members + m);
        const Site site = load_wide(a.site + slot);
        const Stencil<ORDER> s(a, site.position);
        const int offset = s.offset_in_window(a, tile);
        const Vec3 g = offset < 0 ? gradient_of_stray<ORDER>(a, site.position)
                                  : s.template gradient<ORDER>([&](int i, int j, int k) {
                                        return window[offset + (i * W::SIDE + j) * W::ROW + k];
                                    });
        const Vec3 by_box = vec3(g.x * a.size[0], g.y * a.size[1], g.z * a.size[2]);
        add_force(a.force + slot, vec_scale(-site.charge * float(1.0 / UNITS_PER_BOX),
                                            transform_gradient(a.geometry->lattice.to_units, by_box)));
    }
}

EXPORTED const Kernel spread_kernels[N_SPLINE_ORDERS] = {KERNEL("spread", TileArgs, spread<4>),
                                                         KERNEL("spread", TileArgs, spread<5>),
                                                         KERNEL("spread", TileArgs, spread<6>)};
EXPORTED const Kernel gather_kernels[N_SPLINE_ORDERS] = {KERNEL("gather", TileArgs, gather<4>),
                                                         KERNEL("gather", TileArgs, gather<5>),
                                                         KERNEL("gather", TileArgs, gather<6>)};
