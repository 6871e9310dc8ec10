/* The form factor of a screening is the Fourier transform of its smeared charge, here summed shell by shell. */
#include "base/memory.h"
#include "model/screening.h"
#include "tests/support/expect.h"

enum { N_SHELLS = 20000 };

static double charge_within(const Polynomial *screening, double r)
{
    return r * r * r * polynomial_at(screening, r * r);
}

static double summed_form(const Polynomial *screening, double kappa)
{
    double sum = 0.0;
    for (int i = 0; i < N_SHELLS; i++) {
        const double phase = kappa * (i + 0.5) / N_SHELLS;
        sum += (charge_within(screening, (i + 1.0) / N_SHELLS) - charge_within(screening, (double)i / N_SHELLS)) *
               (phase == 0.0 ? 1.0 : sin(phase) / phase);
    }
    return sum;
}

int main(void)
{
    const double kappas[] = {0.0, 0.125, 0.99, 1.0, 2.5, 7.0, 13.3, 25.9, 26.0, 27.0, 27.1, 64.0, 199.0}, h = 1e-3;
    for (int degree = 4; degree <= MAX_SCREENING_DEGREE; degree += 4) {
        const Polynomial screening = screening_like_ewald(3.0, degree);
        for (size_t k = 0; k < COUNT(kappas); k++) {
            double value = 0.0, slope = 0.0;
            screening_forms(&screening, 1, kappas[k], &value, &slope);
            const double rise = summed_form(&screening, kappas[k] + h) - summed_form(&screening, kappas[k] - h);
            EXPECT_NEAR(value, summed_form(&screening, kappas[k]), 2e-8, "degree %d at %g", degree, kappas[k]);
            EXPECT_NEAR(slope, rise / (2.0 * h), 2e-8, "degree %d at %g", degree, kappas[k]);
        }
    }
    return test_result();
}
