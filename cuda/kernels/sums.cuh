/* The ways to add to a sum in memory, and to take its total. */
#pragma once
#include "warp.cuh"

DEVICE void accumulate(float *sum, float value)
{
    atomicAdd(sum, value);
}

/* `sums` is aligned to 16 bytes. Only the first N need be added. */
template <int N> DEVICE void accumulate_wide(float *sums, float4 values)
{
#if __CUDA_ARCH__ >= 900
    asm volatile("red.global.add.v4.f32 [%0], {%1, %2, %3, %4};" ::"l"(sums), "f"(values.x), "f"(values.y),
                 "f"(values.z), "f"(values.w));
#else
    accumulate(sums, values.x);
    accumulate(sums + 1, values.y);
    accumulate(sums + 2, values.z);
    if (N > 3)
        accumulate(sums + 3, values.w);
#endif
}

DEVICE void add_force(Force *force, Vec3 f)
{
    float anything;
#ifdef __CUDA_ARCH__
    asm("" : "=f"(anything)); /* spares the instruction that would set it */
#else
    anything = NAN;
#endif
    accumulate_wide<3>((float *)force, make_float4(f.x, f.y, f.z, anything));
}

/* Tier t takes multiples of 2^(LEAST + t BITS) up to the next tier's quantum. What is finer than the first is lost. */
template <int LEAST, int BITS, int N_TIERS> DEVICE void add_in_tiers(double *lowest, size_t tier_gap, float value)
{
    constexpr int BIAS = 127, FRACTION_BITS = 23;
    static_assert(BITS > FRACTION_BITS && LEAST + N_TIERS * BITS > BIAS, "any float fits two neighbouring tiers");
    const int exponent = (__float_as_int(fabsf(value)) >> FRACTION_BITS) - BIAS;
    const int tier = min(max(exponent - LEAST, 0) / BITS, N_TIERS - 1), quantum = LEAST + tier * BITS;
    const float high = rintf(value * __int_as_float((BIAS - quantum) << FRACTION_BITS)) *
                       __int_as_float((BIAS + quantum) << FRACTION_BITS);
    atomicAdd(lowest + tier * tier_gap, (double)high);
    if (tier > 0 && high != value)
        atomicAdd(lowest + (tier - 1) * tier_gap, (double)(value - high));
}

/* The lowest tier of a force resolves 2^-22 kJ/mol/nm, and takes parts below 2^18. */
constexpr int LEAST_FORCE_EXPONENT = -22, FORCE_TIER_BITS = 40;
constexpr float LARGE_FORCE = 1 << (LEAST_FORCE_EXPONENT + FORCE_TIER_BITS);

DEVICE double *lowest_tier(const ForceTiers &tiers, uint32_t slot, int component)
{
    return tiers.values + (component * tiers.n_slots + slot);
}

DEVICE void add_component_exactly(const ForceTiers &tiers, uint32_t slot, int component, float f)
{
    if (!(fabsf(f) < LARGE_FORCE))
        *tiers.has_large = true;
    add_in_tiers<LEAST_FORCE_EXPONENT, FORCE_TIER_BITS, N_FORCE_TIERS>(lowest_tier(tiers, slot, component),
                                                                       size_t(3) * tiers.n_slots, f);
}

/* For forces of any size, in little code. */
DEVICE void add_force_exactly(const ForceTiers &tiers, uint32_t slot, Vec3 f)
{
#pragma unroll 1
    for (int c = 0; c < 3; c++)
        add_component_exactly(tiers, slot, c, c == 0 ? f.x : c == 1 ? f.y : f.z);
}

/* From 2 on, a float has no bit below the lowest quantum. */
DEVICE double in_force_quanta(float f)
{
    const float two = copysignf(float(1 << (23 + LEAST_FORCE_EXPONENT)), f);
    return (f + two) - two;
}

/* Where a kernel has a flavour for each. */
template <bool EXACT> DEVICE void add_force(Force *forces, const ForceTiers &tiers, uint32_t slot, Vec3 f)
{
    if (!EXACT) {
        add_force(forces + slot, f);
    } else if (fabsf(f.x) + fabsf(f.y) + fabsf(f.z) < LARGE_FORCE) {
        atomicAdd(lowest_tier(tiers, slot, 0), in_force_quanta(f.x));
        atomicAdd(lowest_tier(tiers, slot, 1), in_force_quanta(f.y));
        atomicAdd(lowest_tier(tiers, slot, 2), in_force_quanta(f.z));
    } else {
        add_force_exactly(tiers, slot, f);
    }
}

/* Where one kernel serves both. */
DEVICE void add_force_either_way(Force *forces, const ForceTiers &tiers, uint32_t slot, Vec3 f)
{
    if (tiers.values)
        add_force_exactly(tiers, slot, f);
    else
        add_force(forces + slot, f);
}

/* Past the L1 cache, since the same kernel may have added to them. */
DEVICE Vec3 read_tiers(const ForceTiers &tiers, uint32_t slot, int n_tiers)
{
    double sum[3] = {};
    for (int tier = 0; tier < n_tiers; tier++) {
        UNROLL
        for (int c = 0; c < 3; c++)
            sum[c] += __ldcg(lowest_tier(tiers, slot, c) + size_t(3) * tier * tiers.n_slots);
    }
    return vec3(sum[0], sum[1], sum[2]);
}

DEVICE void clear_tiers(const ForceTiers &tiers, uint32_t slot, int n_tiers)
{
    for (int k = 0; k < 3 * n_tiers; k++)
        lowest_tier(tiers, slot, 0)[size_t(k) * tiers.n_slots] = 0.0;
}

/* Of what earlier kernels have added. */
DEVICE Vec3 take_from_tiers(const ForceTiers &tiers, uint32_t slot)
{
    const int n_tiers = __ldcg(tiers.has_large) ? N_FORCE_TIERS : 1;
    const Vec3 force = read_tiers(tiers, slot, n_tiers);
    clear_tiers(tiers, slot, n_tiers);
    return force;
}

#define FIELD(name) int(offsetof(Sums, name) / sizeof(double))

/* The whole warp adds its N values, scaled, to N neighbouring fields. Exact sums resolve 2^-64. */
template <int N> DEVICE void add_to_sums(const Stripes &stripes, int first_field, const float *values, double scale)
{
    const LaneSum mine = sum_each<N>(values);
    if (mine.index < 0)
        return;
    double *sum = stripes.values + ((blockIdx.x & (stripes.n_alike - 1)) * stripes.n_fields + first_field + mine.index);
    if (stripes.exact)
        add_in_tiers<-64, 24, N_SUM_TIERS>(sum, stripes.n_alike * stripes.n_fields, float(scale * mine.sum));
    else
        atomicAdd(sum, scale * mine.sum);
}

/* The total of one field of Sums, which it clears. Each tier is added up by itself, which is exact too. */
DEVICE double take_from_stripes(const Stripes &stripes, size_t field)
{
    double *first = stripes.values + field, total = 0.0;
    UNROLL
    for (int tier = 0; tier < N_SUM_TIERS; tier++) {
        double of_tier = 0.0;
        UNROLL
        for (int k = 0; k < TIER_STRIPES; k++)
            of_tier += first[(tier * TIER_STRIPES + k) * N_SUMS];
        total += of_tier;
    }
    for (int stripe = 0; stripe < N_STRIPES; stripe++)
        first[stripe * N_SUMS] = 0.0;
    return total;
}
