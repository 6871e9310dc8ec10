/* The mean and variance of a correlated series, with standard errors from blocks. */
#pragma once
#include <math.h>
#include <stddef.h>

enum { N_BLOCKS = 40 };

#define ALLOWED_STANDARD_ERRORS 3.5

typedef struct {
    double value, error;
} Estimate;

/* Of (x - centre)^power. n is a multiple of N_BLOCKS, and a block is much longer than the series' memory. */
static inline Estimate moment(const double *x, size_t n, double centre, int power)
{
    const size_t per_block = n / N_BLOCKS;
    double sum = 0.0, sum2 = 0.0;
    for (size_t block = 0; block < N_BLOCKS; block++) {
        double mean = 0.0;
        for (size_t i = 0; i < per_block; i++)
            mean += pow(x[block * per_block + i] - centre, power) / (double)per_block;
        sum += mean;
        sum2 += mean * mean;
    }
    return (Estimate){sum / N_BLOCKS, sqrt((sum2 - sum * sum / N_BLOCKS) / (N_BLOCKS * (N_BLOCKS - 1.0)))};
}

static inline Estimate mean_of(const double *x, size_t n)
{
    return moment(x, n, 0.0, 1);
}

static inline Estimate variance_of(const double *x, size_t n)
{
    return moment(x, n, mean_of(x, n).value, 2);
}

/* Also fails if the standard error is above `precision` times the value wanted, where the test would be blind. */
#define EXPECT_ESTIMATE(estimate, wanted, precision, what)                                     \
    do {                                                                                       \
        const Estimate e_ = (estimate);                                                        \
        printf("%s: %.6g +- %.2g, wanted %.6g\n", what, e_.value, e_.error, (double)(wanted)); \
        EXPECT_NEAR(e_.value, wanted, ALLOWED_STANDARD_ERRORS *e_.error, "%s", what);          \
        EXPECT(e_.error < (precision)*fabs(wanted), "%s: standard error %g", what, e_.error);  \
    } while (0)
