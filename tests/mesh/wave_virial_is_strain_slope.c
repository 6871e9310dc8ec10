/* Each wave's virial is half the slope of its influence by the strain, and opposite waves have the same influence, as
 * a real potential needs. */
#include "base/memory.h"
#include "model/mesh_table.h"
#include "tests/support/expect.h"

#include <stdlib.h>

static const Box box = {2.6, 0.9, 2.4, -1.1, 0.7, 2.2};

/* Only strains that keep the box triangular; the others differ from them by a rotation. */
static Lattice strained(int component, double strain)
{
    Box b = box;
    double *const x[] = {&b.ax, &b.bx, &b.cx}, *const y[] = {&b.by, &b.cy};
    const double x_of[N_TENSOR][3] = {
        [XX] = {box.ax, box.bx, box.cx}, [XY] = {0.0, box.by, box.cy}, [XZ] = {0.0, 0.0, box.cz}};
    const double y_of[N_TENSOR][2] = {[YY] = {box.by, box.cy}, [YZ] = {0.0, box.cz}};
    for (int v = 0; v < 3; v++)
        *x[v] += strain * x_of[component][v];
    for (int v = 0; v < 2; v++)
        *y[v] += strain * y_of[component][v];
    b.cz *= component == ZZ ? 1.0 + strain : 1.0;
    return lattice_of(b);
}

static void check_wave(const MeshParams *mesh, const float *table, int i, int j, int k)
{
    const int *n = mesh->size;
    const Lattice lattice = lattice_of(box);
    const Wave wave = mesh_wave(mesh, table, &lattice, i, j, k);
    const Wave opposite = mesh_wave(mesh, table, &lattice, (n[0] - i) % n[0], (n[1] - j) % n[1], (n[2] - k) % n[2]);
    EXPECT(wave.influence == opposite.influence, "wave %d %d %d", i, j, k);
    const double h = 1e-3;
    for (int c = 0; c < N_TENSOR; c++) {
        const Lattice shorter = strained(c, -h), longer = strained(c, h);
        const double rise = (double)mesh_wave(mesh, table, &longer, i, j, k).influence -
                            mesh_wave(mesh, table, &shorter, i, j, k).influence;
        double scale = fabsf(wave.influence);
        for (int d = 0; d < 3; d++)
            scale += fabsf(wave.influence * wave.virial[d]);
        EXPECT_NEAR(wave.influence * wave.virial[c], 0.25 * rise / h, 2e-3 * scale, "wave %d %d %d, component %d", i, j,
                    k, c);
    }
}

int main(void)
{
    const MeshDesign designs[] = {{{4, 0.0}, {12, 10, 14}, 3.1, {0, {0}}},
                                  {{5, 0.0}, {10, 15, 12}, 3.1, {0, {0}}},
                                  {{4, 0.03}, {12, 16, 12}, 0.0, screening_like_ewald(2.5, 4)}};
    for (size_t d = 0; d < COUNT(designs); d++) {
        MeshParams mesh;
        float *table = mesh_table_create(&mesh, &designs[d], 0.9);
        for (int i = 0; i < mesh.size[0]; i++)
            for (int j = 0; j < mesh.size[1]; j++)
                for (int k = 0; 2 * k <= mesh.size[2]; k++)
                    check_wave(&mesh, table, i, j, k);
        free(table);
    }
    return test_result();
}
