/* Each wave k of the charges should give a force with the form factor that the pairs leave to the mesh: the needed one.
 * The mesh has its own, the supplied one, and also turns every alias of k into a force at every other. The squares of
 * these errors add up (Hockney and Eastwood, Computer Simulation Using Particles, chapter 8), each weighted with the
 * spectrum at its source. The sum over waves is taken as an integral over shells of kappa. */
#include "model/mesh_error.h"

#include "base/memory.h"
#include "model/mesh_grid.h"
#include "physics/spline.h"
#include "physics/units.h"

#include <float.h>
#include <stdlib.h>

enum { N_SHELLS = 400, N_DIRECTIONS = 64, N_TURNS = 128, N_SELF_FORCES = 3 * N_NEAR_ALIASES, MOST_CELLS = 128 };
#define SHELL_KAPPA 0.5
#define LAST_MESH_KAPPA 40.0             /* the shells beyond count as if the mesh had none of them */
#define MOST_TURNS (0.5 - 0.5 / N_TURNS) /* at 1/2, smooth PME's influence has a pole for odd orders */

typedef struct WindowTable {
    Window window;
    Aliases at[N_TURNS + 1]; /* from 0 to 1/2 turn a cell */
    struct WindowTable *next;
} WindowTable;

struct MeshJudge {
    Box box;
    double cutoff_nm;
    ChargeSpectrum spectrum;
    double pair_scale, self_scale; /* from the integrals to squared forces */
    double direction[N_DIRECTIONS][3];
    double term_form[N_SHELLS][N_SCREENING_TERMS];
    ScreeningFit rounding;
    WindowTable *windows; /* those seen so far */
};

/* Means over the directions of one shell. Its squared error is
 * spectrum needed^2 - 2 overlap needed supplied + response supplied^2. */
typedef struct {
    double spectrum, overlap, response;
    double self_force[N_SELF_FORCES]; /* of an atom and those that screen it: for each axis, by harmonic of the grid */
} Shell;

static double shell_kappa(int shell)
{
    return (shell + 0.5) * SHELL_KAPPA;
}

/* Each of Horner's steps is rounded to a float, which adds noise to the force of every pair. */
static ScreeningFit rounding_noise(const Polynomial *terms, double pair_scale)
{
    enum { N_POINTS = 16 };
    const double relative_error = 0.22 * FLT_EPSILON; /* rms */
    ScreeningFit fit = {0};
    for (int i = 0; i < N_POINTS; i++) {
        const double r = (i + 0.5) / N_POINTS, u = r * r;
        const double weight = pair_scale * 0.5 * PI * u * u / N_POINTS * relative_error * relative_error;
        double partial_sum[N_SCREENING_TERMS] = {0};
        for (int k = MAX_SCREENING_DEGREE; k >= 0; k--) {
            for (int j = k; j < N_SCREENING_TERMS; j++)
                partial_sum[j] += terms[j].coefficient[k] * pow(u, k);
            screening_fit_add(&fit, weight, partial_sum);
        }
    }
    return fit;
}

/* The sum over atoms of q^2 times the density of q^2 around them, which is above the mean where there is vacuum. */
static double crowding(int32_t n_atoms, const float *charge, const Position *position, Box box_in_cutoffs)
{
    double lengths[3];
    box_lengths(box_in_cutoffs, lengths);
    int n[3];
    for (int d = 0; d < 3; d++)
        n[d] = (int)fmin(ceil(lengths[d]), MOST_CELLS);
    const int n_cells = n[0] * n[1] * n[2];
    double *cells = NEW(double, n_cells), sum = 0.0;
    for (int32_t i = 0; i < n_atoms; i++) {
        const int a = grid_place(position[i].a, n[0]).cell, b = grid_place(position[i].b, n[1]).cell;
        cells[(a * n[1] + b) * n[2] + grid_place(position[i].c, n[2]).cell] += (double)charge[i] * charge[i];
    }
    for (int c = 0; c < n_cells; c++)
        sum += cells[c] * cells[c];
    free(cells);
    return sum * n_cells / box_volume(box_in_cutoffs);
}

