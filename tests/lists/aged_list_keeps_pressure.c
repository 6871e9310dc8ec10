/* The pressure from the list as it ages, against that from a fresh list on the same frame. Missed attractions raise it,
 * and unevenly, which has crumpled membranes (Kim, Fabian and Hummer, J. Chem. Theory Comput. 19, 8919). */
#include "base/memory.h"
#include "physics/units.h"
#include "tests/lists/beads.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <string.h>

enum { MELTING_STEPS = 400, MEASURED_STEPS = 200 }; /* multiples of every search interval */

typedef struct {
    double mean_bar[3], worst_bar, estimate_bar;
} Excess;

static Excess excess_pressure(const Rig *rig, double box_z_nm)
{
    Model *model = bead_liquid(box_z_nm);
    const ListPlan every_step = {.search_interval = 1, .prune_interval = 1, .outer_nm = 1.1, .inner_nm = 1.1};
    Rig fresh_rig = *rig;
    fresh_rig.list = &every_step;
    Probe *aged = probe_open(rig, model), *fresh = probe_open(&fresh_rig, model);
    const double bar_per_virial = -2.0 * BAR_PER_KJ_MOL_NM3 / box_volume(aged->state.globals.box);
    Excess excess = {.estimate_bar = aged->setup.list.pressure_estimate_bar};
    probe_advance(aged, MELTING_STEPS, 0);
    for (int step = 0; step < MEASURED_STEPS; step++) {
        const Snapshot *seen = probe_advance(aged, 1, WANT_ENERGIES | WANT_POSITIONS);
        memcpy(fresh->state.position, seen->position, (size_t)model->input.system.n_atoms * sizeof(Position));
        const Snapshot *truth = probe_evaluate(fresh);
        for (int d = XX; d <= ZZ; d++) {
            const double bar = bar_per_virial * (seen->observables.virial[d] - truth->observables.virial[d]);
            excess.mean_bar[d] += bar / MEASURED_STEPS;
            excess.worst_bar = fmax(excess.worst_bar, fabs(bar));
        }
    }
    printf("every %d steps to %.3f nm, every %d to %.3f: %.4f %.4f %.4f bar, at worst %.3f, estimated %.4f\n",
           aged->setup.list.search_interval, aged->setup.list.outer_nm, aged->setup.list.prune_interval,
           aged->setup.list.inner_nm, excess.mean_bar[XX], excess.mean_bar[YY], excess.mean_bar[ZZ], excess.worst_bar,
           excess.estimate_bar);
    probe_close(fresh);
    probe_close(aged);
    model_destroy(model);
    return excess;
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    const double allowed_bar = 0.05; /* GROMACS's GPU list loses 0.07 bar of this fluid */
    const double box_z_nm[] = {4.4, 9.0};
    for (size_t c = 0; c < COUNT(box_z_nm); c++) {
        const Excess excess = excess_pressure(&rig, box_z_nm[c]);
        for (int d = XX; d <= ZZ; d++)
            EXPECT_NEAR(excess.mean_bar[d], 0.0, allowed_bar, "axis %d, box of %g nm", d, box_z_nm[c]);
        EXPECT_NEAR(excess.mean_bar[XX], excess.mean_bar[ZZ], 0.4 * allowed_bar, "box of %g nm", box_z_nm[c]);
        EXPECT(excess.worst_bar < 20.0 * allowed_bar, "%g bar at one age", excess.worst_bar);
        EXPECT(excess.mean_bar[XX] < 1.5 * excess.estimate_bar, "%g bar were estimated", excess.estimate_bar);
    }
    /* The planted fault: a buffer too thin for its life. */
    const ListPlan thin = {.search_interval = 20, .prune_interval = 20, .outer_nm = 1.2, .inner_nm = 1.2};
    rig.list = &thin;
    EXPECT(excess_pressure(&rig, box_z_nm[0]).mean_bar[XX] > 4.0 * allowed_bar, "a thin buffer went unseen");
    rig_stop(&rig);
    return test_result();
}
