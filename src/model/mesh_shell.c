#include "model/mesh_shell.h"

#include "base/memory.h"
#include "physics/units.h"

#include <stdlib.h>

enum { N_DIRECTIONS = 64, N_TURNS = 128 };
#define LAST_MESH_KAPPA 40.0             /* the shells beyond count as if the mesh had none of them */
#define MOST_TURNS (0.5 - 0.5 / N_TURNS) /* at 1/2, smooth PME's influence has a pole for odd orders */

typedef struct WindowTable {
    Window window;
    Aliases at[N_TURNS + 1]; /* from 0 to 1/2 turn a cell */
    struct WindowTable *next;
} WindowTable;

struct ShellSampler {
    Box box;
    double cutoff_nm;
    ChargeSpectrum spectrum;
    double direction[N_DIRECTIONS][3];
    WindowTable *windows; /* those seen so far */
};

ShellSampler *shell_sampler_create(ChargeSpectrum spectrum, Box box, double cutoff_nm)
{
    ShellSampler *sampler = NEW(ShellSampler, 1);
    *sampler = (ShellSampler){.box = box, .cutoff_nm = cutoff_nm, .spectrum = spectrum};
    for (int i = 0; i < N_DIRECTIONS; i++) { /* a golden spiral over half a sphere */
        const double z = (i + 0.5) / N_DIRECTIONS, across = sqrt(1.0 - z * z), angle = PI * (3.0 - sqrt(5.0)) * i;
        sampler->direction[i][0] = across * cos(angle);
        sampler->direction[i][1] = across * sin(angle);
        sampler->direction[i][2] = z;
    }
    return sampler;
}

void shell_sampler_destroy(ShellSampler *sampler)
{
    while (sampler->windows) {
        WindowTable *table = sampler->windows;
        sampler->windows = table->next;
        free(table);
    }
    free(sampler);
}

static const WindowTable *window_table(ShellSampler *sampler, Window window)
{
    for (const WindowTable *table = sampler->windows; table; table = table->next)
        if (table->window.order == window.order && table->window.sharpening == window.sharpening)
            return table;
    WindowTable *table = NEW(WindowTable, 1);
    table->window = window;
    for (int i = 0; i <= N_TURNS; i++)
        table->at[i] = spline_aliases(window, 0.5 * i / N_TURNS);
    table->next = sampler->windows;
    return sampler->windows = table;
}

/* A design's grid, in units of the cut-off. */
typedef struct {
    const MeshDesign *design;
    const WindowTable *window;
    double cell[3][3];   /* a wave makes kappa . cell[d] turns a cell along d */
    double metric[3][3]; /* the products of the wave vectors that make one turn */
} Grid;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static Grid grid_of(ShellSampler *sampler, const MeshDesign *design)
{
    const Box b = box_scaled(sampler->box, 1.0 / (2.0 * PI * sampler->cutoff_nm)), r = box_inverse(b);
    const double vector[3][3] = {{b.ax, 0.0, 0.0}, {b.bx, b.by, 0.0}, {b.cx, b.cy, b.cz}};
    const double reciprocal[3][3] = {{r.ax, r.bx, r.cx}, {0.0, r.by, r.cy}, {0.0, 0.0, r.cz}};
    Grid grid = {.design = design, .window = window_table(sampler, design->window)};
    for (int d = 0; d < 3; d++)
        for (int e = 0; e < 3; e++) {
            grid.cell[d][e] = vector[d][e] / design->size[d];
            grid.metric[d][e] = dot(reciprocal[d], reciprocal[e]) * design->size[d] * design->size[e];
        }
    return grid;
}

/* The mean of kappa^2 over aliases whose m have these means and variances. */
static double mean_square(const Grid *grid, const double turns[3], const double mean[3], const double variance[3])
{
    const double x[3] = {turns[0] + mean[0], turns[1] + mean[1], turns[2] + mean[2]};
    double sum = 0.0;
    for (int d = 0; d < 3; d++)
        sum += x[d] * dot(grid->metric[d], x) + variance[d] * grid->metric[d][d];
    return sum;
}

