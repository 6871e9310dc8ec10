/* Pull constraints hold from the first state on, do no work, and give the force, the virial and the temperature that
 * mechanics demands. */
#include "base/memory.h"
#include "tests/pull/pulled.h"
#include "tests/support/expect.h"

static double distance_between(const Model *model, const Snapshot *seen, int from, int to)
{
    const System *system = &model->input.system;
    return dvec_length(nearest_by_trial(seen->box, centre_by_mass(system, to, seen->box, seen->position),
                                        centre_by_mass(system, from, seen->box, seen->position)));
}

/* Two atoms circle each other across a face of the box. */
static void dumbbell_turns(const Rig *rig)
{
    Model *model = model_create(cubic_box(4.0));
    model_add_atom(model, (Atom){.x_nm = {-0.3, 1.0, 1.0}, {0.0f, 1.5f, 0.0f}, .mass_u = 10.0});
    add_group(model, 0);
    model_add_atom(model, (Atom){.x_nm = {0.2, 1.0, 1.0}, {0.4f, -0.5f, 0.0f}, .mass_u = 30.0});
    add_group(model, 1);
    add_coordinate(model, (PullCoordinate){PULL_CONSTRAINT, PULL_DISTANCE, .groups = {1, 2}, .reference = 0.8});
    model->input.params.continuation = false;
    Probe *probe = open_pulled(rig, model);
    const double turning = 0.5 * 7.5 * 2.0 * 2.0, gliding = 0.5 * 40.0 * 0.3 * 0.3;
    for (int n_steps = 1; n_steps <= 40; n_steps += 39) {
        const Snapshot *seen = advance_pulled(probe, n_steps, WANT_ALL);
        EXPECT_NEAR(distance_between(model, seen, 1, 2), 0.8, 2e-7, "step %d", (int)seen->step);
        EXPECT_NEAR(seen->observables.kinetic, turning + gliding, 2e-3, "step %d", (int)seen->step);
        EXPECT_NEAR(seen->pull_rows[n_steps - 1].force, -2.0 * turning / 0.8, 0.5, "the centripetal force");
        EXPECT_NEAR(trace(seen->observables.virial), turning, 0.2, "a rigid body's turning exerts no pressure");
        EXPECT_NEAR(seen->observables.temperature_k, 2.0 * seen->observables.kinetic / (5.0 * BOLTZMANN_KJ_MOL_K), 1e-3,
                    "five degrees");
    }
    close_pulled(probe);
    model_destroy(model);
}

/* Constraints join three groups of four-site water, at one of which a spring pulls. */
static void triangle_conserves_energy(const Rig *rig)
{
    Model *model = model_create(cubic_box(4.0));
    for (int g = 0; g < 3; g++) {
        const int32_t first = model_add_water(model, FOUR_SITE_WATER, (double[]){0.7 * g - 0.5, 0.6 * (g == 1), 0.0});
        model_add_water(model, FOUR_SITE_WATER, (double[]){0.7 * g - 0.5, 0.6 * (g == 1), 0.32});
        add_group(model, first);
    }
    const double lengths_nm[] = {0.9, 0.95, 1.35};
    for (int g = 0; g < 3; g++)
        add_coordinate(model, (PullCoordinate){PULL_CONSTRAINT, PULL_DISTANCE, .groups = {1 + g, 1 + (g + 1) % 3},
                                               .reference = lengths_nm[g]});
    add_coordinate(model, (PullCoordinate){PULL_UMBRELLA, PULL_DISTANCE, .groups = {0, 2}, .origin_nm = {0.4, 0.9, 0.5},
                                           .k = 1000.0, .k_b = 1000.0});
    Params *params = &model->input.params;
    params->continuation = false;
    params->dt_ps = 0.0005;
    params->rcoulomb_nm = params->rvdw_nm = 1.8;
    Probe *probe = open_pulled(rig, model);
    const Observables first = advance_pulled(probe, 1, WANT_ALL)->observables;
    const Snapshot *seen = advance_pulled(probe, 100, WANT_ALL);
    const double released = first.energy[ENERGY_PULL] - seen->observables.energy[ENERGY_PULL];
    EXPECT(released > 3.0, "the spring has released only %g kJ/mol", released);
    EXPECT_NEAR(seen->observables.conserved, first.conserved, 0.02, "energy");
    for (int g = 0; g < 3; g++)
        EXPECT_NEAR(distance_between(model, seen, 1 + g, 1 + (g + 1) % 3), lengths_nm[g], 2e-6, "side %d", g);
    const Lattice lattice = lattice_of(seen->box);
    const Vec3 arm = separation(&lattice, seen->position[WATER_SITE], seen->position[0]);
    const Vec3 first_arm =
        separation(&lattice, model->input.state.position[WATER_SITE], model->input.state.position[0]);
    EXPECT_NEAR(sqrtf(vec_dot(arm, arm)), sqrtf(vec_dot(first_arm, first_arm)), 3e-7, "the site stays with its water");
    close_pulled(probe);
    model_destroy(model);
}

