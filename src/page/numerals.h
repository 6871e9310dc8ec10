/* Numbers as a reader wants them. */
#pragma once
#include "base/phrase.h"

#define MINUS "−"

/* These have a true minus sign, and their thousands apart. What is not finite is a dash. */
Phrase with_decimals(double value, int decimals);
Phrase with_digits(double value, int digits);
Phrase whole(double value);
/* To the place of the error's last digit, which is its second if it begins with 1 or 2, and else its first. */
Phrase to_error(double value, double error);

/* "1 frame", "2 frames" */
Phrase counted(double n, const char *noun);

typedef struct {
    const char *name;
    double ps;
} TimeUnit;

TimeUnit time_unit_for(double span_ps);
Phrase simulated_time(double ps);
Phrase wall_time(double seconds);

/* One of the energy file's, with its powers raised. */
const char *pretty_unit(const char *unit);
