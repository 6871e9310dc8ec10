/* On four ranks: the grid follows the shape of the system, or -dd, and the halo is lean and evenly shared. */
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <string.h>

/* A lattice of atoms 0.5 nm apart, from z = 0 to depth_nm. */
static Model *lattice_in(Box box, double depth_nm)
{
    Model *model = model_create(box);
    const int nx = (int)(2.0 * box.ax), ny = (int)(2.0 * box.by), nz = (int)(2.0 * depth_nm);
    for (int k = 0; k < nx * ny * nz; k++) {
        const int ix = k % nx, iy = k / nx % ny, iz = k / nx / ny;
        model_add_atom(model, (Atom){.x_nm = {0.25 + 0.5 * ix, 0.25 + 0.5 * iy, 0.25 + 0.5 * iz}});
    }
    return model;
}

static void expect_grid(const Rig *rig, Box box, double depth_nm, const char *grid, int n_halo)
{
    Model *model = lattice_in(box, depth_nm);
    Probe *probe = probe_open(rig, model);
    probe_evaluate(probe);
    char text[128];
    domain_describe(probe->domain, text, sizeof text);
    EXPECT(strstr(text, grid) == text, "%s, and not %s", text, grid);
    const LocalAtoms *atoms = domain_atoms(probe->domain);
    EXPECT(4 * atoms->n_home == model->input.system.n_atoms, "%s: %d atoms at home", grid, atoms->n_home);
    EXPECT(atoms->n_halo == n_halo, "%s: %d in the halo, and not %d", grid, atoms->n_halo, n_halo);
    probe_close(probe);
    model_destroy(model);
}

static void expect_refusal(const Rig *rig)
{
    Model *model = lattice_in(cubic_box(3.0), 3.0);
    Probe *probe = NULL;
    Error err = {0};
    EXPECT(probe_try_open(&probe, rig, model, &err) == BAD_INPUT, "a grid of 6 was taken for 4 ranks");
    EXPECT(strstr(err.cause, "-dd 3 2 1") && strstr(err.cure, "4"), "%s; %s", err.cause, err.cure);
    probe_close(probe);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    /* It reaches two layers across a face, and at an edge the three rows that are at most (1, 2) layers away. */
    const ListPlan list = {.search_interval = 1, .prune_interval = 1, .outer_nm = 1.2, .inner_nm = 1.2};
    rig.list = &list;
    expect_grid(&rig, (Box){.ax = 3.0, .by = 16.0, .cz = 3.0}, 3.0, "1 x 4 x 1", 2 * 6 * 6);
    /* A slab in a long vacuum. */
    expect_grid(&rig, (Box){.ax = 8.0, .by = 8.0, .cz = 40.0}, 2.0, "4 x 1 x 1", 2 * 16 * 4);
    memcpy(rig.split.cells, (int[]){2, 0, 2}, sizeof rig.split.cells);
    expect_grid(&rig, cubic_box(6.0), 6.0, "2 x 1 x 2", (2 * 2 * 6 + 2 * 3) * 12);
    memcpy(rig.split.cells, (int[]){3, 2, 1}, sizeof rig.split.cells);
    expect_refusal(&rig);
    rig_stop(&rig);
    return test_result();
}