static void add_wave(const ShellSampler *sampler, const Grid *grid, double kappa, const double turns[3], Shell *shell)
{
    const double kappa2 = kappa * kappa, spectrum = shell->spectrum;
    /* Relative to the wave itself: the squares of all its aliases, and the same, each times its spectrum. */
    double power = 1.0, sources = spectrum - 1.0;
    double gain = 1.0; /* what the mesh makes of the wave, over what it supplies in theory */
    double mean[3], variance[3], assumed_mean[3], assumed_variance[3], self_force[3][N_NEAR_ALIASES];
    for (int d = 0; d < 3; d++) {
        const double sign = copysign(1.0, turns[d]);
        const Aliases *aliases = &grid->window->at[(int)(2 * N_TURNS * fabs(turns[d]) + 0.5)];
        const AxisInfluence influence = axis_influence(grid->design, aliases);
        gain *= influence.gain;
        power *= aliases->power;
        mean[d] = sign * aliases->mean;
        variance[d] = aliases->variance;
        assumed_mean[d] = sign * influence.mean;
        assumed_variance[d] = influence.variance;

        /* Only the nearest alias is long enough for its spectrum to be far from 1. */
        const double turn2 = grid->metric[d][d], along = sign * dot(grid->metric[d], turns);
        const double nearest = spectrum_at(&sampler->spectrum, sqrt(kappa2 - 2.0 * along + turn2) / sampler->cutoff_nm);
        sources += (nearest - 1.0) * aliases->below[0] * aliases->below[0];
        for (int m = 0; m < N_NEAR_ALIASES; m++)
            self_force[d][m] =
                aliases->below[m] * ((m == 0 ? nearest : 1.0) * along - spectrum * (along - (m + 1) * turn2)) +
                aliases->above[m] * (spectrum * (along + (m + 1) * turn2) - along);
    }
    sources += power;
    gain *= kappa2 / mean_square(grid, turns, assumed_mean, assumed_variance);
    const double share = gain / N_DIRECTIONS;
    shell->overlap += share * spectrum;
    shell->response += share * gain * sources * power * mean_square(grid, turns, mean, variance) / kappa2;
    for (int d = 0; d < 3; d++)
        for (int m = 0; m < N_NEAR_ALIASES; m++)
            shell->self_force[d * N_NEAR_ALIASES + m] += share * self_force[d][m];
}

static Shell shell_of(const ShellSampler *sampler, const Grid *grid, int index)
{
    const double kappa = shell_kappa(index);
    Shell shell = {.spectrum = spectrum_at(&sampler->spectrum, kappa / sampler->cutoff_nm)};
    if (kappa > LAST_MESH_KAPPA)
        return shell;
    for (int i = 0; i < N_DIRECTIONS; i++) {
        const double *d = sampler->direction[i];
        /* Shells take turns with the axes, so that the gaps between the directions do not line up. */
        const double wave[3] = {kappa * d[index % 3], kappa * d[(index + 1) % 3], kappa * d[(index + 2) % 3]};
        const double turns[3] = {dot(wave, grid->cell[0]), dot(wave, grid->cell[1]), dot(wave, grid->cell[2])};
        if (fabs(turns[0]) < MOST_TURNS && fabs(turns[1]) < MOST_TURNS && fabs(turns[2]) < MOST_TURNS)
            add_wave(sampler, grid, kappa, turns, &shell);
    }
    for (int f = 0; f < N_SELF_FORCES; f++)
        shell.self_force[f] /= sqrt(grid->metric[f / N_NEAR_ALIASES][f / N_NEAR_ALIASES]);
    return shell;
}

void sample_shells(ShellSampler *sampler, const MeshDesign *design, Shell shells[N_SHELLS])
{
    const Grid grid = grid_of(sampler, design);
    for (int s = 0; s < N_SHELLS; s++)
        shells[s] = shell_of(sampler, &grid, s);
}
