/* Ewald's sum, term by term in double precision. */
#include "tests/mesh/ewald.h"

#include "base/memory.h"
#include "model/mesh_grid.h"
#include "physics/units.h"

#include <complex.h>
#include <stdlib.h>

#define REACH 4.0 /* terms are left out once their Gaussian is below exp(-REACH^2) */

static void add_outer(double tensor[N_TENSOR], double scale, const double v[3])
{
    static const int first[N_TENSOR] = {0, 1, 2, 0, 0, 1}, second[N_TENSOR] = {0, 1, 2, 1, 2, 2};
    for (int c = 0; c < N_TENSOR; c++)
        tensor[c] += scale * v[first[c]] * v[second[c]];
}

/* A reach of at most the box's height needs, along each axis, the nearest image and the next one. */
static void add_pair(Ewald *sum, const Input *input, int32_t i, int32_t j, double beta)
{
    const Box box = input->state.globals.box;
    const Position p = input->state.position[i], q = input->state.position[j];
    const double qq = COULOMB_KJ_NM_MOL_E2 * input->system.charge_e[i] * input->system.charge_e[j];
    const double nearest[3] = {(int32_t)(p.a - q.a) / UNITS_PER_BOX, (int32_t)(p.b - q.b) / UNITS_PER_BOX,
                               (int32_t)(p.c - q.c) / UNITS_PER_BOX};
    for (int image = 0; image < 8; image++) {
        double s[3];
        for (int d = 0; d < 3; d++)
            s[d] = nearest[d] - (image >> d & 1 ? copysign(1.0, nearest[d]) : 0.0);
        const double x[3] = {s[0] * box.ax + s[1] * box.bx + s[2] * box.cx, s[1] * box.by + s[2] * box.cy,
                             s[2] * box.cz};
        const double r2 = x[0] * x[0] + x[1] * x[1] + x[2] * x[2];
        if (beta * beta * r2 > REACH * REACH)
            continue;
        const double r = sqrt(r2), hidden = image == 0 && system_excludes(&input->system, i, j) ? 1.0 : 0.0;
        const double energy = qq * (erfc(beta * r) - hidden) / r;
        const double force_over_r = (energy + qq * M_2_SQRTPI * beta * exp(-beta * beta * r2)) / r2;
        sum->short_range += energy;
        add_outer(sum->virial, -0.5 * force_over_r, x);
        for (int d = 0; d < 3; d++) {
            sum->force[i][d] += force_over_r * x[d];
            sum->force[j][d] -= force_over_r * x[d];
        }
    }
}

/* A wave and its opposite. `term` is each atom's q exp(i k x). */
static void add_wave(Ewald *sum, const Input *input, const double k[3], const double complex *term, double beta)
{
    const double k2 = k[0] * k[0] + k[1] * k[1] + k[2] * k[2], width2 = 0.25 / (beta * beta);
    const double kernel =
        4.0 * PI * COULOMB_KJ_NM_MOL_E2 / box_volume(input->state.globals.box) * exp(-k2 * width2) / k2;
    double complex density = 0.0;
    for (int32_t i = 0; i < input->system.n_atoms; i++)
        density += term[i];
    const double energy = kernel * creal(density * conj(density));
    sum->reciprocal += energy;
    add_outer(sum->virial, energy * (1.0 / k2 + width2), k);
    for (int d = 0; d < 3; d++)
        sum->virial[d] -= 0.5 * energy;
    for (int32_t i = 0; i < input->system.n_atoms; i++)
        for (int d = 0; d < 3; d++)
            sum->force[i][d] += 2.0 * kernel * k[d] * cimag(term[i] * conj(density));
}

static void add_waves(Ewald *sum, const Input *input, double beta)
{
    const int32_t n = input->system.n_atoms;
    const Box r = box_scaled(box_inverse(input->state.globals.box), 2.0 * PI);
    const double largest_k = 2.0 * REACH * beta, per_unit = 2.0 * PI / UNITS_PER_BOX;
    double lengths[3];
    box_lengths(input->state.globals.box, lengths);
    int most[3];
    for (int d = 0; d < 3; d++)
        most[d] = (int)(largest_k * lengths[d] / (2.0 * PI));
    double complex *term = NEW(double complex, n), *along_c = NEW(double complex, n);
    for (int32_t i = 0; i < n; i++)
        along_c[i] = cexp(I * per_unit * input->state.position[i].c);
    for (int a = 0; a <= most[0]; a++)
        for (int b = a == 0 ? 0 : -most[1]; b <= most[1]; b++) {
            const int first_c = a == 0 && b == 0 ? 1 : -most[2];
            for (int32_t i = 0; i < n; i++) {
                const Position p = input->state.position[i];
                term[i] = input->system.charge_e[i] *
                          cexp(I * per_unit * (a * (double)p.a + b * (double)p.b + first_c * (double)p.c));
            }
            for (int c = first_c; c <= most[2]; c++) {
                const double k[3] = {r.ax * a, r.bx * a + r.by * b, r.cx * a + r.cy * b + r.cz * c};
                if (k[0] * k[0] + k[1] * k[1] + k[2] * k[2] < largest_k * largest_k)
                    add_wave(sum, input, k, term, beta);
                for (int32_t i = 0; i < n; i++)
                    term[i] *= along_c[i];
            }
        }
    free(term);
    free(along_c);
}

Ewald ewald_sum(const Model *model, double beta_per_nm)
{
    const Input *input = &model->input;
    const double beta = beta_per_nm;
    Ewald sum = {.force = allocate((size_t)input->system.n_atoms, sizeof *sum.force)};
    double net = 0.0;
    for (int32_t i = 0; i < input->system.n_atoms; i++) {
        const double q = input->system.charge_e[i];
        net += q;
        sum.short_range -= COULOMB_KJ_NM_MOL_E2 * q * q * beta / sqrt(PI);
        for (int32_t j = 0; j < i; j++)
            add_pair(&sum, input, i, j, beta);
    }
    add_waves(&sum, input, beta);
    const double background =
        -0.5 * PI * COULOMB_KJ_NM_MOL_E2 * net * net / (beta * beta * box_volume(input->state.globals.box));
    sum.reciprocal += background;
    for (int d = 0; d < 3; d++)
        sum.virial[d] -= 0.5 * background;
    return sum;
}

ForceError ewald_force_error(const Ewald *ewald, const Vec3 *force, int32_t n_atoms)
{
    double sum = 0.0, worst = 0.0;
    for (int32_t i = 0; i < n_atoms; i++) {
        const double *exact = ewald->force[i];
        const double square =
            pow(force[i].x - exact[0], 2) + pow(force[i].y - exact[1], 2) + pow(force[i].z - exact[2], 2);
        sum += square;
        worst = fmax(worst, square);
    }
    return (ForceError){sqrt(sum / n_atoms), sqrt(worst)};
}
