/* The box is folded onto a cell of a few nm, whose transform holds every fold-th wave of the whole. The cost is then
 * a few spreadings of the charges, however large the system. */
#include "model/charge_spectrum.h"

#include "base/memory.h"
#include "model/mesh_grid.h"
#include "model/spline_aliases.h"
#include "physics/spline.h"
#include "physics/units.h"

#include <fftw3.h>
#include <stdlib.h>
#include <string.h>

enum { ORDER = 4, MOST_POINTS = 96, MOST_MIXED_WAVES = 32, ENVELOPE_POINTS_PER_WAVE = 2048 };
enum { MESH_WAVE_KNOTS = 20 }; /* shorter waves add little to the error of a mesh */
/* An envelope stresses some parts of the box, which biases the spectrum of a membrane. So evenly shifted ones take
 * turns. */
enum { N_ENVELOPE_SHIFTS = 3 };
#define GOLDEN_TURN 0.618
#define GRID_SPACING_NM 0.053

/* The spectrum of a warm liquid is at least k^2 over this: the squared Debye wave number of four-site water, nm^-2. A
 * lattice has less, but only until it starts to move. */
#define STRONGEST_SCREENING 6e4

typedef struct {
    int fold, size;
    int n_envelope;
    float *envelope;
} Axis;

/* The charges are multiplied by a smooth envelope, which mixes each wave that folding skips into one that it keeps.
 * Without it, the few waves of a system made of equal tiles would be all missed or all hit. */
static Axis axis_create(double length_nm)
{
    Axis axis = {.fold = (int)ceil(length_nm / (MOST_POINTS * GRID_SPACING_NM))};
    axis.size = quick_size_from((int)ceil(length_nm / (axis.fold * GRID_SPACING_NM)), 2);
    const int mixed = MIN(axis.fold, MOST_MIXED_WAVES);
    axis.n_envelope = mixed * ENVELOPE_POINTS_PER_WAVE;
    axis.envelope = NEW(float, axis.n_envelope);
    for (int m = 0; 2 * m <= mixed; m++) {
        /* m and -m both mix in a wave; half way, it is the same one. Scattered phases keep the envelope from peaking.
         */
        const double height = m == 0 ? 1.0 : 2 * m == mixed ? M_SQRT2 : 2.0, phase = GOLDEN_TURN * m * m;
        for (int i = 0; i < axis.n_envelope; i++)
            axis.envelope[i] += (float)(height * cos(2.0 * PI * (phase + (double)m * i / axis.n_envelope)));
    }
    return axis;
}

/* Returns the sum of the squares of the charges. The rows of the grid are padded for a transform in place. */
static double spread(const Axis axes[3], uint32_t shift, int32_t n_atoms, const float *charge, const Position *position,
                     float *grid)
{
    double sum_of_squares = 0.0;
    for (int32_t atom = 0; atom < n_atoms; atom++) {
        const uint32_t coordinate[3] = {position[atom].a, position[atom].b, position[atom].c};
        float q = charge[atom], weight[3][ORDER], slope[ORDER];
        int point[3][ORDER];
        for (int d = 0; d < 3; d++) {
            q *= axes[d].envelope[grid_place(coordinate[d] + shift, axes[d].n_envelope).cell];
            const GridPlace place = grid_place(coordinate[d] * (uint32_t)axes[d].fold, axes[d].size);
            spline(ORDER, 0.0f, place.fraction, weight[d], slope);
            for (int k = 0; k < ORDER; k++)
                point[d][k] = place.cell + k - (place.cell + k < axes[d].size ? 0 : axes[d].size);
        }
        sum_of_squares += (double)q * q;
        for (int i = 0; i < ORDER; i++)
            for (int j = 0; j < ORDER; j++) {
                float *row = &grid[(size_t)(point[0][i] * axes[1].size + point[1][j]) * (size_t)(axes[2].size + 2)];
                const float share = q * weight[0][i] * weight[1][j];
                if (point[2][0] < point[2][ORDER - 1]) { /* which does not wrap, and so is one vector */
#pragma omp simd
                    for (int k = 0; k < ORDER; k++)
                        row[point[2][0] + k] += share * weight[2][k];
                } else {
                    for (int k = 0; k < ORDER; k++)
                        row[point[2][k]] += share * weight[2][k];
                }
            }
    }
    return sum_of_squares;
}

