/* In floats, a stored screening is exactly 1 at the cut-off, so that kernels may clamp instead of test; rounding it
 * costs no accuracy to speak of; and its energy is the integral of its force. */
#include "model/screening.h"
#include "tests/support/expect.h"

static Polynomial widened(const float *coefficients, int degree)
{
    Polynomial p = {.degree = degree};
    for (int k = 0; k <= degree; k++)
        p.coefficient[k] = coefficients[k];
    return p;
}

static void check(double beta, int degree)
{
    const Polynomial exact = screening_like_ewald(beta, degree);
    PairParams pair = {0};
    screening_store(&exact, 0.0, &pair);
    const PairTerm at_cutoff = coulomb(&pair, MAX_SCREENING_DEGREE, 1.0f, 1.0f, false);
    EXPECT(at_cutoff.force_over_r == 0.0f && at_cutoff.energy == 0.0f, "beta %g, degree %d", beta, degree);

    const Polynomial force = widened(pair.force_screening, degree);
    const double allowed = 1e-6 * exact.coefficient[0], h = 1e-4;
    for (int i = 1; i < 20; i++) {
        const double u = 0.05 * i, stored = polynomial_at(&force, u - centre_of_screening(degree));
        const double slope =
            (screening_stored_energy(&pair, u + h) - screening_stored_energy(&pair, u - h)) / (2.0 * h);
        EXPECT_NEAR(stored, polynomial_at(&exact, u), allowed, "beta %g, degree %d", beta, degree);
        EXPECT_NEAR(-2.0 * slope, stored, 3.0 * allowed, "beta %g, degree %d", beta, degree);
        if (degree >= 8)
            EXPECT_NEAR(-coulomb(&pair, degree, (float)u, 0.0f, true).force_over_r, stored, 0.5 * allowed,
                        "in floats: beta %g, degree %d", beta, degree);
    }
}

int main(void)
{
    for (int step = 0; step <= 100; step++)
        for (int degree = 2; degree <= MAX_SCREENING_DEGREE; degree++)
            check(2.2 + 0.018 * step, degree);
    return test_result();
}
