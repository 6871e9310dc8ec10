/* tarn's own way to its compressed chunks gives what the HDF5 library gives, or declines: when the library has extended
 * the index in its own manner, and when a chunk is damaged. */
#include "io/h5md_chunk.h"
#include "tests/formats/samples.h"
#include "tests/support/expect.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define PATH "columns.h5md"
#define POSITIONS H5MD_PARTICLES "/position/value"

enum { N_ATOMS = 20, N_VALUES = 3 * N_ATOMS, N_OWN_ROWS = 1400 /* three levels of the index */, N_ROWS = 1500 };

static void library_transfers(hid_t dataset, int64_t row, double *values, bool writes)
{
    const hsize_t shape[] = {1, N_ATOMS, 3};
    const hid_t in_file = H5Dget_space(dataset), in_memory = H5Screate_simple(3, shape, NULL);
    H5Sselect_hyperslab(in_file, H5S_SELECT_SET, (const hsize_t[]){(hsize_t)row, 0, 0}, NULL, shape, NULL);
    EXPECT((writes ? H5Dwrite(dataset, H5T_NATIVE_DOUBLE, in_memory, in_file, H5P_DEFAULT, values)
                   : H5Dread(dataset, H5T_NATIVE_DOUBLE, in_memory, in_file, H5P_DEFAULT, values)) >= 0,
           "row %d", (int)row);
    H5Sclose(in_memory);
    H5Sclose(in_file);
}

/* Asks for the rows out of their order, and one past the last. */
static int count_rows_read(int n_rows)
{
    const hid_t file = H5Fopen(PATH, H5F_ACC_RDONLY, H5P_DEFAULT), dataset = H5Dopen2(file, POSITIONS, H5P_DEFAULT);
    const int descriptor = open(PATH, O_RDONLY);
    ColumnReader *reader = column_reader_create(descriptor, dataset, N_ATOMS);
    EXPECT(reader && !columns_are_stored(reader, n_rows), "a row past the last");
    int n_read = 0;
    for (int k = 0; reader && k < n_rows; k++) {
        const int row = k * 37 % n_rows;
        double got[N_VALUES], wanted[N_VALUES];
        if (!columns_read(reader, row, got))
            continue;
        n_read++;
        library_transfers(dataset, row, wanted, false);
        for (int i = 0; i < N_VALUES; i++)
            EXPECT(got[i] == wanted[i], "row %d, value %d", row, i);
    }
    column_reader_destroy(reader);
    close(descriptor);
    H5Dclose(dataset);
    H5Fclose(file);
    return n_read;
}

/* Every other new row is left out, so that no chunk is in the slot that tarn would have given it. */
static void extend_by_library(void)
{
    const hid_t file = H5Fopen(PATH, H5F_ACC_RDWR, H5P_DEFAULT), dataset = H5Dopen2(file, POSITIONS, H5P_DEFAULT);
    H5Dset_extent(dataset, (const hsize_t[]){N_ROWS, N_ATOMS, 3});
    for (int row = N_OWN_ROWS + 1; row < N_ROWS; row += 2)
        library_transfers(dataset, row, (double[N_VALUES]){row}, true);
    H5Dclose(dataset);
    H5Fclose(file);
}

/* The last byte of a chunk belongs to its checksum. */
static void damage_first_chunk(void)
{
    const hid_t file = H5Fopen(PATH, H5F_ACC_RDONLY, H5P_DEFAULT), dataset = H5Dopen2(file, POSITIONS, H5P_DEFAULT);
    haddr_t at = 0;
    hsize_t chunk_bytes = 1;
    H5Dget_chunk_info_by_coord(dataset, (const hsize_t[]){0, 0, 0}, &(unsigned){0}, &at, &chunk_bytes);
    H5Dclose(dataset);
    H5Fclose(file);
    size_t n;
    unsigned char *bytes = read_bytes(PATH, &n);
    bytes[at + chunk_bytes - 1] ^= 1;
    write_bytes(PATH, bytes, n);
    free(bytes);
}

int main(void)
{
    const Sample sample = {"few", N_ATOMS, 3, 0.1, 0.0, 3.0};
    write_sample(PATH, &sample, (TrajectoryLayout){.interval = {1}, .precision_per_nm = 1000}, N_OWN_ROWS - 1);
    EXPECT(count_rows_read(N_OWN_ROWS) == N_OWN_ROWS, "tarn's own rows");
    extend_by_library();
    const int n_read = count_rows_read(N_ROWS);
    EXPECT(n_read > 0 && n_read <= N_OWN_ROWS, "%d rows of a mixed index", n_read);
    damage_first_chunk();
    EXPECT(count_rows_read(N_ROWS) == n_read - 1, "a damaged chunk");
    const Reading reading = read_to_end(PATH);
    EXPECT(reading.status == BAD_INPUT && reading.n_frames == 0, "%s", reading.err.cause);
    return test_result();
}
