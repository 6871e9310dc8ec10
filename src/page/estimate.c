/* Means and trends of a correlated series. */
#include "page/estimate.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static const double CHANCE_SIGMAS = 3.5;

/* An approach goes on unseen for some time after it has sunk into the noise. */
enum { TAIL_LENGTHS = 3 };

static double autocovariance(const double *deviation, int n, int lag)
{
    double sum = 0.0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n - lag; i++)
        sum += deviation[i] * deviation[i + lag];
    return sum / n;
}

/* How many points count as one. The autocovariances are summed in pairs while these are positive and fall (Geyer,
 * Stat. Sci. 7, 473, 1992). Each of the `n_fitted` parameters has taken about the variance of the mean out of every
 * one of them, which is put back (Wolff, Comput. Phys. Commun. 156, 143, 2004). */
static double inefficiency(const double *deviation, int n, int n_fitted)
{
    const double variance = autocovariance(deviation, n, 0);
    double sum = -variance, pair = INFINITY;
    int lag = 0;
    for (; lag + 1 < n; lag += 2) {
        pair = fmin(pair, autocovariance(deviation, n, lag) + autocovariance(deviation, n, lag + 1));
        if (pair <= 0.0)
            break;
        sum += 2.0 * pair;
    }
    return variance > 0.0 ? fmax(1.0, sum / variance * (1.0 + n_fitted * (2.0 * lag - 1.0) / n)) : 1.0;
}

Estimate estimate_series(TimeSeries s)
{
    Estimate e = {.error = NAN, .slope_error = NAN};
    for (int i = 0; i < s.n; i++) {
        e.mean += (s.value[i] - e.mean) / (i + 1);
        e.mean_time += (s.time[i] - e.mean_time) / (i + 1);
    }
    double *deviation = NEW(double, s.n), time_squares = 0.0, products = 0.0;
    for (int i = 0; i < s.n; i++) {
        deviation[i] = s.value[i] - e.mean;
        time_squares += (s.time[i] - e.mean_time) * (s.time[i] - e.mean_time);
        products += (s.time[i] - e.mean_time) * deviation[i];
    }
    e.slope = time_squares > 0.0 ? products / time_squares : 0.0;
    if (s.n >= LEAST_POINTS && time_squares > 0.0) {
        e.n_independent = s.n / inefficiency(deviation, s.n, 1);
        e.error = sqrt(autocovariance(deviation, s.n, 0) / e.n_independent);
        for (int i = 0; i < s.n; i++)
            deviation[i] -= e.slope * (s.time[i] - e.mean_time);
        e.scatter = sqrt(autocovariance(deviation, s.n, 0));
        e.n_independent_about_line = s.n / inefficiency(deviation, s.n, 2);
        e.slope_error = e.scatter * sqrt(s.n / e.n_independent_about_line / time_squares);
    }
    free(deviation);
    return e;
}

/* The cut that leaves the mean with the least naive error (White, Simulation 69, 323, 1997). */
static int cut_of_least_error(TimeSeries s)
{
    double mean = 0.0, squares = 0.0, least = INFINITY;
    int best = 0;
    for (int cut = s.n - 1; cut >= 0; cut--) {
        const double n = s.n - cut, change = s.value[cut] - mean;
        mean += change / n;
        squares += change * (s.value[cut] - mean);
        if (cut <= s.n / 2 && squares / (n * n) <= least) {
            least = squares / (n * n);
            best = cut;
        }
    }
    return best;
}

/* Chance alone often puts that cut far in, so the longest stretch before it that stands out bounds it. */
int count_unsettled(TimeSeries s)
{
    const int cut = s.n >= 2 * LEAST_POINTS ? cut_of_least_error(s) : 0, n_rest = s.n - cut;
    if (cut == 0)
        return 0;
    const Estimate rest = estimate_series((TimeSeries){n_rest, s.time + cut, s.value + cut});
    double sum = 0.0;
    int n_apart = 0;
    for (int n = 1; n <= cut; n++) {
        sum += s.value[n - 1];
        const double n_independent = fmax(1.0, rest.n_independent_about_line * n / n_rest);
        const double chance = rest.scatter * sqrt(1.0 / n_independent + 1.0 / rest.n_independent_about_line);
        if (fabs(sum / n - rest.mean) > CHANCE_SIGMAS * chance)
            n_apart = n;
    }
    return MIN(MIN(cut + (cut + 1) / 2, TAIL_LENGTHS * n_apart), s.n / 2);
}
