/* The rule of replica exchange (Sugita and Okamoto, Chem. Phys. Lett. 314, 141; with pressure, Okabe et al., Chem.
 * Phys. Lett. 335, 435; with many random swaps, Chodera and Shirts, J. Chem. Phys. 135, 194110). */
#include "run/ladder.h"
#include "base/memory.h"
#include "physics/random.h"
#include "physics/units.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

size_t offer_bytes(const Ladder *ladder)
{
    return sizeof(Offer) + (size_t)ladder->n * sizeof(double);
}

Offer *offer_of(const Ladder *ladder, int rung)
{
    return (Offer *)((char *)ladder->offers + (size_t)rung * offer_bytes(ladder));
}

void ladder_start(Ladder *ladder)
{
    const size_t n = (size_t)ladder->n;
    SwapTally *tally = &ladder->tally;
    tally->n_values = 2 + 3 * n + n * n;
    tally->n_attempts = tally->values = NEW(double, tally->n_values);
    tally->probability = tally->n_attempts + 2;
    tally->n_exchanged = tally->probability + n;
    tally->walker = tally->n_exchanged + n;
    tally->n_moves = tally->walker + n;
    for (int r = 0; r < ladder->n; r++)
        tally->walker[r] = r;
    ladder->offers = allocate(n, offer_bytes(ladder));
    ladder->source = NEW(int, n);
}

void ladder_destroy(Ladder *ladder)
{
    free(ladder->rungs);
    free(ladder->tally.values);
    free(ladder->offers);
    free(ladder->source);
}

/* For one rung to give up the first offer and take the second. */
static SwapCost cost_to_rung(const Ladder *ladder, int r, const Offer *old, const Offer *taken)
{
    const Rung *rung = &ladder->rungs[r];
    const double beta = 1.0 / (BOLTZMANN_KJ_MOL_K * rung->temperature_k);
    const double work = rung->pressure_bar * (taken->volume_nm3 - old->volume_nm3) -
                        rung->tension_bar_nm * (taken->area_nm2 - old->area_nm2);
    return (SwapCost){beta * (taken->potential - old->potential + (taken->foreign[r] - old->foreign[r])),
                      beta * work / BAR_PER_KJ_MOL_NM3};
}

SwapCost swap_cost(const Ladder *ladder, int a, int b, int x, int y)
{
    const SwapCost to_a = cost_to_rung(ladder, a, offer_of(ladder, x), offer_of(ladder, y));
    const SwapCost to_b = cost_to_rung(ladder, b, offer_of(ladder, y), offer_of(ladder, x));
    return (SwapCost){to_a.energy + to_b.energy, to_a.volume + to_b.volume};
}

double swap_probability(SwapCost cost)
{
    const double sum = cost.energy + cost.volume;
    return isnan(sum) ? 0.0 : exp(-fmax(sum, 0.0));
}

static void try_swap(Ladder *ladder, int a, int b, uint32_t random_word, int counted_at)
{
    int *source = ladder->source;
    const int x = source[a], y = source[b];
    const double probability = swap_probability(swap_cost(ladder, a, b, x, y));
    ladder->tally.probability[counted_at] += probability;
    if (uniform_of(random_word) >= probability)
        return;
    ladder->tally.n_exchanged[counted_at]++;
    source[a] = y;
    source[b] = x;
}

static int below(int n, uint32_t word)
{
    return (int)((uint64_t)word * (uint64_t)n >> 32);
}

static RandomWords draw(const Ladder *ladder, int64_t step, int64_t index)
{
    Random random = random_at(ladder->seed, STREAM_EXCHANGE, step, (uint32_t)index);
    return random_words(&random);
}

static void count_moves(Ladder *ladder)
{
    const size_t n = (size_t)ladder->n;
    SwapTally *tally = &ladder->tally;
    double *before = memcpy(NEW(double, n), tally->walker, n * sizeof *before);
    for (size_t to = 0; to < n; to++) {
        const size_t from = (size_t)ladder->source[to];
        tally->walker[to] = before[from];
        tally->n_moves[from * n + to]++;
        tally->n_moves[to * n + from]++;
    }
    free(before);
}

void ladder_attempt(Ladder *ladder, int64_t step)
{
    const int n = ladder->n;
    for (int r = 0; r < n; r++)
        ladder->source[r] = r;
    for (int r = 1; tries_neighbours(ladder) && r < n; r++)
        if (has_turn(ladder, r, step))
            try_swap(ladder, r - 1, r, draw(ladder, step, r).word[0], r);
    for (int64_t trial = 0; !tries_neighbours(ladder) && trial < ladder->n_trials; trial++) {
        const RandomWords random = draw(ladder, step, trial);
        const int a = below(n, random.word[1]);
        try_swap(ladder, a, (a + 1 + below(n - 1, random.word[2])) % n, random.word[0], 0);
    }
    ladder->tally.n_attempts[tries_neighbours(ladder) && has_turn(ladder, 1, step)]++;
    count_moves(ladder);
}

/* To or from big-endian. */
static void *reorder(void *to, const void *from, size_t n_values)
{
    for (size_t k = 0; k < n_values; k++) {
        uint64_t bits;
        memcpy(&bits, (const char *)from + k * sizeof bits, sizeof bits);
        bits = htobe64(bits);
        memcpy((char *)to + k * sizeof bits, &bits, sizeof bits);
    }
    return to;
}

unsigned char *tally_encode(const SwapTally *tally, size_t *n_bytes)
{
    *n_bytes = tally->n_values * sizeof *tally->values;
    return reorder(allocate(1, *n_bytes), tally->values, tally->n_values);
}

void tally_decode(SwapTally *tally, const unsigned char *bytes, size_t n_bytes)
{
    if (n_bytes == tally->n_values * sizeof *tally->values)
        reorder(tally->values, bytes, tally->n_values);
}
