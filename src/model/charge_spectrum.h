/* How the charges of a system screen one another.
 *
 * The spectrum is the mean of |sum of q exp(i k x)|^2 over the directions of k, divided by the sum of q^2. It is 1 for
 * charges at random, but below 0.01 in water for the waves that a mesh carries, so it decides which errors matter. */
#pragma once
#include "physics/position.h"

enum { N_SPECTRUM_KNOTS = 30 };
#define SPECTRUM_STEP_PER_NM 2.0

typedef struct {
    double value[N_SPECTRUM_KNOTS];
    double n_waves; /* that carry most of it: tens of thousands in a liquid, and dozens in a crystal */
} ChargeSpectrum;

ChargeSpectrum charge_spectrum(int32_t n_atoms, const float *charge, const Position *position, Box box);

static inline double spectrum_at(const ChargeSpectrum *spectrum, double k_per_nm)
{
    const double place = k_per_nm * (1.0 / SPECTRUM_STEP_PER_NM);
    if (place >= N_SPECTRUM_KNOTS - 1)
        return 1.0;
    const int knot = (int)place;
    return spectrum->value[knot] + (place - knot) * (spectrum->value[knot + 1] - spectrum->value[knot]);
}
