/* The transforms of lines of waves. Those along a go there, through the influence, and back.
 *
 * They leave the conjugates of the waves, so that the way back is a forward transform too. */
#include "fourier.cuh"
#include "legs.cuh"
#include "waves.cuh"

/* With one rank: the lines of the pencils, in place. Blocks take the grids in turn. */
template <int GRIDS> struct OwnLines {
    static constexpr int N_DIGITS = 2, MOST_POINTS = MAX_LINE * BLOCK_LINES, LONGEST = MAX_LINE;
    const SolveArgs &a;
    const int axis = 0, in_block = BLOCK_LINES, at_once = BLOCK_THREADS / BLOCK_LINES;
    const int count = a.n_rows * waves_in_row(a), line = blockIdx.x / GRIDS * BLOCK_LINES + threadIdx.x % BLOCK_LINES;
    const int layer = blockIdx.x % GRIDS;

    __device__ __forceinline__ explicit OwnLines(const SolveArgs &args) : a(args)
    {
    }

    __device__ __forceinline__ void await() const
    {
        await_last_kernel();
    }

    __device__ __forceinline__ float2 *wave(bool, int i) const
    {
        return (float2 *)a.pencils + layer * a.n_waves + line + i * count;
    }
};

/* With several: lines that come straight from one exchange, and go straight into the next. */
struct TravellingLines {
    static constexpr int N_DIGITS = 3, MOST_POINTS = MOST_TRAVELLING_POINTS, LONGEST = LONGEST_TRAVELLING_LINE;
    static constexpr int layer = 0;
    const LinesArgs &lines;
    const SolveArgs &a = lines.solve;
    const int axis = lines.axis, in_block = lines.in_block, at_once = blockDim.x / in_block;
    const int count = lines.count, line = blockIdx.x * in_block + threadIdx.x % in_block;
    const int row = line / waves_in_row(a), in_row = line % waves_in_row(a);

    __device__ __forceinline__ explicit TravellingLines(const LinesArgs &args) : lines(args)
    {
    }

    __device__ __forceinline__ void await() const
    {
        for (int i = threadIdx.x; i < a.size[axis]; i += blockDim.x) {
            prefetch_to_l1(lines.from + i);
            prefetch_to_l1(lines.to + i);
        }
        await_last_kernel();
        lower_flags(lines.in);
    }

    __device__ __forceinline__ float2 *wave(bool to, int i) const
    {
        const LineStop stop = load_wide((to ? lines.to : lines.from) + i);
        return (float2 *)stop.first + (row * stop.row_pitch + in_row);
    }
};

template <class Set, class Args, TransformPart PART, bool ENERGY>
static __global__ void __launch_bounds__(BLOCK_THREADS) transform_lines(const __grid_constant__ Args args)
{
    __shared__ float2 lines[Set::MOST_POINTS], twiddles[Set::LONGEST];
    const Set set(args);
    const SolveArgs &a = set.a;
    const int n = a.size[set.axis], own = threadIdx.x % set.in_block;
    const int first = threadIdx.x / set.in_block, end = set.line < set.count ? n : 0;
    const Axis<Set::N_DIGITS> axis(a.radices[set.axis], set.in_block, twiddles);
    for (int i = first; PART == LINES_THERE_AND_BACK && i < end; i += set.at_once)
        prefetch_to_l1(a.influence + i * set.count + set.line);
    set.await();
#pragma unroll(Set::N_DIGITS > 2 ? 8 : 4)
    for (int i = first; i < n; i += set.at_once)
        lines[i * set.in_block + own] = i < end ? __ldcg(set.wave(false, i)) : make_float2(0.0f, 0.0f);
    if (PART == PLANES_THERE)
        clear_charge(a);
    __syncthreads();

    WaveSolver<ENERGY> solver;
#pragma unroll 1
    for (int pass = 0; pass < (PART == LINES_THERE_AND_BACK ? 2 : 1) * Set::N_DIGITS; pass++) {
        if (PART == LINES_THERE_AND_BACK && pass == Set::N_DIGITS) {
#pragma unroll(ENERGY ? 1 : 4)
            for (int i = first; i < end; i += set.at_once) {
                float2 &wave = lines[axis.shuffled(i) + own];
                wave = conjugate(solver.potential(a, i * set.count + set.line, wave));
            }
            __syncthreads();
        }
        axis.pass(pass % Set::N_DIGITS, pass >= Set::N_DIGITS, lines, {Divisor(set.in_block), 1});
    }
    for (int i = first; i < end; i += set.at_once) {
        const float2 wave = lines[(PART == LINES_THERE_AND_BACK ? i * set.in_block : axis.shuffled(i)) + own];
        *set.wave(true, i) = PART == PLANES_BACK ? conjugate(wave) : wave;
    }
    solver.finish(a, a.grids.first + set.layer);
}

#define OWN(grids, energy) \
    KERNEL("solve lines", SolveArgs, transform_lines<OwnLines<grids>, SolveArgs, LINES_THERE_AND_BACK, energy>)
#define TRAVELLING(part, energy) KERNEL("lines", LinesArgs, transform_lines<TravellingLines, LinesArgs, part, energy>)

EXPORTED const Kernel solve_lines_kernels[N_GRIDS][2] = {{OWN(1, false), OWN(1, true)}, {OWN(2, false), OWN(2, true)}};
EXPORTED const Kernel travelling_lines_kernels[N_TRANSFORM_PARTS][2] = {
    {TRAVELLING(PLANES_THERE, false), TRAVELLING(PLANES_THERE, false)},
    {TRAVELLING(LINES_THERE_AND_BACK, false), TRAVELLING(LINES_THERE_AND_BACK, true)},
    {TRAVELLING(PLANES_BACK, false), TRAVELLING(PLANES_BACK, false)}};
