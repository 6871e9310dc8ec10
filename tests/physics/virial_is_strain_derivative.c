/* For every interaction, each component of the virial is half the derivative of the energy by that strain. */
#include "tests/physics/exact.h"
#include "tests/physics/scenes.h"
#include "tests/support/expect.h"

/* `how` is a tensor component (i, j): coordinate i gains x times coordinate j. Atoms follow the box. */
static void strain(Probe *probe, const State *start, const void *how, double x)
{
    const int i = tensor_row[*(const int *)how], j = tensor_column[*(const int *)how];
    const Box box = start->globals.box;
    double v[3][3] = {{box.ax, 0.0, 0.0}, {box.bx, box.by, 0.0}, {box.cx, box.cy, box.cz}};
    for (int k = 0; k < 3; k++)
        v[k][i] += x * v[k][j];
    probe->state.globals.box = (Box){v[0][0], v[1][0], v[1][1], v[2][0], v[2][1], v[2][2]};
}

static void check(const Rig *rig, Scene scene)
{
    Probe *probe = probe_open(rig, scene.model);
    const Observables seen = probe_evaluate(probe)->observables;
    double norm = 0.0;
    for (int c = 0; c < N_TENSOR; c++)
        norm = hypot(norm, seen.virial[c]);
    EXPECT(norm > 0.5, "%s has no virial to test", scene.name);
    for (int c = 0; c < N_TENSOR; c++)
        EXPECT_NEAR(seen.virial[c], 0.5 * energy_slope(probe, strain, &c, 4e-3), 5e-4 * norm, "%s, component %d",
                    scene.name, c);
    probe_close(probe);
    model_destroy(scene.model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (size_t s = 0; s < n_scenes(); s++)
        check(&rig, scene_create(s));
    rig_stop(&rig);
    return test_result();
}
