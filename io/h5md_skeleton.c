/* Makes an H5MD 1.1 file without frames (de Buyl, Colberg and Hoefling, Comput. Phys. Commun. 185, 1546, 2014). The
 * library builds it in memory, and so never meets a write that fails.
 *
 * MDAnalysis needs all series of a particle group to have one interval. So /particles/system holds the box and the
 * series that share the interval of the first one written, and each of the others stands in /tarn. */
#include "io/h5md_skeleton.h"
#include "base/memory.h"
#include "io/h5md_file.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL_ROWS_PER_CHUNK = 128, IMAGE_INCREMENT_BYTES = 1 << 16 };

typedef struct {
    const TrajectoryLayout *layout;
    H5File file;
    hid_t datasets[N_H5MD_ARRAYS];
    hobj_ref_t header_at[N_H5MD_ARRAYS]; /* a reference to an object is the address of its header */
    unsigned char *image;
    size_t image_bytes;
} Skeleton;

Series h5md_leader(const TrajectoryLayout *layout)
{
    Series leader = 0;
    while (leader + 1 < N_SERIES && layout->interval[leader] == 0)
        leader++;
    return leader;
}

static H5Array shape_of(int rank, int64_t row_bytes, int64_t rows_per_chunk)
{
    return (H5Array){.rank = rank, .row_bytes = row_bytes, .rows_per_chunk = rows_per_chunk, .chunks_per_row = 1};
}

void h5md_shape_arrays(const TrajectoryLayout *layout, H5Array arrays[N_H5MD_ARRAYS])
{
    const int64_t vector_bytes = 3 * sizeof(float);
    const H5Array scalars = shape_of(1, sizeof(double), SMALL_ROWS_PER_CHUNK);
    arrays[H5MD_FRAME_SPACING] = scalars;
    for (int e = 0; e < N_H5MD_ELEMENTS; e++) {
        if (e != H5MD_BOX && layout->interval[e] == 0)
            continue;
        arrays[h5md_array_of(e, H5MD_VALUE)] = e == H5MD_BOX ? shape_of(3, 3 * vector_bytes, SMALL_ROWS_PER_CHUNK)
                                                             : shape_of(3, layout->n_atoms * vector_bytes, 1);
        if (e == H5MD_BOX || layout->interval[e] != layout->interval[h5md_leader(layout)])
            arrays[h5md_array_of(e, H5MD_STEP)] = arrays[h5md_array_of(e, H5MD_TIME)] = scalars;
    }
    if (layout->precision_per_nm > 0.0) /* neighbours in the file then have like values, which saves 3 to 7% */
        arrays[h5md_array_of(SERIES_POSITION, H5MD_VALUE)].chunks_per_row = 3;
}

/* Without a name as yet. */
static void create_dataset(Skeleton *s, int index, const H5Array *array)
{
    const bool compressed = array->chunks_per_row > 1;
    const hsize_t n_vectors = (hsize_t)array->row_bytes / (3 * sizeof(float));
    const hsize_t chunk[H5_MAX_RANK] = {(hsize_t)array->rows_per_chunk, n_vectors, compressed ? 1 : 3};
    const hid_t type = array->rank > 1                     ? H5T_NATIVE_FLOAT
                       : index % N_H5MD_PARTS == H5MD_STEP ? H5T_NATIVE_INT64
                                                           : H5T_NATIVE_DOUBLE;
    const hid_t space = H5Screate_simple(array->rank, (const hsize_t[]){0, n_vectors, 3},
                                         (const hsize_t[]){H5S_UNLIMITED, n_vectors, 3});
    const hid_t creation = h5_dataset_creation(&s->file);
    h5_checked(&s->file, H5Pset_chunk(creation, array->rank, chunk));
    if (compressed) {
        h5_checked(&s->file, H5Pset_shuffle(creation));
        h5_checked(&s->file, H5Pset_deflate(creation, 1));
    }
    s->datasets[index] = h5_checked(&s->file, H5Dcreate_anon(s->file.id, type, space, creation, H5P_DEFAULT));
    h5_checked(&s->file, H5Rcreate(&s->header_at[index], s->datasets[index], ".", H5R_OBJECT, -1));
    H5Pclose(creation);
    H5Sclose(space);
}

