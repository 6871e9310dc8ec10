/* After a run in which every atom has changed hands, the last step equals a fresh evaluation on one rank. */
#include "tests/domain/compare.h"
#include "tests/domain/scenes.h"
#include "tests/support/expect.h"

#include <stdlib.h>

/* The last step is neither a search nor a prune. */
enum { N_STEPS = 63 };

/* The whole system drifts by more than half its box, which moves no atom against another. */
static void set_adrift(Model *model)
{
    const Box box = model->input.state.globals.box;
    const double speed = 0.55 / (N_STEPS * model->input.params.dt_ps);
    const Vec3 velocity = transform(triangle_of(box), vec3((float)speed, (float)-speed, (float)speed));
    for (int32_t i = 0; i < model->input.system.n_atoms; i++)
        model->input.state.velocity[i] = model->input.system.mass_u[i] > 0.0 ? velocity : vec3(0.0f, 0.0f, 0.0f);
}

static int32_t count_new(const LocalAtoms *atoms, const bool *was_home)
{
    int32_t n = 0;
    for (int32_t i = 0; i < atoms->n_home; i++)
        n += !was_home[atoms->id[i]];
    return n;
}

static void run_scene(const Rig *rig, Scene scene)
{
    Model *model = scene_create(scene);
    const int32_t n_atoms = model->input.system.n_atoms;
    set_adrift(model);
    Probe *probe = probe_open(rig, model);
    probe_advance(probe, 1, 0);
    const LocalAtoms *atoms = domain_atoms(probe->domain);
    bool *was_home = calloc((size_t)n_atoms, sizeof *was_home);
    for (int32_t i = 0; i < atoms->n_home; i++)
        was_home[atoms->id[i]] = true;

    const Snapshot *last = probe_advance(probe, N_STEPS - 1, WANT_ALL);
    double n_moved = count_new(atoms, was_home);
    ranks_sum_doubles(rig->ranks, &n_moved, 1);
    EXPECT(ranks_count(rig->ranks) == 1 || n_moved > 0.7 * n_atoms, "%s: %g of %d atoms changed hands",
           scene_names[scene], n_moved, n_atoms);

    probe_keep_snapshot(probe);
    Snapshot fresh = evaluate_alone(rig, model, &probe->state);
    const Deviation off = deviation_from(&fresh, last, n_atoms);
    EXPECT(off.force < 2e-5 && off.energy < 5e-5 && off.virial < 1e-4, "%s: force %.1e, energy %.1e, virial %.1e",
           scene_names[scene], off.force, off.energy, off.virial);
    free(fresh.force);
    free(was_home);
    probe_close(probe);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    rig.tune_pme = true; /* its screening has a low degree, and so little rounding */
    const ListPlan list = {.search_interval = 10, .prune_interval = 5, .outer_nm = 0.9, .inner_nm = 0.8};
    rig.list = &list;
    for (Scene scene = 0; scene < N_SCENES; scene++) {
        rig.split.equal_cells = scene == EMPTY_DOMAINS; /* else the cuts would follow the droplet */
        run_scene(&rig, scene);
    }
    rig_stop(&rig);
    return test_result();
}
