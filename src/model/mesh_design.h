/* One way to do PME. */
#pragma once
#include "model/screening.h"
#include "model/spline_aliases.h"

typedef struct {
    Window window;
    int size[3];
    /* Above 0: smooth PME with Gaussian charges; per cut-off. At 0, the mesh supplies just what the screening leaves,
     * with the influence that makes the force error least. */
    double beta;
    Polynomial screening; /* of degree 0 for erfc, cut off, which only the error estimate knows */
} MeshDesign;

/* How the influence treats a wave along one axis: it is gain / own^2, over kappa^2 at index + mean, with a variance. */
typedef struct {
    double gain, mean, variance;
} AxisInfluence;

/* Essmann et al., J. Chem. Phys. 103, 8577, or Ballenegger, Cerda and Holm, J. Chem. Theory Comput. 8, 936. */
static inline AxisInfluence axis_influence(const MeshDesign *design, const Aliases *aliases)
{
    if (design->beta > 0.0)
        return (AxisInfluence){1.0 / (aliases->sum * aliases->sum), 0.0, 0.0};
    return (AxisInfluence){1.0 / (aliases->power * aliases->power), aliases->mean, aliases->variance};
}

static inline double gaussian_form(double beta, double kappa)
{
    return exp(-0.25 * kappa * kappa / (beta * beta));
}
