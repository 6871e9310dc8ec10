/* Means and trends of a correlated series, with their standard errors. */
#pragma once
#include <stdbool.h>

/* With fewer points there is no error. With fewer independent ones, the error is likely too small. */
enum { LEAST_POINTS = 10, LEAST_INDEPENDENT = 20 };

/* Its points weigh alike. */
typedef struct {
    int n;
    const double *time, *value;
} TimeSeries;

/* Errors that cannot be told are NAN, with no independent points. */
typedef struct {
    double error, n_independent;   /* of the mean */
    double mean_time, mean, slope; /* the line of least squares */
    double slope_error, scatter, n_independent_about_line;
} Estimate;

Estimate estimate_series(TimeSeries series);
/* How many points at the start, at most half of all, differ from the rest by more than chance. */
int count_unsettled(TimeSeries series);
