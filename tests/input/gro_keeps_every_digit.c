/* A .gro file is read to the digit, at any precision and past 99,999 atoms, and what is written reads back. */
#include "base/memory.h"
#include "io/gro.h"
#include "tests/support/expect.h"

#include <stdlib.h>
#include <string.h>

#define PATH "gro_keeps_every_digit.gro"

static const Box BOX = {.ax = 7.5, .bx = 1.25, .by = 6.5, .cx = -3.5, .cy = 2.75, .cz = 5.125};

/* Evenly spread over (-90, 90), without a pattern in the digits. */
static double scattered(size_t k)
{
    return 180.0 * (fmod((double)(k + 1) * M_SQRT2, 1.0) - 0.5);
}

static void expect_position(const Gro *gro, int32_t i, const double x_nm[3])
{
    const Position got = gro->position[i], wanted = position_from_nm(BOX, x_nm);
    EXPECT(got.a == wanted.a && got.b == wanted.b && got.c == wanted.c, "atom %d", i);
}

static bool close_and_read(FILE *file, Gro *gro)
{
    Error err = {0};
    EXPECT(fclose(file) == 0, "writing");
    const Status status = gro_read(gro, PATH, &err);
    EXPECT(status == OK, "%s: %s", err.place, err.cause);
    remove(PATH);
    return status == OK;
}

static void expect_precision(FILE *file, int decimals)
{
    enum { N = 200 };
    double x_nm[3 * N];
    fprintf(file, "t\n%d\n", N);
    for (size_t k = 0; k < COUNT(x_nm); k++) {
        char field[32];
        snprintf(field, sizeof field, "%*.*f", decimals + 5, decimals, scattered(k));
        x_nm[k] = strtod(field, NULL);
        fprintf(file, "%s%s%s", k % 3 == 0 ? "    1AR      AR    1" : "", field, k % 3 == 2 ? "\n" : "");
    }
    fprintf(file, "%g %g %g 0 0 %g 0 %g %g\n", BOX.ax, BOX.by, BOX.cz, BOX.bx, BOX.cx, BOX.cy);
    Gro gro;
    if (close_and_read(file, &gro)) {
        EXPECT(!gro.has_velocities, "%d decimals", decimals);
        for (int32_t i = 0; i < N; i++)
            expect_position(&gro, i, &x_nm[3 * i]);
    }
    gro_destroy(&gro);
}

static void expect_round_trip(FILE *file)
{
    enum { N = 100003 };
    char *names[] = {"LONGNAME", "OW"};
    const System system = {.title = "two\nlines", .n_atoms = N, .labels = NEW(AtomLabel, N), .names = names};
    double *x_nm = NEW(double, 3 * N);
    Vec3 *v = NEW(Vec3, N);
    for (int32_t i = 0; i < N; i++) {
        system.labels[i] = (AtomLabel){.name = i % 2, .residue_name = 0, .residue_number = i + 1};
        for (size_t k = 3 * (size_t)i; k < 3 * (size_t)i + 3; k++)
            x_nm[k] = round(1000.0 * scattered(k)) / 1000.0;
        v[i] = vec3((float)x_nm[3 * i + 2], (float)x_nm[3 * i], (float)x_nm[3 * i + 1]);
    }
    gro_write(file, &system, BOX, x_nm, v);
    Gro gro;
    if (close_and_read(file, &gro)) {
        EXPECT(gro.n_atoms == N && gro.has_velocities, "%d atoms", gro.n_atoms);
        for (int32_t i = 0; i < gro.n_atoms; i++) {
            expect_position(&gro, i, &x_nm[3 * i]);
            EXPECT(gro.velocity[i].x == v[i].x && gro.velocity[i].y == v[i].y && gro.velocity[i].z == v[i].z, "%d", i);
            EXPECT(strcmp(gro.atom_names[i], i % 2 ? "OW" : "LONGN") == 0, "%s", gro.atom_names[i]);
        }
    }
    gro_destroy(&gro);
    free(system.labels);
    free(x_nm);
    free(v);
}

static FILE *new_file(void)
{
    FILE *file = fopen(PATH, "w");
    if (!file) {
        perror(PATH);
        exit(EXIT_FAILURE);
    }
    return file;
}

int main(void)
{
    for (int decimals = 1; decimals <= 18; decimals++)
        expect_precision(new_file(), decimals);
    expect_round_trip(new_file());
    return test_result();
}
