/* Cuts at the quantiles of a histogram, one dimension after the other. */
#include "mpi/balance.h"

#include "base/memory.h"

#include <stdlib.h>

enum { BINS_A_CELL = 256 };

/* A cut also changes the halos' share of the work, which the histogram does not see. A full step can overshoot. */
#define STEP_LENGTH 0.7

typedef struct {
    const Position *position;
    int32_t n, stride;
    double weight; /* of each; a whole number, so that no order of summing matters */
    Ranks *ranks;  /* whose samples add up; NULL if this one has them all */
} Sample;

/* In bins: where the running sum first passes `target`. */
static double place_of_sum(const double *bins, int n_bins, double target)
{
    int bin = 0;
    for (; bin < n_bins && bins[bin] <= target; bin++)
        target -= bins[bin];
    return bin < n_bins ? bin + target / bins[bin] : n_bins;
}

static void move_cuts(uint32_t *low, int n_cells, const double *bins, double step_length)
{
    const int n_bins = n_cells * BINS_A_CELL;
    double total = 0.0;
    for (int bin = 0; bin < n_bins; bin++)
        total += bins[bin];
    for (int k = 1; k < n_cells && total > 0.0; k++) {
        /* From just below and just above, so that a cut in a vacuum lies in its middle. */
        const double target = total * k / n_cells, nudge = 1e-9 * total;
        const double place = place_of_sum(bins, n_bins, target - nudge) + place_of_sum(bins, n_bins, target + nudge);
        const double moved = low[k] + step_length * (0.5 * place / n_bins * UNITS_PER_BOX - low[k]);
        low[k] = (uint32_t)fmin(fmax(moved, low[k - 1]), UINT32_MAX);
    }
}

static void recut(Tiling *tiling, Sample sample, double step_length)
{
    for (int d = 0; d < 3; d++) {
        const size_t n_cells = (size_t)tiling->n[d], n_bins = n_cells * BINS_A_CELL;
        const size_t n_parents = (size_t)tiling_count(tiling, d);
        if (n_cells == 1)
            continue;
        double *bins = NEW(double, n_parents *n_bins);
        for (int32_t i = 0; i < sample.n; i += sample.stride) {
            const Position p = sample.position[i];
            bins[(size_t)tiling_part(tiling, p, d) * n_bins + (size_t)part_along(p, d, (int32_t)n_bins)] +=
                sample.weight;
        }
        if (sample.ranks)
            ranks_sum_doubles(sample.ranks, bins, n_parents * n_bins);
        for (size_t parent = 0; parent < n_parents; parent++)
            move_cuts(tiling->low[d] + parent * n_cells, tiling->n[d], bins + parent * n_bins, step_length);
        free(bins);
    }
}

void balance_atoms(Tiling *tiling, int32_t n_atoms, const Position *position)
{
    tiling_make_even(tiling);
    recut(tiling, (Sample){.position = position, .n = n_atoms, .stride = 1, .weight = 1.0}, 1.0);
}

double balance_excess(Ranks *ranks, double work)
{
    double *all = NEW(double, ranks_count(ranks)), most = 0.0, total = 0.0;
    ranks_share(ranks, &work, sizeof work, all);
    for (int r = 0; r < ranks_count(ranks); r++) {
        most = fmax(most, all[r]);
        total += all[r];
    }
    free(all);
    return total > 0.0 ? most * ranks_count(ranks) / total - 1.0 : 0.0;
}

void balance_work(Tiling *tiling, Ranks *ranks, int32_t n_atoms, const Position *position, double work)
{
    enum { QUANTA_A_UNIT = 1024 };
    const int32_t stride = 1 + n_atoms / MOST_SAMPLES, n_samples = (n_atoms + stride - 1) / stride;
    const double weight = round(QUANTA_A_UNIT * work / MAX(n_samples, 1));
    recut(tiling, (Sample){position, n_atoms, stride, weight, ranks}, STEP_LENGTH);
}
