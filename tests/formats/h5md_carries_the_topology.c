/* An H5MD file has the names, masses, charges and bonds of its atoms, and says which they are if it holds a group. */
#include "base/memory.h"
#include "tests/formats/samples.h"
#include "tests/support/expect.h"

#include <hdf5.h>
#include <string.h>

enum { N_ATOMS = 5, MOST_VALUES = 16 };

static hid_t open_table(hid_t file, const char *name, size_t n_values)
{
    char path[64];
    snprintf(path, sizeof path, "%s%s", name[0] == '/' ? "" : "/particles/system/", name);
    const hid_t table = H5Dopen2(file, path, H5P_DEFAULT), space = H5Dget_space(table);
    EXPECT(H5Sget_simple_extent_npoints(space) == (hssize_t)n_values, "the size of %s", name);
    H5Sclose(space);
    return table;
}

static void expect_values(hid_t file, const char *name, const double *wanted, size_t n)
{
    double got[MOST_VALUES] = {0};
    const hid_t table = open_table(file, name, n);
    H5Dread(table, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, got);
    for (size_t i = 0; i < n; i++)
        EXPECT(got[i] == (float)wanted[i], "%s[%zu] is %g", name, i, got[i]);
    H5Dclose(table);
}

#define EXPECT_VALUES(file, name, ...) \
    expect_values(file, name, (const double[]){__VA_ARGS__}, COUNT(((const double[]){__VA_ARGS__})))

static void expect_names(hid_t file, const char *name, const System *system)
{
    char *got[MOST_VALUES] = {0};
    const hid_t table = open_table(file, name, system->n_names), type = H5Dget_type(table);
    H5Dread(table, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, (void *)got);
    for (size_t i = 0; i < system->n_names; i++) {
        EXPECT(got[i] && strcmp(got[i], system->names[i]) == 0, "%s[%zu]", name, i);
        H5free_memory(got[i]);
    }
    H5Tclose(type);
    H5Dclose(table);
}

static hid_t write_and_open(const System *system, const int32_t *atoms, int32_t n_atoms)
{
    const Sample sample = {"few", n_atoms, 1, 0.0, 0.0, 3.0};
    write_sample("topology.h5md", &sample, (TrajectoryLayout){.interval = {1}, .system = system, .atoms = atoms}, 1);
    EXPECT(read_to_end("topology.h5md").n_frames == 2, "the frames");
    return H5Fopen("topology.h5md", H5F_ACC_RDONLY, H5P_DEFAULT);
}

int main(void)
{
    const System system = {.n_atoms = N_ATOMS,
                           .mass_u = (double[]){15.999, 1.008, 1.008, 22.99, 0.0},
                           .charge_e = (double[]){-0.834, 0.417, 0.417, 1.0, -1.0},
                           .names = (char *[]){"OW", "H5''", "SOL", "../%s\"", "C\xce\xb1_with_a_long_name"},
                           .n_names = 5,
                           .labels = (AtomLabel[]){{0, 2, 7}, {1, 2, 7}, {1, 2, 7}, {3, 3, -1}, {4, 4, 100000}},
                           .n_molecules = 3,
                           .molecule_start = (int32_t[]){0, 3, 4, 5},
                           .bonds = (AtomPair[]){{0, 1}, {0, 2}},
                           .n_bonds = 2};
    hid_t file = write_and_open(&system, NULL, N_ATOMS);
    expect_values(file, "mass", system.mass_u, N_ATOMS);
    expect_values(file, "charge", system.charge_e, N_ATOMS);
    expect_names(file, "particle_name_table", &system);
    expect_names(file, "residue_name_table", &system);
    EXPECT_VALUES(file, "particle_name", 0, 1, 1, 3, 4);
    EXPECT_VALUES(file, "residue_name", 2, 2, 2, 3, 4);
    EXPECT_VALUES(file, "residue_id", 7, 7, 7, -1, 100000);
    EXPECT_VALUES(file, "molecule", 0, 0, 0, 1, 2);
    EXPECT_VALUES(file, "/connectivity/bonds", 0, 1, 0, 2);
    H5Fclose(file);

    file = write_and_open(&system, (const int32_t[]){0, 2, 4}, 3);
    EXPECT_VALUES(file, "id", 0, 2, 4);
    EXPECT_VALUES(file, "mass", 15.999, 1.008, 0.0);
    EXPECT_VALUES(file, "particle_name", 0, 1, 4);
    EXPECT_VALUES(file, "molecule", 0, 0, 2);
    EXPECT_VALUES(file, "/connectivity/bonds", 0, 2);
    H5Fclose(file);

    file = write_and_open(&system, (const int32_t[]){3}, 1);
    expect_values(file, "/connectivity/bonds", NULL, 0);
    H5Fclose(file);
    System alchemical = system;
    alchemical.perturbed = &(PerturbedAtom){.atom = 2, .charge_e = {0.3, -0.2}, .mass_u = {1.008, 12.0}};
    alchemical.n_perturbed = 1;
    file = write_and_open(&alchemical, (const int32_t[]){0, 2, 4}, 3);
    EXPECT_VALUES(file, "charge", -0.834, 0.3, -1.0);
    EXPECT_VALUES(file, "charge_b", -0.834, -0.2, -1.0);
    EXPECT_VALUES(file, "mass_b", 15.999, 12.0, 0.0);
    H5Fclose(file);
    return test_result();
}
