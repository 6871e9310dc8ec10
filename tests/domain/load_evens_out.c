/* In a slab with a dense half, a thin half and a vacuum, the counted work becomes equal, and the same way each time. */
#include "tests/support/expect.h"
#include "tests/support/probe.h"

enum { N_ATOMS = 6000, N_SEARCHES = 12 };

/* The atoms exert no force and stand still, so only the boundaries move. */
static Model *uneven_slab(void)
{
    Model *model = model_create((Box){.ax = 5.0, .by = 5.0, .cz = 24.0});
    for (int i = 0; i < N_ATOMS; i++) {
        const double x = 5.0 * model_random(model), y = 5.0 * model_random(model), z = model_random(model);
        model_add_atom(model, (Atom){.x_nm = {x, y, i % 4 ? 3.0 + 4.0 * z : 7.0 + 6.0 * z}});
    }
    return model;
}

static Imbalance imbalance_on(Rig rig, const Model *model, DomainOptions split)
{
    rig.split = split;
    Probe *probe = probe_open(&rig, model);
    probe_advance(probe, N_SEARCHES, 0);
    const Imbalance seen = domain_imbalance(probe->domain);
    probe_close(probe);
    return seen;
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    const ListPlan list = {.search_interval = 1, .prune_interval = 1, .outer_nm = 1.0, .inner_nm = 1.0};
    rig.list = &list;
    Model *model = uneven_slab();
    for (int across = 1; across <= 2; across++) {
        const DomainOptions moving = {.cells = {across, 1, 0}}, fixed = {.cells = {across, 1, 0}, .equal_cells = true};
        const Imbalance equal = imbalance_on(rig, model, fixed), moved = imbalance_on(rig, model, moving);
        EXPECT(equal.first > 0.9 && equal.last == equal.first, "equal cells: %.3f, then %.3f", equal.first, equal.last);
        EXPECT(moved.first > 0.1 && moved.first < 0.6 * equal.first, "equal numbers of atoms: %.3f", moved.first);
        EXPECT(moved.n_searches == N_SEARCHES && moved.last < 0.04, "after balancing: %.3f", moved.last);
        EXPECT(imbalance_on(rig, model, moving).mean == moved.mean, "a second run went another way");
    }
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
