/* Two ions at rest, which a spring flings across the box within the life of one pair list, stop the run on every rank.
 */
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <string.h>

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    const ListPlan list = {.search_interval = 100, .prune_interval = 10, .outer_nm = 1.0, .inner_nm = 1.0};
    rig.list = &list;
    rig.split.cells[0] = ranks_count(rig.ranks);
    Model *model = model_create((Box){.ax = 12.0, .by = 3.0, .cz = 3.0});
    model->input.params.coulomb = COULOMB_PME;
    model_add_atom(model, (Atom){.x_nm = {3.5, 1.0, 1.0}, .charge_e = 1.0});
    model_add_atom(model, (Atom){.x_nm = {8.5, 1.0, 1.0}, .charge_e = -1.0, .joins_molecule = true});
    model_add_term(model, TERM_BOND, (int32_t[]){0, 1}, (TermValues){{3.0, 6e3}});

    Probe *probe = probe_open(&rig, model);
    Error err = {0};
    EXPECT(probe_try_advance(probe, 30, WANT_ENERGIES, &err) == OK, "after 0.4 nm: %s", err.cause);
    EXPECT(probe_try_advance(probe, 69, WANT_ENERGIES, &err) == RUN_FAILED, "after 2 nm, the run goes on");
    EXPECT(strstr(err.cause, "PME grid"), "%s", err.cause);
    probe_close(probe);
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
