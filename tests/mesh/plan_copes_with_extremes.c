/* Whatever the mdp asks of PME, the plan is one that back ends can run and is as accurate, or it says so.
 * Without tuning it keeps the mdp's splitting, order and grid. */
#include "base/memory.h"
#include "model/electrostatics.h"
#include "model/perturbed_charges.h"
#include "model/screening.h"
#include "physics/spline.h"
#include "tests/support/expect.h"
#include "tests/support/model.h"

#include <string.h>

typedef struct {
    Status status;
    Setup setup; /* without its arrays */
    size_t n_notes;
    Error err;
} Plan;

static Plan plan_of(const Model *model, SetupOptions options)
{
    Plan plan = {.setup = {.system = &model->input.system, .params = &model->input.params}};
    Remarks remarks = {0};
    plan.status = electrostatics_plan(&plan.setup, &model->input.state, options, &remarks, &plan.err);
    plan.n_notes = remarks.n;
    for (int i = 0; i < plan.setup.mesh.n_table; i++)
        EXPECT(isfinite(plan.setup.mesh_table[i]), "entry %d of the table", i);
    remarks_destroy(&remarks);
    setup_destroy(&(Setup){.charge = plan.setup.charge, .lj = plan.setup.lj, .mesh_table = plan.setup.mesh_table});
    return plan;
}

static void check_setting(Model *model, int order, double tolerance, double spacing_nm)
{
    Params *params = &model->input.params;
    params->pme_order = order;
    params->ewald_rtol = tolerance;
    params->fourier_spacing_nm = spacing_nm;
    for (int tuned = 0; tuned < 2; tuned++) {
        const Plan plan = plan_of(model, (SetupOptions){.on_gpu = order % 2, .tune_pme = tuned, .n_ranks = 1});
        const MeshSummary chosen = plan.setup.mesh_chosen, of_mdp = plan.setup.mesh_of_mdp;
        const double rounding = 0.005; /* kJ/mol/nm */
        EXPECT(plan.status == OK && chosen.order >= MIN_SPLINE_ORDER && chosen.order <= MAX_SPLINE_ORDER, "order %d",
               order);
        const bool accurate = chosen.error_estimate <= fmax((tuned ? 0.92 : 1.06) * of_mdp.error_estimate, rounding);
        const bool has_order = order >= MIN_SPLINE_ORDER && order <= MAX_SPLINE_ORDER;
        const bool within_reach = tuned || (tolerance >= 1e-6 && order <= MAX_SPLINE_ORDER);
        EXPECT(accurate || !within_reach, "order %d, tolerance %g, spacing %g: %g for %g", order, tolerance, spacing_nm,
               chosen.error_estimate, of_mdp.error_estimate);
        EXPECT(plan.n_notes == (size_t)(!accurate + (!tuned && !has_order)), "order %d, tolerance %g: %zu notes", order,
               tolerance, plan.n_notes);
        if (tuned)
            continue;
        EXPECT(memcmp(chosen.size, of_mdp.size, sizeof chosen.size) == 0 && (chosen.order == order) == has_order,
               "order %d, tolerance %g, spacing %g", order, tolerance, spacing_nm);
        EXPECT_NEAR(screening_stored_energy(&plan.setup.pair, 0.0) / ewald_beta(tolerance), M_2_SQRTPI, 0.02,
                    "the splitting at tolerance %g", tolerance);
    }
}

int main(void)
{
    Model *model = model_create((Box){2.2, 0.0, 2.2, 1.1, 1.1, 1.9});
    model_fill_with_water(model, THREE_SITE_WATER, 0.31);
    Params *params = &model->input.params;
    params->coulomb = COULOMB_PME;
    const int orders[] = {3, 4, 5, 6, 12};
    for (size_t o = 0; o < COUNT(orders); o++) {
        check_setting(model, orders[o], 1e-5, 0.12);
        check_setting(model, orders[o], 1e-6, 0.12);
        check_setting(model, orders[o], 1e-2, 0.5);
        check_setting(model, orders[o], 1e-12, 0.04);
    }

    check_setting(model, 4, 1e-5, 0.12);
    const Plan one = plan_of(model, (SetupOptions){.tune_pme = true, .n_ranks = 1});
    const Plan many = plan_of(model, (SetupOptions){.tune_pme = true, .n_ranks = 64});
    EXPECT(one.setup.mesh_chosen.error_estimate == many.setup.mesh_chosen.error_estimate, "ranks change the choice");

    model->input.state.globals.box = cubic_box(1e6);
    const Plan huge = plan_of(model, (SetupOptions){.tune_pme = true, .n_ranks = 1});
    EXPECT(huge.status == BAD_INPUT && strstr(huge.err.cure, "box"), "%s", huge.err.cause);

    params->epsilon_r = 0.0;
    const Plan neutral = plan_of(model, (SetupOptions){.tune_pme = true, .n_ranks = 1});
    ConstantEnergies constants;
    electrostatic_constants(&neutral.setup, STATE_A, &constants);
    EXPECT(neutral.status == OK && neutral.setup.mesh.order == 0 && constants.self_energy == 0.0, "no charges");
    model_destroy(model);
    return test_result();
}