MeshJudge *mesh_judge_create(int32_t n_atoms, const float *charge, const Position *position, Box box, double cutoff_nm)
{
    MeshJudge *judge = NEW(MeshJudge, 1);
    judge->box = box;
    judge->cutoff_nm = cutoff_nm;
    judge->spectrum = charge_spectrum(n_atoms, charge, position, box);
    double fourths = 0.0;
    for (int32_t i = 0; i < n_atoms; i++) {
        const double square = (double)charge[i] * charge[i];
        fourths += square * square;
    }
    judge->pair_scale = 8.0 * crowding(n_atoms, charge, position, box_scaled(box, 1.0 / cutoff_nm)) / n_atoms;
    judge->self_scale = 2.0 / (PI * PI) * fourths / n_atoms;

    for (int i = 0; i < N_DIRECTIONS; i++) { /* a golden spiral over half a sphere */
        const double z = (i + 0.5) / N_DIRECTIONS, across = sqrt(1.0 - z * z), angle = PI * (3.0 - sqrt(5.0)) * i;
        judge->direction[i][0] = across * cos(angle);
        judge->direction[i][1] = across * sin(angle);
        judge->direction[i][2] = z;
    }
    Polynomial terms[N_SCREENING_TERMS];
    for (int j = 0; j < N_SCREENING_TERMS; j++)
        terms[j] = screening_term(j);
    double slopes[N_SCREENING_TERMS];
    for (int s = 0; s < N_SHELLS; s++)
        screening_forms(terms, N_SCREENING_TERMS, shell_kappa(s), judge->term_form[s], slopes);
    judge->rounding = rounding_noise(terms, judge->pair_scale);
    return judge;
}

void mesh_judge_destroy(MeshJudge *judge)
{
    while (judge->windows) {
        WindowTable *table = judge->windows;
        judge->windows = table->next;
        free(table);
    }
    free(judge);
}

