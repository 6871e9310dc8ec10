/* A layer of short dipoles on one of long dipoles has the mean of their spectra, wherever in the box it lies. */
#include "model/charge_spectrum.h"
#include "physics/units.h"
#include "tests/support/expect.h"
#include "tests/support/model.h"

enum { N_ATOMS = 4000, N_PLACES = 8 };
static const double lengths_nm[2] = {0.02, 0.2};

static double of_dipoles(double k, double length_nm)
{
    return 1.0 - sin(k * length_nm) / (k * length_nm);
}

int main(void)
{
    const Box box = {4.0, 0.0, 4.0, 0.0, 0.0, 8.0};
    Model *dice = model_create(box);
    Position position[N_ATOMS];
    float charge[N_ATOMS];
    for (int i = 0; i < N_ATOMS; i += 2) {
        const int layer = i / 2 % 2;
        const double z = 2.0 * model_random(dice) - 1.0, angle = 2.0 * PI * model_random(dice);
        const double axis[3] = {sqrt(1.0 - z * z) * cos(angle), sqrt(1.0 - z * z) * sin(angle), z};
        double x_nm[3];
        for (int d = 0; d < 3; d++)
            x_nm[d] = 4.0 * (model_random(dice) + (d == 2 ? layer : 0));
        for (int end = 0; end < 2; end++) {
            charge[i + end] = end ? 1.0f : -1.0f;
            position[i + end] = position_from_nm(box, x_nm);
            for (int d = 0; d < 3; d++)
                x_nm[d] += lengths_nm[layer] * axis[d];
        }
    }
    for (int place = 0; place < N_PLACES; place++) {
        const ChargeSpectrum spectrum = charge_spectrum(N_ATOMS, charge, position, box);
        for (int k = 12; k <= 36; k += 12)
            EXPECT_NEAR(spectrum_at(&spectrum, k) / (of_dipoles(k, lengths_nm[0]) + of_dipoles(k, lengths_nm[1])), 0.5,
                        0.05, "place %d at %d/nm", place, k);
        for (int i = 0; i < N_ATOMS; i++)
            position[i].c += UINT32_MAX / N_PLACES;
    }
    model_destroy(dice);
    return test_result();
}
