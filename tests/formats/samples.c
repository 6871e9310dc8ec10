/* Seeded positions, and their files. */
#include "tests/formats/samples.h"
#include "base/memory.h"
#include "io/cpt.h"
#include "io/out_file.h"

#include <sys/stat.h>

const Sample water_sample = {"water", 60, 3, 0.06, 0.0, 3.0};

const Sample samples[] = {
    {"one", 1, 1, 0.0, 0.0, 3.0},
    {"nine", 9, 3, 0.06, -1.0, 3.0},
    {"ten", 10, 3, 0.06, -1.0, 3.0},
    {"point", 40, 1, 0.0, 1.0, 0.0},
    {"liquid", 3000, 3, 0.06, -0.1, 4.0},
    {"chains", 3000, 40, 0.1, -5.0, 10.0},
    {"tight", 500, 20, 0.004, 0.0, 0.1},
    {"beads", 2000, 12, 0.3, 0.0, 20.0},
    {"gas", 300, 1, 0.0, 0.0, 50.0},
    {"56_bits", 500, 4, 0.1, 0.0, 400.0},
    {"57_bits", 500, 4, 0.1, 0.0, 500.0},
    {"64_bits", 500, 4, 0.1, -1000.0, 2500.0},
    {"72_bits", 500, 4, 0.1, -8000.0, 16000.0},
    {"not_joined", 500, 4, 0.1, -300000.0, 600000.0},
    {"far", 500, 4, 0.5, 2000000.0, 30.0},
    {"sparse", 12, 1, 0.0, 0.0, 900000.0}, /* the last: its levels end GROMACS's table, which GROMACS reads past */
};
const size_t n_samples = COUNT(samples);

double next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (double)(*state >> 11) * 0x1p-53;
}

float *sample_values(const Sample *sample, Series series, int64_t step)
{
    uint64_t random = (uint64_t)(step * N_SERIES + series + 1) * 0x9e3779b97f4a7c15u;
    float *values = NEW(float, 3 * sample->n_atoms);
    double x_nm[3] = {0};
    for (int32_t i = 0, left = 0; i < sample->n_atoms; i++, left--) {
        const bool starts = left == 0;
        if (starts)
            left = 1 + (int)(next_random(&random) * sample->most_in_cluster);
        for (int d = 0; d < 3; d++) {
            const double u = next_random(&random);
            x_nm[d] = starts ? sample->corner_nm + u * sample->edge_nm : x_nm[d] + (2.0 * u - 1.0) * sample->hop_nm;
            values[3 * i + d] = (float)x_nm[d];
        }
    }
    return values;
}

Frame empty_frame(int64_t step)
{
    return (Frame){.step = step,
                   .time_ps = 0.1 * (double)step,
                   .lambda = 0.125f * (float)step,
                   .box = {{5.0f + (float)step, 0.0f, 0.0f}, {1.0f, 4.0f, 0.0f}, {-0.5f, 0.25f, 3.0f}}};
}

void write_sample(const char *path, const Sample *sample, TrajectoryLayout layout, int64_t last_step)
{
    Error err;
    Trajectory *file = NULL;
    const TrajectoryFormat *format = trajectory_format_of(path);
    layout.n_atoms = sample->n_atoms;
    if (format)
        require(format->open(&file, path, layout, &err), &err);
    for (int64_t step = format ? 0 : last_step; step <= last_step; step++) {
        Frame frame = empty_frame(step);
        bool any = false;
        for (Series s = 0; s < N_SERIES; s++) {
            if (layout.interval[s] > 0 && step % layout.interval[s] == 0)
                frame.series[s] = sample_values(sample, s, step);
            any |= frame.series[s] != NULL;
        }
        if (!format)
            require(
                cpt_write(path, &(Checkpoint){.n_atoms = sample->n_atoms, .n_thermostats = 1, .frame = frame}, &err),
                &err);
        else if (any)
            require(format->write(file, &frame, &err), &err);
        for (Series s = 0; s < N_SERIES; s++)
            free((void *)frame.series[s]);
    }
    if (format)
        require(format->close(file, &err), &err);
}

Reading read_to_end(const char *path)
{
    Reading reading = {0};
    FrameReader *reader;
    const StoredFrame *frame;
    reading.status = frames_open(&reader, path, &reading.err);
    while (reading.status == OK && (reading.status = frames_next(reader, &frame, &reading.err)) == OK && frame)
        reading.n_frames++;
    reading.cut_short = reading.status == OK && frames_cut_short(reader, &reading.err);
    frames_close(reader);
    return reading;
}

unsigned char *read_bytes(const char *path, size_t *n)
{
    struct stat about;
    FILE *stream = fopen(path, "rb");
    if (!stream || fstat(fileno(stream), &about) != 0)
        abort();
    unsigned char *bytes = allocate((size_t)about.st_size, 1);
    *n = fread(bytes, 1, (size_t)about.st_size, stream);
    fclose(stream);
    return bytes;
}

void write_bytes(const char *path, const unsigned char *bytes, size_t n)
{
    Error err;
    OutFile file;
    remove(path); /* some file systems sync a file that is rewritten */
    require(out_file_open(&file, path, &err), &err);
    fwrite(bytes, 1, n, file.stream);
    require(out_file_close(&file, &err), &err);
}
