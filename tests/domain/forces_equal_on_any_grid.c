/* Forces, energies and the virial are those of one rank, on every grid of domains and however many ranks transform. */
#include "tests/domain/compare.h"
#include "tests/domain/scenes.h"
#include "tests/support/expect.h"

#include <stdlib.h>

/* More ranks run on the grid that tarn chooses. */
enum { MOST_RANKS_ON_EVERY_GRID = 8 };

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    rig.tune_pme = true; /* its screening has a low degree, and so little rounding */
    const ListPlan list = {.search_interval = 10, .prune_interval = 5, .outer_nm = 0.8, .inner_nm = 0.75};
    rig.list = &list;
    const int n_ranks = ranks_count(rig.ranks);
    for (Scene scene = 0; scene < N_SCENES; scene++) {
        Model *model = scene_create(scene);
        Snapshot reference = evaluate_alone(&rig, model, &model->input.state);
        rig.split = (DomainOptions){0};
        for (int turn = 0; n_ranks > MOST_RANKS_ON_EVERY_GRID ? turn < 1 : next_grid(rig.split.cells, n_ranks);
             turn++) {
            const int *cells = rig.split.cells;
            rig.split.n_transforming = n_ranks - (turn + 13 * (int)scene) % n_ranks;
            rig.split.equal_cells = (turn + scene) % 2 == 1;
            Probe *probe = probe_open(&rig, model);
            const Deviation off = deviation_from(&reference, probe_evaluate(probe), model->input.system.n_atoms);
            EXPECT(off.force < 2e-5 && off.energy < 5e-5 && off.virial < 1e-4,
                   "%s on %d x %d x %d, %d transforming: force %.1e, energy %.1e, virial %.1e", scene_names[scene],
                   cells[0], cells[1], cells[2], rig.split.n_transforming, off.force, off.energy, off.virial);
            probe_close(probe);
        }
        free(reference.force);
        model_destroy(model);
    }
    rig_stop(&rig);
    return test_result();
}
