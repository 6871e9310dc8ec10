/* The pull code keeps count of the steps, through searches, graphs, rehearsals and restarts: in its references, its
 * rows, the centres that it follows, its impulses and its errors. */
#include "model/pull_start.h"
#include "tests/minimise/descend.h"
#include "tests/pull/pulled.h"
#include "tests/support/expect.h"

#include <string.h>

static Model *pair_apart(double distance_nm, float speed, PullCoordinate c)
{
    Model *model = model_create(cubic_box(4.0));
    model_add_atom(model, (Atom){.x_nm = {1.0, 1.0, 3.5}});
    add_group(model, 0);
    model_add_atom(model, (Atom){.x_nm = {1.0, 1.0, 3.5 + distance_nm}, {0.0f, 0.0f, speed}});
    add_group(model, 1);
    c.groups[0] = 1;
    c.groups[1] = 2;
    c.vector[2] = c.geometry != PULL_DISTANCE;
    c.k_b = c.k;
    add_coordinate(model, c);
    model->input.params.dt_ps = 0.01;
    return model;
}

/* An atom flies several boxes far, beside its reference. */
static void rows_show_each_sampled_step(const Rig *rig)
{
    Model *model = pair_apart(
        0.5, 4.0f, (PullCoordinate){.geometry = PULL_DIRECTION_PERIODIC, .reference = -8.0, .rate_per_ps = 4.0});
    model->input.params.t0_ps = 2.0;
    model->input.params.first_step = model->input.state.step = 3;
    model->input.system.pull->nstxout = 4;
    model->input.system.pull->nstfout = 6;
    Probe *probe = open_pulled(rig, model);
    int64_t step = 4;
    for (int block = 0; block < 3; block++) {
        const Snapshot *seen = advance_pulled(probe, block == 1 ? 1 : 140, block ? 0 : WANT_ENERGIES);
        for (int row = 0; row < seen->n_pull_rows; row++, step += 2) {
            EXPECT_NEAR(seen->pull_rows[row].reference, 0.04 * (double)step, 1e-12, "step %d", (int)step);
            EXPECT_NEAR(seen->pull_rows[row].value, 0.5 + 0.04 * (double)(step - 3), 1e-5, "step %d", (int)step);
        }
        EXPECT(step > seen->step && step <= seen->step + 2, "rows up to %d at step %d", (int)step, (int)seen->step);
    }
    close_pulled(probe);
    model_destroy(model);
}

/* A group spreads until its ends are more than half a box apart. Only its last centre still tells the images. */
static void centres_are_followed(const Rig *rig)
{
    Model *model = model_create(cubic_box(4.0));
    model_add_atom(model, (Atom){.x_nm = {1.0, 1.0, 0.1}, {0.0f, 0.0f, 7.0f}});
    model_add_atom(model, (Atom){.x_nm = {1.0, 2.0, -0.1}, {0.0f, 0.0f, -3.0f}});
    add_group(model, 0);
    add_coordinate(model, (PullCoordinate){.geometry = PULL_DIRECTION, .groups = {0, 1}, .vector = {0, 0, 1}});
    model->input.system.pull->follows_centres = true;
    model->input.params.dt_ps = 0.01;
    Probe *probe = open_pulled(rig, model);
    const Snapshot *seen = advance_pulled(probe, 30, WANT_ALL | WANT_RESUMPTION);
    EXPECT_NEAR(seen->pull_rows[29].value, 0.02 * 29, 1e-6, "followed");
    EXPECT_NEAR(seen->pull_centres_nm[1][2], 0.02 * 28, 1e-6, "the centre that the step began with");
    const double value = seen->pull_rows[29].value;
    probe_keep_snapshot(probe);
    probe->state.pull_centres_nm = probe->snapshot.pull_centres_nm;
    probe_restart(probe);
    EXPECT(advance_pulled(probe, 1, 0)->pull_rows[0].value == value, "resumed");
    close_pulled(probe);
    model_destroy(model);
}

static void slow_pull_acts_in_impulses(const Rig *rig, int slow_forces)
{
    Model *model = pair_apart(0.5, 0.0f, (PullCoordinate){PULL_CONSTANT_FORCE, PULL_DIRECTION, .k = -120.0});
    model->input.params.mts_factor = 3;
    model->input.params.slow_forces = slow_forces;
    Probe *probe = open_pulled(rig, model);
    for (int n_steps = 1; n_steps < 5; n_steps++) {
        const Snapshot *seen = advance_pulled(probe, n_steps, WANT_ALL);
        const int64_t n_kicks = slow_forces & SLOW_PULL ? (seen->step + 2) / 3 * 3 : seen->step;
        EXPECT_NEAR(seen->velocity[1].z, 0.1 * (double)n_kicks, 1e-6, "step %d", (int)seen->step);
        EXPECT_NEAR(seen->force[1].z, 120.0, 1e-4, "step %d", (int)seen->step);
    }
    close_pulled(probe);
    model_destroy(model);
}

