/* Over 1,000 steps of the peptide, with PME and a barostat, the conserved energy is that of one rank, every atom has
 * one owner, and the last step has all its bonded terms. */
#include "base/memory.h"
#include "tests/domain/compare.h"
#include "tests/support/expect.h"

#include <stdlib.h>

enum { N_SAMPLES = 10, STEPS_A_SAMPLE = 100 };

/* Rounding takes some 400 steps to part two runs. From then on, the integrator's wobble of 2.5 kJ/mol is their own, so
 * the lone rank runs no further than this, and later samples are held against its last. */
enum { SAMPLES_TOGETHER = 2 };
#define TOGETHER_KJ_MOL 0.3
#define APART_KJ_MOL 15.0

static void expect_one_owner(const Probe *probe)
{
    const int32_t n_atoms = probe->setup.system->n_atoms;
    const LocalAtoms *atoms = domain_atoms(probe->domain);
    double *n_owners = NEW(double, n_atoms);
    for (int32_t i = 0; i < atoms->n_home; i++)
        n_owners[atoms->id[i]]++;
    ranks_sum_doubles(probe->rig.ranks, n_owners, (size_t)n_atoms);
    int32_t n_wrong = 0;
    for (int32_t id = 0; id < n_atoms; id++)
        n_wrong += n_owners[id] != 1.0;
    EXPECT(n_wrong == 0, "%d atoms do not have one owner", n_wrong);
    free(n_owners);
}

static Probe *run(const Rig *rig, const Model *model, int n_samples, double *conserved)
{
    Probe *probe = probe_open(rig, model);
    for (int k = 0; k <= n_samples; k++) {
        conserved[k] = probe_advance(probe, k == 0 ? 1 : STEPS_A_SAMPLE, WANT_ALL)->observables.conserved;
        expect_one_owner(probe);
    }
    return probe;
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    rig.tune_pme = true;
    rig.split.n_transforming = 1 + ranks_count(rig.ranks) / 2;
    Model *model = model_read(TARN_SOURCE "/inputs/peptide");
    double alone[SAMPLES_TOGETHER + 1] = {0}, split[N_SAMPLES + 1];
    if (ranks_index(rig.ranks) == 0) {
        const Rig one = {.backend = rig.backend, .ranks = ranks_alone(), .n_threads = 1, .tune_pme = true};
        probe_close(run(&one, model, SAMPLES_TOGETHER, alone));
        ranks_stop(one.ranks);
    }
    ranks_broadcast(rig.ranks, alone, sizeof alone);
    Probe *probe = run(&rig, model, N_SAMPLES, split);
    for (int k = 0; k <= N_SAMPLES; k++)
        EXPECT_NEAR(split[k], alone[MIN(k, SAMPLES_TOGETHER)], k <= SAMPLES_TOGETHER ? TOGETHER_KJ_MOL : APART_KJ_MOL,
                    "at step %d", k * STEPS_A_SAMPLE);

    probe_keep_snapshot(probe);
    Snapshot fresh = evaluate_alone(&rig, model, &probe->state);
    for (TermKind kind = 0; kind < N_TERM_KINDS; kind++)
        EXPECT_NEAR(probe->snapshot.observables.energy[kind], fresh.observables.energy[kind], 1e-3, "terms of kind %d",
                    kind);
    free(fresh.force);
    probe_close(probe);
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
