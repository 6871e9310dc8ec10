/* Dipoles at random have the spectrum 1 - sin(k d) / (k d), also if the box is large or is made of equal tiles. */
#include "base/memory.h"
#include "model/charge_spectrum.h"
#include "physics/units.h"
#include "tests/support/expect.h"
#include "tests/support/model.h"

#include <stdlib.h>

enum { N_DIPOLES = 1000 }; /* in a tile */
#define LENGTH_NM 0.1

static ChargeSpectrum spectrum_of(double tile_nm, int n)
{
    const Box box = cubic_box(tile_nm * n);
    Model *dice = model_create(box);
    Position *position = NEW(Position, 2 * N_DIPOLES * n * n * n);
    float *charge = NEW(float, 2 * N_DIPOLES * n * n * n);
    int32_t n_atoms = 0;
    for (int i = 0; i < N_DIPOLES; i++) {
        const double z = 2.0 * model_random(dice) - 1.0, angle = 2.0 * PI * model_random(dice);
        const double axis[3] = {sqrt(1.0 - z * z) * cos(angle), sqrt(1.0 - z * z) * sin(angle), z};
        double centre[3];
        for (int d = 0; d < 3; d++)
            centre[d] = model_random(dice);
        for (int copy = 0; copy < 2 * n * n * n; copy++, n_atoms++) {
            const int tile[3] = {copy / 2 % n, copy / 2 / n % n, copy / 2 / n / n};
            charge[n_atoms] = copy % 2 ? 1.0f : -1.0f;
            double x_nm[3];
            for (int d = 0; d < 3; d++)
                x_nm[d] = (centre[d] + tile[d]) * tile_nm + 0.5 * LENGTH_NM * charge[n_atoms] * axis[d];
            position[n_atoms] = position_from_nm(box, x_nm);
        }
    }
    const ChargeSpectrum spectrum = charge_spectrum(n_atoms, charge, position, box);
    free(position);
    free(charge);
    model_destroy(dice);
    return spectrum;
}

int main(void)
{
    const struct {
        double tile_nm;
        int n;
    } cases[] = {{4.0, 1}, {13.0, 1}, {4.0, 2}, {4.0, 3}, {3.5, 4}};
    for (size_t c = 0; c < COUNT(cases); c++) {
        const ChargeSpectrum spectrum = spectrum_of(cases[c].tile_nm, cases[c].n);
        for (int k = 12; k <= 48; k += 6)
            EXPECT_NEAR(spectrum_at(&spectrum, k) / (1.0 - sin(k * LENGTH_NM) / (k * LENGTH_NM)), 1.0, 0.2,
                        "case %zu at %d/nm", c, k);
    }
    return test_result();
}