static void write_metadata(H5File *file)
{
    const hid_t root = h5_create_group(file, file->id, "h5md");
    h5_set_attribute(file, root, "version", H5T_NATIVE_INT, 2, (const int[]){1, 1});
    h5_set_text(file, h5_create_group(file, root, "author"), "name", "N/A");
    const hid_t creator = h5_create_group(file, root, "creator");
    h5_set_text(file, creator, "name", "tarn");
    h5_set_text(file, creator, "version", TARN_VERSION);
    const hid_t units = h5_create_group(file, h5_create_group(file, root, "modules"), "units");
    h5_set_attribute(file, units, "version", H5T_NATIVE_INT, 2, (const int[]){1, 0});
    h5_set_text(file, units, "system", "SI");
}

/* Makes what H5MD calls a time-dependent element, with the steps and times of the element `clock`. */
static void link_element(Skeleton *s, hid_t parent, H5mdLabel label, int values, int clock)
{
    const hid_t group = h5_create_group(&s->file, parent, label.name);
    const hid_t parts[N_H5MD_PARTS] = {s->datasets[values], s->datasets[h5md_array_of(clock, H5MD_STEP)],
                                       s->datasets[h5md_array_of(clock, H5MD_TIME)]};
    const char *const names[N_H5MD_PARTS] = {"value", "step", "time"};
    for (int part = 0; part < N_H5MD_PARTS; part++)
        h5_checked(&s->file, H5Olink(parts[part], group, names[part], H5P_DEFAULT, H5P_DEFAULT));
    h5_set_text(&s->file, parts[H5MD_VALUE], "unit", label.unit);
    if (values == h5md_array_of(clock, H5MD_VALUE))
        h5_set_text(&s->file, parts[H5MD_TIME], "unit", "ps");
}

static void link_box(Skeleton *s, hid_t system)
{
    static const char boundary[3][sizeof "periodic"] = {"periodic", "periodic", "periodic"};
    const hid_t box = h5_create_group(&s->file, system, "box"), word = H5Tcopy(H5T_C_S1);
    h5_set_attribute(&s->file, box, "dimension", H5T_NATIVE_INT, 0, (const int[]){3});
    H5Tset_size(word, sizeof boundary[0]);
    h5_set_attribute(&s->file, box, "boundary", word, COUNT(boundary), boundary);
    H5Tclose(word);
    link_element(s, box, (H5mdLabel){"edges", "nm"}, h5md_array_of(H5MD_BOX, H5MD_VALUE), H5MD_BOX);
}

static void link_series(Skeleton *s, hid_t system)
{
    hid_t others = 0;
    for (int e = 0; e < N_SERIES; e++) {
        const bool with_box = !s->datasets[h5md_array_of(e, H5MD_STEP)];
        if (!with_box && !others)
            others = h5_create_group(&s->file, s->file.id, H5MD_OTHER_SERIES);
        if (s->layout->interval[e] > 0)
            link_element(s, with_box ? system : others, h5md_labels[e], h5md_array_of(e, H5MD_VALUE),
                         with_box ? H5MD_BOX : e);
    }
    if (s->layout->precision_per_nm > 0.0 && s->layout->interval[SERIES_POSITION] > 0)
        h5_set_attribute(&s->file, s->datasets[h5md_array_of(SERIES_POSITION, H5MD_VALUE)], H5MD_PRECISION,
                         H5T_NATIVE_DOUBLE, 0, &s->layout->precision_per_nm);
}

static void create_in_memory(H5File *file)
{
    const hid_t access = h5_access(file);
    h5_checked(file, H5Pset_fapl_core(access, IMAGE_INCREMENT_BYTES, false));
    h5_checked(file, H5Pset_libver_bounds(access, H5F_LIBVER_EARLIEST, H5F_LIBVER_V18));
    h5_checked(file, H5Pset_meta_block_size(access, H5_HEAD_BYTES));
    /* The library would first load a file of that name, so it is one that cannot exist. */
    file->id = h5_checked(file, H5Fcreate("/dev/null/skeleton", H5F_ACC_TRUNC, H5P_DEFAULT, access));
    H5Pclose(access);
}

