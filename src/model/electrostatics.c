#include "model/electrostatics.h"

#include "base/memory.h"
#include "model/lj_plan.h"
#include "model/mesh_grid.h"
#include "model/mesh_table.h"
#include "model/screening.h"
#include "physics/spline.h"

/* With the Coulomb constant and the dielectric: kJ/mol nm. */
typedef struct {
    double sum_of_squares, square_of_sum;
} ChargeSums;

static ChargeSums scale_charges(Setup *setup, double cutoff_nm)
{
    const System *system = setup->system;
    const double epsilon = setup->params->epsilon_r, root = epsilon == 0.0 ? 0.0 : sqrt(COULOMB_KJ_NM_MOL_E2 / epsilon);
    setup->charge = NEW(float, system->n_atoms);
    double sum = 0.0, squares = 0.0;
    for (int32_t i = 0; i < system->n_atoms; i++) {
        const double charge = root * system->charge_e[i];
        setup->charge[i] = (float)(charge / cutoff_nm);
        sum += charge;
        squares += charge * charge;
    }
    return (ChargeSums){squares, sum * sum};
}

/* 1/r + k u - c. A plain cut-off has k = 0. */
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

Status electrostatics_plan(Setup *setup, const State *state, SetupOptions options, Remarks *remarks, Error *err)
{
    (void)remarks, (void)err;
    const Params *params = setup->params;
    const double cutoff_nm = fmax(params->rcoulomb_nm, params->rvdw_nm);
    PairParams *pair = &setup->pair;
    *pair = (PairParams){.cutoff_nm = (float)cutoff_nm};
    lj_plan(setup, cutoff_nm);
    const ChargeSums charges = scale_charges(setup, cutoff_nm);

    if (params->coulomb == COULOMB_PME) {
        const double beta = ewald_beta(params->ewald_rtol);
        const Polynomial screening = screening_like_ewald(beta, 10);
        screening_store(&screening, params->coulomb_shift ? 0.0 : erfc(beta), pair);
        pair->excluded_shift = params->coulomb_shift ? (float)erfc(beta) : 0.0f;

        MeshParams *mesh = &setup->mesh;
        setup->mesh_of_mdp.order = params->pme_order;
        grid_of_mdp(params, state->globals.box, setup->mesh_of_mdp.size);
        *mesh = (MeshParams){.order = MIN(MAX(params->pme_order, MIN_SPLINE_ORDER), MAX_SPLINE_ORDER),
                             .cutoff_nm = (float)cutoff_nm};
        setup->mesh_chosen.order = mesh->order;
        for (int d = 0; d < 3; d++) {
            const int size = setup->mesh_of_mdp.size[d] * (params->pme_order > MAX_SPLINE_ORDER ? 2 : 1);
            setup->mesh_chosen.size[d] = mesh->size[d] = d == 2 && options.on_gpu ? (size + 3) / 4 * 4 : size;
        }
        mesh_table_of_ewald(setup, state->globals.box, beta);
        setup->net_charge_energy = -0.5 * PI * charges.square_of_sum * cutoff_nm * cutoff_nm / (beta * beta);
    } else {
        plan_reaction_field(params, pair);
    }
    /* Each atom is half of an excluded pair with itself. */
    setup->self_energy =
        0.5 * charges.sum_of_squares * ((double)pair->excluded_shift - pair->energy_screening[0]) / cutoff_nm;
    return OK;
}