static const WindowTable *window_table(MeshJudge *judge, Window window)
{
    for (const WindowTable *table = judge->windows; table; table = table->next)
        if (table->window.order == window.order && table->window.sharpening == window.sharpening)
            return table;
    WindowTable *table = NEW(WindowTable, 1);
    table->window = window;
    for (int i = 0; i <= N_TURNS; i++)
        table->at[i] = spline_aliases(window, 0.5 * i / N_TURNS);
    table->next = judge->windows;
    return judge->windows = table;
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

static Grid grid_of(MeshJudge *judge, const MeshDesign *design)
{
    const Box b = box_scaled(judge->box, 1.0 / (2.0 * PI * judge->cutoff_nm)), r = box_inverse(b);
    const double vector[3][3] = {{b.ax, 0.0, 0.0}, {b.bx, b.by, 0.0}, {b.cx, b.cy, b.cz}};
    const double reciprocal[3][3] = {{r.ax, r.bx, r.cx}, {0.0, r.by, r.cy}, {0.0, 0.0, r.cz}};
    Grid grid = {.design = design, .window = window_table(judge, design->window)};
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

static void add_wave(const MeshJudge *judge, const Grid *grid, double kappa, const double turns[3], Shell *shell)
{
    const double kappa2 = kappa * kappa, spectrum = shell->spectrum;
    double gain = 1.0, power = 1.0, sources = spectrum - 1.0;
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
        const double nearest = spectrum_at(&judge->spectrum, sqrt(kappa2 - 2.0 * along + turn2) / judge->cutoff_nm);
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

static Shell shell_of(const MeshJudge *judge, const Grid *grid, int index)
{
    const double kappa = shell_kappa(index);
    Shell shell = {.spectrum = spectrum_at(&judge->spectrum, kappa / judge->cutoff_nm)};
    if (kappa > LAST_MESH_KAPPA)
        return shell;
    for (int i = 0; i < N_DIRECTIONS; i++) {
        const double *d = judge->direction[i];
        const double wave[3] = {kappa * d[index % 3], kappa * d[(index + 1) % 3], kappa * d[(index + 2) % 3]};
        const double turns[3] = {dot(wave, grid->cell[0]), dot(wave, grid->cell[1]), dot(wave, grid->cell[2])};
        if (fabs(turns[0]) < MOST_TURNS && fabs(turns[1]) < MOST_TURNS && fabs(turns[2]) < MOST_TURNS)
            add_wave(judge, grid, kappa, turns, &shell);
    }
    for (int f = 0; f < N_SELF_FORCES; f++)
        shell.self_force[f] /= sqrt(grid->metric[f / N_NEAR_ALIASES][f / N_NEAR_ALIASES]);
    return shell;
}

ScreeningFit mesh_error_fit(MeshJudge *judge, const MeshDesign *design)
{
    const Grid grid = grid_of(judge, design);
    ScreeningFit fit = judge->rounding;
    double self_force[N_SELF_FORCES][N_SCREENING_TERMS] = {{0}};
    for (int s = 0; s < N_SHELLS; s++) {
        const Shell shell = shell_of(judge, &grid, s);
        const double error = shell.spectrum - 2.0 * shell.overlap + shell.response;
        screening_fit_add(&fit, judge->pair_scale * SHELL_KAPPA * fmax(error, 0.0), judge->term_form[s]);
        for (int f = 0; f < N_SELF_FORCES; f++)
            for (int j = 0; j < N_SCREENING_TERMS; j++)
                self_force[f][j] += SHELL_KAPPA * shell.self_force[f] * judge->term_form[s][j];
    }
    for (int f = 0; f < N_SELF_FORCES; f++)
        screening_fit_add(&fit, judge->self_scale, self_force[f]);
    return fit;
}

static double form_of(const MeshJudge *judge, const double amount[N_SCREENING_TERMS], int shell)
{
    double form = 0.0;
    for (int j = 0; j < N_SCREENING_TERMS; j++)
        form += amount[j] * judge->term_form[shell][j];
    return form;
}

double mesh_force_error(MeshJudge *judge, const MeshDesign *design)
{
    const Grid grid = grid_of(judge, design);
    const double beta = design->beta;
    const bool cut_off = design->screening.degree == 0;
    /* The force that erfc's cut-off leaves out falls from this step about as exp(-decay (r - 1)). */
    const double step = cut_off ? 1.0 - ewald_screening(beta, 1.0) : 0.0, decay = 2.0 * beta * beta;
    double amount[N_SCREENING_TERMS], self_force[N_SELF_FORCES] = {0};
    screening_amounts(design->screening, amount);

    double square = judge->pair_scale * 0.5 * step * step / (N_SHELLS * SHELL_KAPPA); /* beyond the last shell */
    for (int s = 0; s < N_SHELLS; s++) {
        const Shell shell = shell_of(judge, &grid, s);
        const double kappa = shell_kappa(s);
        const double supplied = beta > 0.0 ? gaussian_form(beta, kappa) : form_of(judge, amount, s);
        const double needed =
            cut_off ? supplied + step * (kappa * sin(kappa) - decay * cos(kappa)) / (decay * decay + kappa * kappa)
                    : form_of(judge, amount, s);
        const double error =
            (shell.spectrum * needed - 2.0 * shell.overlap * supplied) * needed + shell.response * supplied * supplied;
        square += judge->pair_scale * SHELL_KAPPA * fmax(error, 0.0);
        for (int f = 0; f < N_SELF_FORCES; f++)
            self_force[f] += SHELL_KAPPA * shell.self_force[f] * supplied;
    }
    for (int f = 0; f < N_SELF_FORCES; f++)
        square += judge->self_scale * self_force[f] * self_force[f];
    for (int i = 0; i < N_SCREENING_TERMS; i++)
        for (int j = 0; j < N_SCREENING_TERMS; j++)
            square += amount[i] * judge->rounding.product[i][j] * amount[j];
    return sqrt(square);
}

double mesh_error_floor(const MeshJudge *judge)
{
    return 16.0 * FLT_EPSILON * sqrt(judge->pair_scale);
}