static void minimisation_takes_no_time(const Rig *rig)
{
    Model *model = pair_apart(0.5, 0.0f, (PullCoordinate){.reference = 0.7, .rate_per_ps = 2.0, .k = 1000.0});
    model->input.params.t0_ps = 0.25;
    const Minimum m = minimise(rig, model, INTEGRATOR_CG, 0.01, 200);
    const Snapshot *seen = &m.probe->snapshot;
    EXPECT_NEAR((uint32_t)(seen->position[1].c - seen->position[0].c) / UNITS_PER_BOX * 4.0, 1.2, 2e-5, "the minimum");
    probe_close(m.probe);
    model_destroy(model);
}

static void expect_error(Status status, const Error *err, const char *words)
{
    EXPECT(status != OK && strstr(err->cause, words), "'%s' lacks '%s'", status == OK ? "" : err->cause, words);
}

static void trouble_names_its_step(const Rig *rig, Model *model, const char *words)
{
    Error err;
    Probe *probe = open_pulled(rig, model);
    expect_error(probe_try_advance(probe, 30, 0, &err), &err, words);
    close_pulled(probe);
    model_destroy(model);
}

static void structure_is_read(void)
{
    Error err;
    Model *model = pair_apart(0.7, 0.0f, (PullCoordinate){.reference = -0.2});
    Input *input = &model->input;
    Pull *pull = input->system.pull;
    expect_error(pull_read_structure(&input->system, &input->params, &input->state, NO_ORIGIN, &err), &err, "negative");
    pull->counts_from_start[0] = true;
    EXPECT(pull_read_structure(&input->system, &input->params, &input->state, NO_ORIGIN, &err) == OK, "%s", err.cause);
    EXPECT_NEAR(pull->coordinates[0].reference, 0.5, 1e-7, "counted from the start");
    pull->coordinates[0].groups[1] = add_cloud(model, 30, dvec3(1.0, 1.0, 0.0), dvec3(3.0, 0.5, 0.5));
    expect_error(pull_read_structure(&input->system, &input->params, &input->state, NO_ORIGIN, &err), &err,
                 "pull group 3 reaches");
    pull->coordinates[0].uses_axis[0] = false;
    EXPECT(pull_read_structure(&input->system, &input->params, &input->state, NO_ORIGIN, &err) == OK, "%s", err.cause);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    rows_show_each_sampled_step(&rig);
    slow_pull_acts_in_impulses(&rig, SLOW_PULL);
    trouble_names_its_step(&rig,
                           pair_apart(1.75, 1.0f, (PullCoordinate){.reference = 1.0, .k = 1e-3, .rate_per_ps = -9.5}),
                           "at step 11, the reference of pull coordinate 1 is a negative");
    trouble_names_its_step(&rig, pair_apart(1.755, 1.0f, (PullCoordinate){.geometry = PULL_DIRECTION}),
                           "at step 21, pull groups 1 and 2 of pull coordinate 1 are more than 0.49");
    trouble_names_its_step(
        &rig, pair_apart(0.1, -1.5f, (PullCoordinate){PULL_CONSTRAINT, .reference = 0.1, .rate_per_ps = -1.5}),
        "at step 6, the reference of pull coordinate 1 is a distance that is not positive");
    trouble_names_its_step(&rig, pair_apart(0.0, 0.0f, (PullCoordinate){PULL_CONSTRAINT, .reference = 0.1}),
                           "at step 0, pull groups 1 and 2 coincide");
    Model *beside = pair_apart(0.5, 0.0f, (PullCoordinate){.geometry = PULL_CYLINDER});
    beside->input.state.velocity[1].x = 9.0f;
    trouble_names_its_step(&rig, beside, "at step 14, no atom of pull group 1 lies in the cylinder");
    minimisation_takes_no_time(&rig);
    rig.reproducible = true;
    centres_are_followed(&rig);
    slow_pull_acts_in_impulses(&rig, SLOW_PULL);
    slow_pull_acts_in_impulses(&rig, SLOW_ANGLES);
    structure_is_read();
    rig_stop(&rig);
    return test_result();
}