/* Sets the image, which is to be freed, and locates the arrays in it. */
static bool build(Skeleton *s, H5Array *arrays)
{
    H5File *file = &s->file;
    h5_begin_calls();
    create_in_memory(file);
    for (int a = 0; a < N_H5MD_ARRAYS; a++) /* first, so that their headers lie in the head */
        if (arrays[a].rank > 0)
            create_dataset(s, a, &arrays[a]);
    write_metadata(file);
    const hid_t particles = h5_create_group(file, file->id, "particles");
    const hid_t system = h5_create_group(file, particles, "system");
    /* MDAnalysis counts the atoms under this name. */
    h5_checked(file, H5Lcreate_soft(H5MD_PARTICLES, particles, "trajectory", H5P_DEFAULT, H5P_DEFAULT));
    link_box(s, system);
    link_series(s, system);
    /* MDAnalysis copies observables into each frame's data, and without this one takes frames to be 1 ps apart. */
    link_element(s, h5_create_group(file, file->id, "observables"), (H5mdLabel){"dt", "ps"}, H5MD_FRAME_SPACING,
                 H5MD_BOX);
    if (s->layout->system)
        h5md_write_topology(file, system, s->layout);

    h5_checked(file, H5Fflush(file->id, H5F_SCOPE_LOCAL));
    const ssize_t bytes = h5_checked(file, H5Fget_file_image(file->id, NULL, 0));
    s->image_bytes = (size_t)MAX(bytes, H5_HEAD_BYTES);
    s->image = allocate(s->image_bytes, 1);
    h5_checked(file, H5Fget_file_image(file->id, s->image, s->image_bytes));
    h5_checked(file, H5Fclose(file->id));
    bool usable = !file->failed;
    for (int a = 0; a < N_H5MD_ARRAYS; a++)
        usable = usable && (arrays[a].rank == 0 || h5_array_locate(&arrays[a], s->image, (int64_t)s->header_at[a]));
    return usable;
}

/* Simulations may be threads of one process, and few builds of HDF5 are thread-safe. */
static bool build_alone(Skeleton *s, H5Array arrays[N_H5MD_ARRAYS])
{
    bool usable;
#pragma omp critical(hdf5)
    usable = build(s, arrays);
    return usable;
}

static void put_image(FILE *stream, const void *content)
{
    const Skeleton *s = content;
    fwrite(s->image, 1, s->image_bytes, stream);
}

static Status not_laid_out(const char *path, Error *err)
{
    error_cause(err, (Origin){path, 0}, "the HDF5 library cannot lay out this file");
    error_cure(err, "write an .xtc or .trr file");
    return IO_FAILED;
}

Status h5md_write_skeleton(const char *path, const TrajectoryLayout *layout, H5Array arrays[N_H5MD_ARRAYS],
                           int64_t *bytes, Error *err)
{
    Skeleton s = {.layout = layout};
    const Status status = build_alone(&s, arrays) ? replace_file(path, put_image, &s, err) : not_laid_out(path, err);
    *bytes = (int64_t)s.image_bytes;
    free(s.image);
    return status;
}

bool h5md_has_skeleton(const OutFile *file, const TrajectoryLayout *layout)
{
    Skeleton s = {.layout = layout};
    H5Array arrays[N_H5MD_ARRAYS] = {0};
    h5md_shape_arrays(layout, arrays);
    bool has = build_alone(&s, arrays);
    unsigned char *found = allocate(s.image_bytes, 1);
    has = has && out_file_read_at(file, 0, found, s.image_bytes, &(Error){0}) == OK;
    if (has)
        h5_reset_head(found, s.image, arrays, N_H5MD_ARRAYS);
    has = has && memcmp(found, s.image, s.image_bytes) == 0;
    free(found);
    free(s.image);
    return has;
}
