/* Forces, energies and the virial are those of one rank, on every grid of domains. */
#include "tests/domain/compare.h"
#include "tests/domain/scenes.h"
#include "tests/support/expect.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    rig.tune_pme = true; /* its screening has a low degree, and so little rounding */
    const ListPlan list = {.search_interval = 10, .prune_interval = 5, .outer_nm = 0.8, .inner_nm = 0.75};
    rig.list = &list;
    for (Scene scene = 0; scene < N_SCENES; scene++) {
        Model *model = scene_create(scene);
        Snapshot reference = evaluate_alone(&rig, model, &model->input.state);
        Rig split = rig;
        while (next_grid(split.cells, ranks_count(rig.ranks))) {
            Probe *probe = probe_open(&split, model);
            const Deviation off = deviation_from(&reference, probe_evaluate(probe), model->input.system.n_atoms);
            EXPECT(off.force < 2e-5 && off.energy < 5e-5 && off.virial < 1e-4,
                   "%s on %d x %d x %d: force %.1e, energy %.1e, virial %.1e", scene_names[scene], split.cells[0],
                   split.cells[1], split.cells[2], off.force, off.energy, off.virial);
            probe_close(probe);
        }
        free(reference.force);
        model_destroy(model);
    }
    rig_stop(&rig);
    return test_result();
}