typedef struct {
    double power[N_SPECTRUM_KNOTS], count[N_SPECTRUM_KNOTS];
    double total, total_of_squares; /* of the powers up to MESH_WAVE_KNOTS */
} Shells;

/* Shares the power of each wave between the knots on either side of it. */
static Shells add_to_shells(Shells sum, const Axis axes[3], Box box, const float *waves)
{
    double index[3][MOST_POINTS], unsmoothing[3][MOST_POINTS];
    for (int d = 0; d < 3; d++)
        for (int i = 0, n = axes[d].size; i < n; i++) {
            const Aliases aliases = spline_aliases((Window){ORDER, 0.0}, (double)signed_index(i, n) / n);
            index[d][i] = 2.0 * PI / SPECTRUM_STEP_PER_NM * axes[d].fold * signed_index(i, n);
            unsmoothing[d][i] = 1.0 / (aliases.own * aliases.own * aliases.power);
        }
    const Box r = box_inverse(box);
    for (int i = 0; i < axes[0].size; i++)
        for (int j = 0; j < axes[1].size; j++)
            for (int k = 0; 2 * k <= axes[2].size; k++, waves += 2) {
                const double a = index[0][i], b = index[1][j], c = index[2][k];
                const double x = r.ax * a, y = r.bx * a + r.by * b, z = r.cx * a + r.cy * b + r.cz * c;
                const double place = sqrt(x * x + y * y + z * z);
                if (place == 0.0 || place >= N_SPECTRUM_KNOTS - 1)
                    continue;
                const int knot = (int)place;
                const double square = (double)waves[0] * waves[0] + (double)waves[1] * waves[1];
                const double value = square * unsmoothing[0][i] * unsmoothing[1][j] * unsmoothing[2][k];
                const double copies = k == 0 ? 1.0 : 2.0, right = copies * (place - knot), left = copies - right;
                sum.power[knot] += left * value;
                sum.count[knot] += left;
                sum.power[knot + 1] += right * value;
                sum.count[knot + 1] += right;
                if (knot < MESH_WAVE_KNOTS) {
                    sum.total += copies * value;
                    sum.total_of_squares += copies * value * value;
                }
            }
    return sum;
}

ChargeSpectrum charge_spectrum(int32_t n_atoms, const float *charge, const Position *position, Box box)
{
    double lengths[3];
    box_lengths(box, lengths);
    const Axis axes[3] = {axis_create(lengths[0]), axis_create(lengths[1]), axis_create(lengths[2])};
    const int n_points = axes[0].size * axes[1].size * (axes[2].size + 2);
    float *grid = NEW(float, n_points);
    fftwf_plan plan;
#pragma omp critical(fftw_planner) /* which is not safe for the threads of several simulations */
    plan = fftwf_plan_dft_r2c_3d(axes[0].size, axes[1].size, axes[2].size, grid, (fftwf_complex *)grid, FFTW_ESTIMATE);
    const double n_cells = (double)axes[0].fold * axes[1].fold * axes[2].fold;
    const int n_shifts = n_cells > 1 ? N_ENVELOPE_SHIFTS : 1;
    double sum_of_squares = 0.0;
    Shells shells = {0};
    for (int s = 0; s < n_shifts; s++) {
        memset(grid, 0, (size_t)n_points * sizeof *grid);
        sum_of_squares +=
            spread(axes, (uint32_t)(UNITS_PER_BOX * s / n_shifts), n_atoms, charge, position, grid) / n_shifts;
        fftwf_execute(plan);
        shells = add_to_shells(shells, axes, box, grid);
    }
#pragma omp critical(fftw_planner)
    fftwf_destroy_plan(plan);

    ChargeSpectrum spectrum = {.n_waves = shells.total > 0.0 ? pow(shells.total, 2) / shells.total_of_squares / n_shifts
                                                             : 1.0};
    for (int knot = 0; knot < N_SPECTRUM_KNOTS; knot++) {
        const double k = knot * SPECTRUM_STEP_PER_NM, divisor = shells.count[knot] * sum_of_squares;
        spectrum.value[knot] = fmax(divisor > 0.0 ? shells.power[knot] / divisor : 0.0, k * k / STRONGEST_SCREENING);
    }
    free(grid);
    for (int d = 0; d < 3; d++)
        free(axes[d].envelope);
    return spectrum;
}
