/* How the lists' radii and lifetimes answer to the mdp and to the system. */
#include "model/list_loss.h"
#include "tests/lists/beads.h"
#include "tests/support/expect.h"
#include "tests/support/require.h"

/* The loss of one fixed list tells how much motion and matter the plan reckons with. */
typedef struct {
    ListPlan plan;
    double fixed_list_bar;
} Outcome;

/* Destroys the model. */
static Outcome outcome_of(Model *model, bool on_gpu)
{
    Input *input = &model->input;
    Setup setup = {0};
    Remarks remarks = {0};
    Error err = {0};
    const SetupOptions options = {.on_gpu = on_gpu, .n_ranks = 1};
    require(setup_create(&setup, &input->system, &input->params, &input->state, options, &remarks, &err), &err);
    LossModel *losses = loss_model_create(&setup, &input->state, 310.0);
    const Outcome outcome = {setup.list, list_loss(losses, (ListKind){.cluster_atoms = {1, 1}}, 10, 1.15).lj_bar};

    const ListPlan plan = setup.list;
    EXPECT(plan.prune_interval >= 1 && plan.search_interval % plan.prune_interval == 0, "every %d and %d steps",
           plan.search_interval, plan.prune_interval);
    EXPECT(input->params.rvdw_nm <= plan.inner_nm && plan.inner_nm <= plan.outer_nm && plan.outer_nm < 2.0,
           "%g and %g nm", plan.outer_nm, plan.inner_nm);
    EXPECT(plan.drift_estimate >= 0.0 && plan.pressure_estimate_bar >= 0.0, "the estimates are no numbers");
    loss_model_destroy(losses);
    setup_destroy(&setup);
    remarks_destroy(&remarks);
    model_destroy(model);
    return outcome;
}

/* A measure of the speed that a plan allows for. */
static double buffer_nm_a_step(ListPlan plan)
{
    return (plan.inner_nm - 1.1) / plan.prune_interval + (plan.outer_nm - 1.1) / plan.search_interval;
}

static void check_tolerances(bool on_gpu)
{
    const ListPlan usual = outcome_of(bead_liquid(4.4), on_gpu).plan;
    EXPECT(usual.search_interval > 1 && usual.drift_estimate < 0.005 && usual.pressure_estimate_bar < 0.05,
           "every %d steps: %g kJ/mol/ps, %g bar", usual.search_interval, usual.drift_estimate,
           usual.pressure_estimate_bar);

    Model *model = bead_liquid(4.4);
    model->input.params.buffer_tolerance = 1e-6;
    EXPECT(outcome_of(model, on_gpu).plan.drift_estimate < 1e-6, "a tight tolerance of energy");

    model = bead_liquid(4.4);
    model->input.params.buffer_pressure_tolerance_bar = 0.005;
    EXPECT(outcome_of(model, on_gpu).plan.pressure_estimate_bar < 0.0005, "a tight tolerance of pressure");

    model = bead_liquid(4.4);
    model->input.params.buffer_pressure_tolerance_bar = -1.0;
    EXPECT(outcome_of(model, on_gpu).plan.pressure_estimate_bar > 2.0 * usual.pressure_estimate_bar,
           "none of pressure");

    model = bead_liquid(4.4);
    model->input.params.generate_k = 1200.0;
    EXPECT(buffer_nm_a_step(outcome_of(model, on_gpu).plan) > 1.3 * buffer_nm_a_step(usual), "a hot start");
}

static void check_temperatures(void)
{
    Model *model = bead_liquid(4.4);
    model->input.params.thermostats[0].reference_k = 1200.0;
    const ListPlan hot = outcome_of(model, true).plan;
    EXPECT(buffer_nm_a_step(hot) > 1.3 * buffer_nm_a_step(outcome_of(bead_liquid(4.4), true).plan), "a hot bath");

    model = bead_liquid(4.4);
    model->input.params.thermostats[0].annealing = (Annealing){ANNEAL_SINGLE, 3, {0, 10, 20}, {310, 1200, 310}};
    EXPECT(buffer_nm_a_step(outcome_of(model, true).plan) == buffer_nm_a_step(hot), "the top of an annealing");

    model = bead_liquid(4.4);
    model->input.params.thermostats[0].reference_k = 1200.0;
    model->input.params.integrator = INTEGRATOR_SD;
    model->input.params.nsttcouple = 0;
    EXPECT(buffer_nm_a_step(outcome_of(model, true).plan) == buffer_nm_a_step(hot), "the bath of sd");
}

static void check_fixed_lists(bool on_gpu)
{
    Model *model = bead_liquid(4.4);
    model->input.params.buffer_tolerance = -1.0;
    model->input.params.rlist_nm = 1.35;
    model->input.params.nstlist = 17;
    ListPlan plan = outcome_of(model, on_gpu).plan;
    EXPECT(plan.search_interval <= 17 && plan.inner_nm >= 1.35, "every %d steps, %g nm", plan.search_interval,
           plan.inner_nm);

    model = bead_liquid(4.4);
    model->input.params.nstlist = 1;
    plan = outcome_of(model, on_gpu).plan;
    EXPECT(plan.search_interval == 1 && plan.outer_nm == 1.1, "every %d steps, %g nm", plan.search_interval,
           plan.outer_nm);
}

static void check_systems(void)
{
    const double bulk_bar = outcome_of(bead_liquid(4.4), true).fixed_list_bar;
    EXPECT_NEAR(outcome_of(bead_liquid(44.0), true).fixed_list_bar, bulk_bar, 0.3 * bulk_bar, "vacuum dilutes nothing");

    Model *model = bead_liquid(4.4);
    model->input.params.nstpcouple = 20;
    model->input.params.tau_p_ps = 0.4;
    for (int d = 0; d < 3; d++)
        model->input.params.compressibilities_per_bar[d] = 3e-4;
    EXPECT(outcome_of(model, true).fixed_list_bar > 1.5 * bulk_bar, "a violent barostat");

    model = model_create(cubic_box(3.0));
    model_add_atom(model, (Atom){0});
    EXPECT(outcome_of(model, true).plan.outer_nm == 0.9, "an atom with nothing to miss");
}

/* With no limit on the drift, only the fear of collisions is left to thicken a list. In runs of such
 * beads, two close in by 1.06 nm in 1 ps and by 1.82 nm in 4 ps, once in 1e12 ps. */
static void check_collisions(void)
{
    Model *model = bead_liquid(4.4);
    Params *params = &model->input.params;
    params->buffer_tolerance = 100.0;
    params->buffer_pressure_tolerance_bar = -1.0;
    const double dt_ps = params->dt_ps;
    const ListPlan plan = outcome_of(model, true).plan;
    const double life_ps = plan.search_interval * dt_ps, measured_approach_nm = 1.06 * pow(life_ps, 0.4);
    EXPECT(plan.outer_nm - 0.38 > measured_approach_nm, "%g nm for %g ps", plan.outer_nm, life_ps);
}

int main(void)
{
    for (int on_gpu = 0; on_gpu <= 1; on_gpu++) {
        check_tolerances(on_gpu);
        check_fixed_lists(on_gpu);
    }
    check_temperatures();
    check_systems();
    check_collisions();
    return test_result();
}
