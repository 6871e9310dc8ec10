/* A reproducible run gives the same bits whatever the order of the GPU's threads, with graphs and without, in any
 * blocks with any output, and when it is resumed at a search. */
#include "tests/reprod/scenes.h"
#include "tests/support/expect.h"

#include <stdlib.h>
#include <string.h>

enum { SEARCH_STEPS = 8, RESUMED_STEP = 2 * SEARCH_STEPS, LAST_STEP = 3 * SEARCH_STEPS + 1 };

typedef struct {
    Probe *probe;
    GroupEnergies groups[SCENE_GROUP_PAIRS];
} Run;

static void open_run(Run *run, Rig rig, const Model *model, const char *seed)
{
    static const ListPlan list = {SEARCH_STEPS, SEARCH_STEPS / 2, .outer_nm = 0.95, .inner_nm = 0.92};
    setenv("TARN_EMULATOR_SEED", seed, true);
    rig.list = &list;
    *run = (Run){.probe = probe_open(&rig, model)};
    run->probe->snapshot.group_energies = run->groups;
}

static const Snapshot *run_to(const Run *run, int64_t step, int wants)
{
    return probe_advance(run->probe, step + 1 - run->probe->next_step, wants);
}

static bool same_bits(const void *a, const void *b, size_t bytes)
{
    return memcmp(a, b, bytes) == 0;
}

static bool end_alike(const Run *one, const Run *other)
{
    const Snapshot *a = &one->probe->snapshot, *b = &other->probe->snapshot;
    const size_t n = (size_t)one->probe->setup.system->n_atoms;
    return same_bits(a->position, b->position, n * sizeof(Position)) &&
           same_bits(a->velocity, b->velocity, n * sizeof(Vec3)) && same_bits(a->force, b->force, n * sizeof(Vec3)) &&
           same_bits(&a->observables, &b->observables, sizeof(Observables)) &&
           same_bits(&a->alchemy, &b->alchemy, sizeof(LambdaEnergies)) &&
           same_bits(one->groups, other->groups, sizeof one->groups);
}

/* An ordinary run has the same forces but for rounding, which on the emulator depends on the seed. */
static void compare_with_ordinary(Rig rig, const Model *model, const Snapshot *exact, const char *name,
                                  bool must_differ)
{
    rig.reproducible = false;
    Run runs[2];
    for (int k = 0; k < 2; k++) {
        open_run(&runs[k], rig, model, k ? "5" : "4");
        run_to(&runs[k], exact->step, WANT_ALL);
    }
    const Snapshot *seen = &runs[0].probe->snapshot;
    double errors = 0.0, squares = 0.0;
    for (int32_t i = 0; i < model->input.system.n_atoms; i++) {
        const Vec3 error = vec_sub(exact->force[i], seen->force[i]);
        errors += vec_dot(error, error);
        squares += vec_dot(seen->force[i], seen->force[i]);
    }
    EXPECT(errors < 1e-10 * squares, "%s: the forces differ by %g", name, sqrt(errors / squares));
    EXPECT_NEAR(exact->observables.potential, seen->observables.potential, 1e-2, "%s", name);
    EXPECT_NEAR(exact->observables.virial[XX], seen->observables.virial[XX], 0.1, "%s", name);
    EXPECT(!must_differ || !end_alike(&runs[0], &runs[1]), "%s: the seed changes nothing", name);
    for (int k = 0; k < 2; k++)
        probe_close(runs[k].probe);
}

static void check(Rig rig, const Scene *scene, bool is_emulated)
{
    Model *model = scene->create();
    Run unbroken, watched, resumed;
    open_run(&unbroken, rig, model, "1");
    run_to(&unbroken, LAST_STEP, WANT_ALL | WANT_FOREIGN);

    rig.time_stages = true;
    open_run(&watched, rig, model, "2");
    compare_with_ordinary(rig, model, run_to(&watched, 1, WANT_ALL), scene->name, is_emulated && scene == scenes);
    run_to(&watched, 4, WANT_ENERGIES); /* of a barostat, so that it is not rehearsed */
    run_to(&watched, 6, WANT_ENERGIES);
    run_to(&watched, 7, 0);
    run_to(&watched, 11, WANT_FORCES);
    run_to(&watched, 14, WANT_POSITIONS);
    open_run(&resumed, rig, model, "3");
    probe_resume(resumed.probe, run_to(&watched, RESUMED_STEP, WANT_POSITIONS | WANT_VELOCITIES | WANT_RESUMPTION));
    run_to(&resumed, RESUMED_STEP, WANT_ALL);
    run_to(&resumed, LAST_STEP, WANT_ALL | WANT_FOREIGN);
    run_to(&watched, LAST_STEP, WANT_ALL | WANT_FOREIGN);

    EXPECT(end_alike(&unbroken, &watched), "%s: a second run differs", scene->name);
    EXPECT(end_alike(&unbroken, &resumed), "%s: a resumed run differs", scene->name);
    probe_close(unbroken.probe);
    probe_close(watched.probe);
    probe_close(resumed.probe);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    rig.reproducible = true;
    rig.n_threads = 2;
    for (size_t k = 0; k < n_scenes; k++)
        check(rig, &scenes[k], argc > 1 && strcmp(argv[1], "emulated") == 0);
    rig_stop(&rig);
    return test_result();
}