/* A weighted group is dragged away from a frozen one, against a constant force. With sd, it also meets friction. */
static void load_is_carried(const Rig *rig, Integrator integrator)
{
    Model *model = model_create(cubic_box(4.0));
    add_cloud(model, 2, dvec3(1.0, 1.0, 0.5), dvec3(0.3, 0.3, 0.3));
    add_cloud(model, 3, dvec3(1.5, 1.0, -0.5), dvec3(0.3, 0.3, 0.3));
    System *system = &model->input.system;
    system->frozen = NEW(uint8_t, system->n_atoms);
    system->frozen[0] = system->frozen[1] = FROZEN_WHOLLY;
    double *weights = system->pull->groups[2].weights = NEW(double, 3), moment = 0.0, spread = 0.0;
    for (int k = 0; k < 3; k++) {
        weights[k] = 1.0 + k;
        moment += weights[k] * system->mass_u[2 + k];
        spread += weights[k] * weights[k] * system->mass_u[2 + k];
    }
    PullCoordinate c = {PULL_CONSTRAINT,     PULL_DIRECTION,    .groups = {1, 2},
                        .vector = {0, 0, 1}, .reference = -1.0, .rate_per_ps = -0.5};
    add_coordinate(model, c);
    c.kind = PULL_CONSTANT_FORCE;
    c.k = c.k_b = 500.0;
    add_coordinate(model, c);
    Params *params = &model->input.params;
    params->continuation = false;
    params->dt_ps = 0.004;
    params->integrator = integrator;
    params->thermostats[0] = (Thermostat){.tau_ps = integrator == INTEGRATOR_SD ? 0.04 : -1.0};
    Probe *probe = open_pulled(rig, model);
    const Snapshot *seen = advance_pulled(probe, 20, WANT_ALL);
    const PullSample *last = &seen->pull_rows[(size_t)2 * 19];
    EXPECT_NEAR(last->value, -1.0 - 0.5 * 19 * 0.004, 3e-7, "integrator %d", integrator);
    /* The second constraint of sd makes up for the friction, and is no part of the force. */
    EXPECT_NEAR(last->force, 500.0, 1e-6 * moment * moment / spread / (0.004 * 0.004), "integrator %d", integrator);
    EXPECT_NEAR(seen->observables.virial[ZZ], 0.0, 1.0, "integrator %d", integrator);
    double speed = 0.0;
    for (int k = 0; k < 3; k++)
        speed += weights[k] * system->mass_u[2 + k] * seen->velocity[2 + k].z / moment;
    EXPECT_NEAR(speed, -0.5, 2e-4, "integrator %d", integrator);
    EXPECT(seen->position[0].c == model->input.state.position[0].c, "a frozen atom has moved");
    close_pulled(probe);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    dumbbell_turns(&rig);
    triangle_conserves_energy(&rig);
    load_is_carried(&rig, INTEGRATOR_MD);
    rig.reproducible = true;
    load_is_carried(&rig, INTEGRATOR_SD);
    rig_stop(&rig);
    return test_result();
}
