/* What a mesh does to the waves of the charges, averaged over shells of equal kappa.
 *
 * Each wave should give a force with the form factor that the pairs leave to the mesh: the needed one. The mesh has its
 * own, the supplied one, and also turns every alias of the wave into a force at every other. The squares of these
 * errors add up (Hockney and Eastwood, Computer Simulation Using Particles), here each weighted with the spectrum at
 * its source. */
#pragma once
#include "model/charge_spectrum.h"
#include "model/mesh_design.h"

enum { N_SHELLS = 400, N_SELF_FORCES = 3 * N_NEAR_ALIASES };
#define SHELL_KAPPA 0.5

/* Its squared error is spectrum needed^2 - 2 overlap needed supplied + response supplied^2. */
typedef struct {
    double spectrum, overlap, response;
    /* On an atom, from itself and those that screen it, for a supplied 1: for each axis, by harmonic of the grid. */
    double self_force[N_SELF_FORCES];
} Shell;

typedef struct ShellSampler ShellSampler;

static inline double shell_kappa(int shell)
{
    return (shell + 0.5) * SHELL_KAPPA;
}

ShellSampler *shell_sampler_create(ChargeSpectrum spectrum, Box box, double cutoff_nm);
void shell_sampler_destroy(ShellSampler *sampler);

/* The design's screening has no part in it. */
void sample_shells(ShellSampler *sampler, const MeshDesign *design, Shell shells[N_SHELLS]);
