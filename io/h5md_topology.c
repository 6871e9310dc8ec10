/* Writes what does not change into an H5MD file. The elements that H5MD leaves open are named as GROMACS names them. */
#include "base/memory.h"
#include "io/h5md_file.h"
#include "model/end_state.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_PER_CHUNK = 1 << 16 };

/* Stays open until the file is closed. It has no chunk cache, so that it keeps no memory. */
static hid_t write_table(H5File *file, hid_t group, const char *name, hid_t type, size_t n_rows, size_t n_columns,
                         const void *data)
{
    const int rank = n_columns > 1 ? 2 : 1;
    const hid_t space = H5Screate_simple(rank, (const hsize_t[]){n_rows, n_columns}, NULL);
    const hid_t creation = h5_dataset_creation(file), access = H5Pcreate(H5P_DATASET_ACCESS);
    if (n_rows > 0 && H5Tget_class(type) != H5T_STRING) {
        h5_checked(file, H5Pset_chunk(creation, rank, (const hsize_t[]){MIN(n_rows, ROWS_PER_CHUNK), n_columns}));
        h5_checked(file, H5Pset_shuffle(creation));
        h5_checked(file, H5Pset_deflate(creation, 1));
        h5_checked(file, H5Pset_chunk_cache(access, 0, 0, H5D_CHUNK_CACHE_W0_DEFAULT));
    }
    const hid_t table = h5_checked(file, H5Dcreate2(group, name, type, space, H5P_DEFAULT, creation, access));
    h5_checked(file, H5Dwrite(table, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data));
    H5Pclose(access);
    H5Pclose(creation);
    H5Sclose(space);
    return table;
}

static int32_t atom_at(const TrajectoryLayout *layout, int32_t i)
{
    return layout->atoms ? layout->atoms[i] : i;
}

static void write_reals(H5File *file, hid_t particles, H5mdLabel label, const double *of_atom,
                        const TrajectoryLayout *layout)
{
    float *values = NEW(float, layout->n_atoms);
    for (int32_t i = 0; i < layout->n_atoms; i++)
        values[i] = (float)of_atom[atom_at(layout, i)];
    const hid_t table = write_table(file, particles, label.name, H5T_NATIVE_FLOAT, (size_t)layout->n_atoms, 1, values);
    h5_set_text(file, table, "unit", label.unit);
    free(values);
}

/* The plain arrays do not have a perturbed atom's charge. */
static void write_state(H5File *file, hid_t particles, int state, const TrajectoryLayout *layout)
{
    const System *system = layout->system;
    const size_t bytes = (size_t)system->n_atoms * sizeof(double);
    double *values = memcpy(allocate(bytes, 1), system->mass_u, bytes);
    for (size_t p = 0; p < system->n_perturbed; p++)
        values[system->perturbed[p].atom] = system->perturbed[p].mass_u[state];
    write_reals(file, particles, (H5mdLabel){state == STATE_A ? "mass" : "mass_b", "u"}, values, layout);
    memcpy(values, system->charge_e, bytes);
    for (size_t p = 0; p < system->n_perturbed; p++)
        values[system->perturbed[p].atom] = system->perturbed[p].charge_e[state];
    write_reals(file, particles, (H5mdLabel){state == STATE_A ? "charge" : "charge_b", "e"}, values, layout);
    free(values);
}

static void write_labels(H5File *file, hid_t particles, const TrajectoryLayout *layout)
{
    const System *system = layout->system;
    const size_t n = (size_t)layout->n_atoms;
    int32_t *values = NEW(int32_t, n);
    for (int32_t i = 0; i < layout->n_atoms; i++)
        values[i] = system->labels[atom_at(layout, i)].name;
    write_table(file, particles, "particle_name", H5T_NATIVE_INT32, n, 1, values);
    for (int32_t i = 0; i < layout->n_atoms; i++)
        values[i] = system->labels[atom_at(layout, i)].residue_name;
    write_table(file, particles, "residue_name", H5T_NATIVE_INT32, n, 1, values);
    for (int32_t i = 0; i < layout->n_atoms; i++)
        values[i] = system->labels[atom_at(layout, i)].residue_number;
    write_table(file, particles, "residue_id", H5T_NATIVE_INT32, n, 1, values);
    for (int32_t i = 0, molecule = 0; i < layout->n_atoms; i++) {
        while (system->molecule_start[molecule + 1] <= atom_at(layout, i))
            molecule++;
        values[i] = molecule;
    }
    write_table(file, particles, "molecule", H5T_NATIVE_INT32, n, 1, values);
    free(values);

    const hid_t text = H5Tcopy(H5T_C_S1);
    H5Tset_size(text, H5T_VARIABLE);
    H5Tset_cset(text, H5T_CSET_UTF8);
    const hid_t names =
        write_table(file, particles, "particle_name_table", text, system->n_names, 1, (const void *)system->names);
    h5_checked(file, H5Olink(names, particles, "residue_name_table", H5P_DEFAULT, H5P_DEFAULT));
    H5Tclose(text);
}

/* H5MD lists particles by their `id` where there is one, so the atoms keep their indices in the whole system. */
static void write_bonds(H5File *file, const TrajectoryLayout *layout)
{
    const System *system = layout->system;
    bool *in_file = NEW(bool, system->n_atoms);
    for (int32_t i = 0; i < layout->n_atoms; i++)
        in_file[atom_at(layout, i)] = true;
    int32_t(*bonds)[2] = allocate(system->n_bonds, sizeof *bonds);
    size_t n = 0;
    for (size_t b = 0; b < system->n_bonds; b++) {
        bonds[n][0] = system->bonds[b].i;
        bonds[n][1] = system->bonds[b].j;
        n += in_file[bonds[n][0]] && in_file[bonds[n][1]];
    }
    const hid_t connectivity = h5_create_group(file, file->id, "connectivity");
    const hid_t table = write_table(file, connectivity, "bonds", H5T_NATIVE_INT32, n, 2, bonds);
    hobj_ref_t particles = 0;
    h5_checked(file, H5Rcreate(&particles, file->id, H5MD_PARTICLES, H5R_OBJECT, -1));
    h5_set_attribute(file, table, "particles_group", H5T_STD_REF_OBJ, 0, &particles);
    free(bonds);
    free(in_file);
}

void h5md_write_topology(H5File *file, hid_t particles, const TrajectoryLayout *layout)
{
    write_state(file, particles, STATE_A, layout);
    if (layout->system->n_perturbed > 0)
        write_state(file, particles, STATE_B, layout);
    write_labels(file, particles, layout);
    if (layout->atoms)
        write_table(file, particles, "id", H5T_NATIVE_INT32, (size_t)layout->n_atoms, 1, layout->atoms);
    write_bonds(file, layout);
}
