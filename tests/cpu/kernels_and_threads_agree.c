/* A short run of the peptide is the same, to rounding, on every instruction set and number of threads, and the same
 * bit for bit when it is repeated. */
#include "base/memory.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <stdlib.h>
#include <string.h>

enum { N_STEPS = 12 };

static double relative_difference(const Vec3 *a, const Vec3 *b, int32_t n)
{
    double difference = 0.0, size = 0.0;
    for (int32_t i = 0; i < n; i++) {
        difference += vec_dot(vec_sub(a[i], b[i]), vec_sub(a[i], b[i]));
        size += vec_dot(b[i], b[i]);
    }
    return sqrt(difference / size);
}

static void compare(const Snapshot *got, const Snapshot *wanted, int32_t n, const char *name)
{
    EXPECT_NEAR(relative_difference(got->force, wanted->force, n), 0.0, 1e-4, "%s", name);
    EXPECT_NEAR(relative_difference(got->velocity, wanted->velocity, n), 0.0, 1e-4, "%s", name);
    const Observables *a = &got->observables, *b = &wanted->observables;
    for (int e = 0; e < N_ENERGIES; e++)
        EXPECT_NEAR(a->energy[e], b->energy[e], 1e-6 * fabs(b->potential), "%s, energy %d", name, e);
    EXPECT_NEAR(a->kinetic, b->kinetic, 1e-5 * b->kinetic, "%s", name);
    for (int c = 0; c < N_TENSOR; c++)
        EXPECT_NEAR(a->virial[c], b->virial[c], 1e-4 * b->kinetic, "%s, virial %d", name, c);
}

static void try_instruction_set(Rig rig, const Model *model, const char *name, const Snapshot *wanted)
{
    const int32_t n = model->input.system.n_atoms;
    setenv("TARN_SIMD", name, 1);
    Probe *probe;
    Error err;
    if (probe_try_open(&probe, &rig, model, &err) == OK) {
        compare(probe_advance(probe, N_STEPS, WANT_ALL), wanted, n, name);
        Vec3 *first = memcpy(NEW(Vec3, n), probe->snapshot.force, (size_t)n * sizeof(Vec3));
        probe_restart(probe);
        EXPECT(relative_difference(probe_advance(probe, N_STEPS, WANT_ALL)->force, first, n) == 0.0, "%s", name);
        free(first);
    } else {
        EXPECT(strstr(err.cause, "TARN_SIMD"), "%s", err.cause);
    }
    probe_close(probe);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    Model *model = model_read(TARN_SOURCE "/inputs/peptide");
    for (int order = 4; order <= 6; order++) {
        model->input.params.pme_order = order;
        setenv("TARN_SIMD", "portable", 1);
        rig.n_threads = 1;
        Probe *plain = probe_open(&rig, model);
        const Snapshot *wanted = probe_advance(plain, N_STEPS, WANT_ALL);
        const char *const names[] = {"portable", "avx2", "avx512"};
        for (size_t s = 0; s < COUNT(names); s++) {
            rig.n_threads = 2 + (int)s * (order - 3);
            try_instruction_set(rig, model, names[s], wanted);
        }
        probe_close(plain);
    }
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
