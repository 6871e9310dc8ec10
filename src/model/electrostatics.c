#include "model/electrostatics.h"

#include "base/memory.h"
#include "model/lj_plan.h"
#include "model/mesh_choice.h"
#include "model/mesh_grid.h"
#include "model/mesh_table.h"
#include "model/mesh_tuning.h"
#include "model/perturbed_charges.h"

#include <float.h>

/* With the Coulomb constant and the dielectric: kJ/mol nm. */
typedef struct {
    double sum_of_squares, square_of_sum;
} ChargeSums;

static ChargeSums sum_charges(const Setup *setup, int state)
{
    const System *system = setup->system;
    double sum = 0.0, squares = 0.0;
    for (size_t i = 0, n = (size_t)system->n_atoms; i < n + system->n_perturbed; i++) {
        const double charge_e = i < n ? system->charge_e[i] : system->perturbed[i - n].charge_e[state];
        sum += charge_e;
        squares += charge_e * charge_e;
    }
    const double factor = coulomb_factor(setup->params);
    return (ChargeSums){factor * squares, factor * sum * sum};
}

static void scale_charges(Setup *setup)
{
    const double scale = charge_scale(setup->params);
    setup->charge = NEW(float, setup->system->n_atoms);
    for (int32_t i = 0; i < setup->system->n_atoms; i++)
        setup->charge[i] = (float)(scale * setup->system->charge_e[i]);
}

static bool has_charges(const Setup *setup)
{
    return sum_charges(setup, STATE_A).sum_of_squares + sum_charges(setup, STATE_B).sum_of_squares > FLT_MIN;
}

/* 1/r + k u - c (Tironi et al., J. Chem. Phys. 102, 5451). A plain cut-off has k = 0. */
static void plan_reaction_field(const Params *params, PairParams *pair)
{
    const double inside = params->epsilon_r, outside = params->epsilon_rf;
    double k = 0.0, c = params->coulomb_shift ? 1.0 : 0.0;
    if (params->coulomb == COULOMB_REACTION_FIELD) {
        k = outside == 0.0 ? 0.5 : (outside - inside) / (2.0 * outside + inside);
        c = 1.0 + k;
    }
    pair->force_screening[0] = (float)(2.0 * k);
    pair->energy_screening[0] = (float)c;
    pair->energy_screening[1] = (float)-k;
}

static bool grid_fits(double a, double b, double c)
{
    return a * b * (c + 2.0) <= INT32_MAX;
}

/* Tuning fails only by too large a grid. It stops at the first size past the most resolution, which is below twice
 * that. */
static bool tuning_cannot_fail(Box box, double cutoff_nm)
{
    double finest[3];
    box_lengths(box_scaled(box, 2.0 * MOST_RESOLUTION / cutoff_nm), finest);
    return grid_fits(finest[0], finest[1], finest[2]);
}

static Status check_grid_size(double a, double b, double c, Error *err)
{
    if (grid_fits(a, b, c))
        return OK;
    error_cause(err, NO_ORIGIN, "PME needs a grid of %.0f x %.0f x %.0f here, which is more than 2^31 points", a, b, c);
    error_cure(err, "make the box smaller, or raise fourierspacing or rcoulomb");
    return BAD_INPUT;
}

/* The integral over all space of what the pairs supply, in cut-offs squared. The mesh leaves out its wave of k = 0,
 * which amounts to a uniform background against a net charge; the background must cancel this too (Hub et al.,
 * J. Chem. Theory Comput. 10, 381). */
static double pair_integral(const MeshDesign *design)
{
    if (design->beta > 0.0)
        return PI / (design->beta * design->beta);
    double integral = 0.5;
    for (int k = 0; k <= design->screening.degree; k++)
        integral -= design->screening.coefficient[k] / (2 * k + 5);
    return 4.0 * PI / 3.0 * integral;
}

Status electrostatics_plan(Setup *setup, const State *state, SetupOptions options, Remarks *remarks, Error *err)
{
    const Params *params = setup->params;
    const double cutoff_nm = longest_cutoff_nm(params);
    PairParams *pair = &setup->pair;
    *pair = (PairParams){.cutoff_nm = (float)cutoff_nm};
    lj_plan(setup, cutoff_nm);
    scale_charges(setup);
    if (options.checks_only && options.tune_pme && tuning_cannot_fail(state->globals.box, cutoff_nm))
        return OK;

    if (params->coulomb == COULOMB_PME && has_charges(setup)) {
        double coarsest[3];
        box_lengths(box_scaled(state->globals.box, LEAST_RESOLUTION / cutoff_nm), coarsest);
        TRY(check_grid_size(coarsest[0], coarsest[1], coarsest[2], err));
        const MeshDesign design = setup->choices.mesh = mesh_choose(setup, state, options, remarks);
        TRY(check_grid_size(design.size[0], design.size[1], design.size[2], err));
        setup->mesh_table = mesh_table_create(&setup->mesh, &design, cutoff_nm);
        const double step = design.beta > 0.0 ? erfc(design.beta) : 0.0; /* of the unshifted energy at the cut-off */
        screening_store(&design.screening, params->coulomb_shift ? 0.0 : step, pair);
        pair->excluded_shift = params->coulomb_shift ? (float)step : 0.0f;
    } else {
        plan_reaction_field(params, pair);
    }
    return OK;
}

void electrostatic_constants(const Setup *setup, int state, ConstantEnergies *constants)
{
    const double cutoff_nm = longest_cutoff_nm(setup->params);
    const ChargeSums charges = sum_charges(setup, state);
    const PairParams *pair = &setup->pair;
    /* Each atom is half of an excluded pair with itself. */
    constants->self_energy =
        0.5 * charges.sum_of_squares * (pair->excluded_shift - screening_stored_energy(pair, 0.0)) / cutoff_nm;
    constants->net_charge_energy = setup->mesh.order > 0 ? -0.5 * charges.square_of_sum * cutoff_nm * cutoff_nm *
                                                               pair_integral(&setup->choices.mesh)
                                                         : 0.0;
}
