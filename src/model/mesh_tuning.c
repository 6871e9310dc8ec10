#include "model/mesh_tuning.h"

#include "base/memory.h"
#include "model/mesh_grid.h"
#include "physics/spline.h"
#include "physics/units.h"

/* The times of a step's parts, ns. */
typedef struct {
    /* For an atom at water's density and a cut-off of 1 nm: without the screening, and for each degree of it. */
    double pair, pair_degree;
    /* To spread and gather a charge, by order. */
    double charge[MAX_SPLINE_ORDER - MIN_SPLINE_ORDER + 1];
    double point;                      /* of the grid: to clear it, transform it twice and solve */
    double latency;                    /* of the mesh's chain of kernels */
    double error_worth;                /* a time too short to matter, which is better spent on accuracy */
    int large_multiple;                /* of the grid sizes above SMALL_SIZE that transforms are quick at */
    int degrees[MAX_SCREENING_DEGREE]; /* that the pair kernels are compiled for, rising; then 0 */
} Costs;

/* An H100, and one core. */
static const Costs gpu_costs = {0.403, 0.0183, {0.09, 0.16, 0.26}, 0.028, 18e3, 0.5e3, 8, {3, 4, 5, 6, 8, 12}};
static const Costs cpu_costs = {220.0, 8.0, {40.0, 70.0, 110.0}, 7.0, 0.0, 50e3, 4, {3, 4, 5, 6, 8, 10, 12}};

enum { SMALL_SIZE = 40, SMALL_MULTIPLE = 4, GUIDING_DEGREE = 6, MOST_SHARPENING_STEPS = 25 };
#define SHARPENING_STEP (0.1 / (4.0 * PI * PI))

/* The share of the shorter of pairs and latency that the longer hides. */
#define OVERLAP 0.6
/* With more error, the force near the cut-off is larger and asks for a thicker list: this share of the pairs' time. */
#define BUFFER_COST 0.03

static const Costs *costs_of(const MeshTask *task)
{
    return task->on_gpu ? &gpu_costs : &cpu_costs;
}

/* `share` is the design's error over the allowed one. */
static double price_ns(const Costs *costs, const MeshTask *task, const MeshDesign *design, int degree, double share)
{
    const double density = task->n_atoms / (box_volume(task->box) * WATER_ATOMS_PER_NM3);
    const double pairs = task->n_atoms * density * pow(task->cutoff_nm, 3) *
                         (costs->pair + degree * costs->pair_degree) * (1.0 + BUFFER_COST * share);
    const double mesh = task->n_charges * costs->charge[design->window.order - MIN_SPLINE_ORDER] +
                        costs->point * design->size[0] * design->size[1] * design->size[2];
    return mesh + pairs + costs->latency - OVERLAP * fmin(pairs, costs->latency) + costs->error_worth * share;
}

static double allowed_error(const MeshJudge *judge, const MeshTask *task)
{
    return fmax(task->error_to_beat / mesh_error_margin(judge), mesh_error_floor(judge));
}

static int size_from(const Costs *costs, int least)
{
    return quick_size_from(least, least > SMALL_SIZE ? costs->large_multiple : SMALL_MULTIPLE);
}

/* Gives the coarsest axis its next size. False if even that axis is fine enough. */
static bool refine(const Costs *costs, const double cutoffs_long[3], int size[3])
{
    int coarsest = 2;
    for (int d = 1; d >= 0; d--)
        if (size[d] / cutoffs_long[d] < 0.99 * size[coarsest] / cutoffs_long[coarsest])
            coarsest = d;
    if (size[coarsest] > MOST_RESOLUTION * cutoffs_long[coarsest])
        return false;
    size[coarsest] = size_from(costs, size[coarsest] + 1);
    return true;
}

/* A force that levels off at the cut-off has a tenth more error, but the pairs that a list misses then matter so
 * little that its buffer can be 0.01 to 0.02 nm thinner. */
