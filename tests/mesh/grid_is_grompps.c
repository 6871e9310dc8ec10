/* The mdp's grid is the one that grompp of GROMACS 2026.3 reports for the same box. */
#include "base/memory.h"
#include "model/mesh_grid.h"
#include "tests/support/expect.h"

static const struct {
    Box box;
    int size[3];
} cases[] = {
    {{.ax = 0.5, .by = 1.61, .cz = 2.95}, {6, 14, 25}},      {{.ax = 5.0, .by = 5.35, .cz = 5.9}, {42, 48, 52}},
    {{.ax = 6.45, .by = 8.3, .cz = 8.95}, {56, 72, 80}},     {{.ax = 9.7, .by = 10.1, .cz = 10.7}, {84, 96, 96}},
    {{.ax = 12.0, .by = 16.5, .cz = 17.9}, {100, 144, 160}}, {{.ax = 19.4, .by = 33.5, .cz = 41.0}, {168, 280, 384}},
    {{10.9, 0.0, 10.9, 5.45, 5.45, 7.707}, {96, 96, 96}},
};

int main(void)
{
    const Params params = {.fourier_spacing_nm = 0.12, .pme_order = 4};
    for (size_t c = 0; c < COUNT(cases); c++) {
        int size[3];
        grid_of_mdp(&params, cases[c].box, size);
        for (int d = 0; d < 3; d++)
            EXPECT(size[d] == cases[c].size[d], "case %zu has %d points along axis %d", c, size[d], d);
    }
    return test_result();
}
