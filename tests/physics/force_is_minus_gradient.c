/* For every interaction, the force is minus the gradient of the energy, and is the same on a step without energies. */
#include "base/memory.h"
#include "tests/physics/exact.h"
#include "tests/physics/scenes.h"
#include "tests/support/expect.h"

#include <stdlib.h>

/* `how` holds a direction for each atom. Virtual sites follow their parents. */
static void displace(Probe *probe, const State *start, const void *how, double x)
{
    const Exact *direction = how;
    for (int32_t i = 0; i < probe->setup.system->n_atoms; i++) {
        probe->state.position[i] = start->position[i];
        probe_move_atom(probe, i, rounded(times(x, direction[i])));
    }
}

static void draw_direction(Model *model, Exact *direction)
{
    const System *system = &model->input.system;
    for (int32_t i = 0; i < system->n_atoms; i++)
        direction[i] = unit(gaussian(model));
    for (const VirtualSite *site = system->sites; site && site < system->sites + system->n_sites; site++)
        direction[site->site] = plus(
            plus(times(1.0 - site->a - site->b, direction[site->parents[0]]), site->a, direction[site->parents[1]]),
            site->b, direction[site->parents[2]]);
}

static void check(const Rig *rig, Scene scene)
{
    Probe *probe = probe_open(rig, scene.model);
    const int32_t n = scene.model->input.system.n_atoms;
    Exact *force = NEW(Exact, n), *direction = NEW(Exact, n);
    const Snapshot *seen = probe_evaluate(probe);
    double norm = 0.0;
    for (int32_t i = 0; i < n; i++) {
        force[i] = exact(seen->force[i]);
        norm = hypot(norm, length(force[i]));
    }
    EXPECT(norm > 10.0, "%s has no force to test", scene.name);

    probe_restart(probe);
    seen = probe_advance(probe, 1, WANT_FORCES);
    for (int32_t i = 0; i < n; i++)
        EXPECT_NEAR(length(minus(exact(seen->force[i]), force[i])), 0.0, 1e-6 * norm, "%s, atom %d", scene.name, i);

    for (int trial = 0; trial < 3; trial++) {
        draw_direction(scene.model, direction);
        double along = 0.0;
        for (int32_t i = 0; i < n; i++)
            along += dot(force[i], direction[i]);
        EXPECT_NEAR(along, -energy_slope(probe, displace, direction, scene.h_nm), 5e-4 * norm, "%s", scene.name);
    }
    free(force);
    free(direction);
    probe_close(probe);
    model_destroy(scene.model);
}

static Scene four_site_waters(void)
{
    Model *model = model_create(cubic_box(4.0));
    for (int i = 0; i < 3; i++)
        model_add_water(model, FOUR_SITE_WATER, (double[]){0.3 * i - 0.3, 0.1 * i, 2.0});
    return (Scene){"four-site waters", model, 2e-3};
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (size_t s = 0; s < n_scenes(); s++)
        check(&rig, scene_create(s));
    check(&rig, four_site_waters());
    rig_stop(&rig);
    return test_result();
}