static double try_sharpening(MeshJudge *judge, MeshDesign design, double allowed, int steps, ScreeningFit *fit)
{
    double square = 0.0;
    design.window.sharpening = steps * SHARPENING_STEP;
    *fit = mesh_error_fit(judge, &design);
    screening_fit_level_off(fit, allowed * allowed);
    mesh_best_screening(judge, *fit, GUIDING_DEGREE, &square);
    return square;
}

/* Walks downhill from *steps, and returns the fit at the bottom. */
static ScreeningFit sharpen(MeshJudge *judge, const MeshDesign *design, double allowed, int *steps)
{
    ScreeningFit best, fit;
    double least = try_sharpening(judge, *design, allowed, *steps, &best);
    const int start = *steps;
    for (int way = -1; way <= 1 && *steps == start; way += 2)
        for (int next = start + way; next >= 0 && next <= MOST_SHARPENING_STEPS; next += way) {
            const double square = try_sharpening(judge, *design, allowed, next, &fit);
            if (square >= least)
                break;
            least = square;
            best = fit;
            *steps = next;
        }
    return best;
}

/* A design that is accurate enough beats any that is not. Of those that are not, the more accurate is the better. */
typedef struct {
    MeshDesign design;
    double excess, price_ns;
} Candidate;

static bool is_better(const Candidate *a, const Candidate *b)
{
    return a->excess != b->excess ? a->excess < b->excess : a->price_ns < b->price_ns;
}

static void search_grids(MeshJudge *judge, const MeshTask *task, int order, Candidate *best)
{
    const Costs *costs = costs_of(task);
    const double allowed = allowed_error(judge, task);
    double cutoffs_long[3];
    box_lengths(box_scaled(task->box, 1.0 / task->cutoff_nm), cutoffs_long);
    MeshDesign design = {.window = {.order = order}};
    for (int d = 0; d < 3; d++)
        design.size[d] = size_from(costs, MAX((int)ceil(LEAST_RESOLUTION * cutoffs_long[d]), 2 * MAX_SPLINE_ORDER));
    int steps = 3 * order; /* near the best for water */
    do {
        if (best->excess == 0.0 && price_ns(costs, task, &design, costs->degrees[0], 0.0) >= best->price_ns)
            return;
        const ScreeningFit fit = sharpen(judge, &design, allowed, &steps);
        design.window.sharpening = steps * SHARPENING_STEP;
        for (const int *degree = costs->degrees; *degree > 0; degree++) {
            double square = 0.0;
            design.screening = mesh_best_screening(judge, fit, *degree, &square);
            const double share = sqrt(fmax(square, 0.0)) / allowed;
            const Candidate candidate = {design, fmax(share - 1.0, 0.0),
                                         price_ns(costs, task, &design, *degree, share)};
            if (is_better(&candidate, best))
                *best = candidate;
        }
    } while (refine(costs, cutoffs_long, design.size));
}

MeshDesign mesh_tune(MeshJudge *judge, const MeshTask *task)
{
    Candidate best = {.excess = INFINITY};
    for (int order = MAX_SPLINE_ORDER; order >= MIN_SPLINE_ORDER; order--)
        search_grids(judge, task, order, &best);
    return best.design;
}

/* Half of the margin is given up, and a twentieth of the other limits, so that a like system need change nothing. */
bool mesh_adapt(MeshJudge *judge, const MeshTask *task, double most_points, MeshDesign *design)
{
    const double allowed = fmax(task->error_to_beat / sqrt(mesh_error_margin(judge)), 1.05 * mesh_error_floor(judge));
    double cutoffs_long[3];
    box_lengths(box_scaled(task->box, 1.0 / task->cutoff_nm), cutoffs_long);
    int *size = design->size;
    for (int d = 0; d < 3; d++)
        if (size[d] < 0.95 * LEAST_RESOLUTION * cutoffs_long[d])
            size[d] = size_from(costs_of(task), (int)ceil(LEAST_RESOLUTION * cutoffs_long[d]));
    while ((double)size[0] * size[1] * size[2] <= most_points) {
        if (mesh_force_error(judge, design) <= allowed)
            return true;
        if (!refine(costs_of(task), cutoffs_long, size))
            break;
    }
    return false;
}
