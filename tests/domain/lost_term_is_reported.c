/* If the ranks together take one bonded term too few or too many, all of them fail. */
#include "tests/domain/scenes.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <string.h>

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    Model *model = scene_create(SMALLEST_BOX);
    Probe *probe = probe_open(&rig, model);
    for (int surplus = -1; surplus <= 1; surplus++) {
        int64_t n_taken[N_TERM_KINDS] = {0};
        if (ranks_index(rig.ranks) == ranks_count(rig.ranks) - 1) {
            for (int kind = 0; kind < N_TERM_KINDS; kind++)
                n_taken[kind] = (int64_t)probe->setup.bonded.terms[kind].n;
            n_taken[TERM_CMAP] += surplus;
        }
        Error err = {0};
        const Status status = domain_check_terms(probe->domain, n_taken, &err);
        EXPECT(status == (surplus == 0 ? OK : RUN_FAILED), "with a surplus of %d", surplus);
        EXPECT(surplus == 0 || strstr(err.cause, "5-atom"), "%s", err.cause);
    }
    probe_close(probe);
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
