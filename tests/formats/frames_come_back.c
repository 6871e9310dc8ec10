/* Every format gives back the steps, times, boxes and values that it was given, to its precision. */
#include "base/memory.h"
#include "io/xtc.h"
#include "tests/formats/samples.h"
#include "tests/support/expect.h"

#include <float.h>

enum { LAST_STEP = 6 };

static void check_frame(const StoredFrame *got, const Sample *sample, const TrajectoryLayout *layout, int64_t step)
{
    const Frame wanted = empty_frame(step);
    EXPECT(got->step == step && got->n_atoms == sample->n_atoms, "%s, step %d", sample->name, (int)step);
    EXPECT_NEAR(got->time_ps, wanted.time_ps, 1e-7, "%s", sample->name);
    for (int k = 0; k < 9 && got->series[SERIES_POSITION]; k++)
        EXPECT(got->box[k / 3][k % 3] == wanted.box[k / 3][k % 3], "%s, box element %d", sample->name, k);
    for (Series s = 0; s < N_SERIES; s++) {
        const bool due = layout->interval[s] > 0 && step % layout->interval[s] == 0;
        EXPECT(due == (got->series[s] != NULL), "%s, series %d at step %d", sample->name, s, (int)step);
        if (!got->series[s])
            continue;
        float *values = sample_values(sample, s, step);
        for (int i = 0; i < 3 * sample->n_atoms; i++) {
            /* Scaling and scaling back are done in floats. */
            const double allowed_nm = layout->precision_per_nm > 0.0
                                          ? 0.5 / layout->precision_per_nm + 2 * FLT_EPSILON * fabsf(values[i])
                                          : 0;
            EXPECT_NEAR(got->series[s][i], values[i], allowed_nm, "%s, value %d", sample->name, i);
        }
        free(values);
    }
}

static void check_file(const char *path, const Sample *sample, TrajectoryLayout layout, const char *steps)
{
    Error err;
    FrameReader *reader;
    const StoredFrame *frame;
    require(frames_open(&reader, path, &err), &err);
    for (const char *step = steps; *step; step++) {
        require(frames_next(reader, &frame, &err), &err);
        EXPECT(frame, "%s of %s lacks step %c", path, sample->name, *step);
        if (!frame)
            break;
        check_frame(frame, sample, &layout, *step - '0');
        EXPECT(frame->lambda == (path_ends_in(path, ".trr") ? empty_frame(frame->step).lambda : 0.0f), "%s", path);
    }
    require(frames_next(reader, &frame, &err), &err);
    EXPECT(!frame && !frames_cut_short(reader, &err), "%s of %s does not end cleanly", path, sample->name);
    frames_close(reader);
}

static void check_large_magic_number(const Sample *sample)
{
    const TrajectoryLayout layout = {.n_atoms = sample->n_atoms, .interval = {1}, .precision_per_nm = 1000};
    Error err;
    Trajectory *file;
    require(xtc_open_as(XTC_LARGE_MAGIC, &file, "back.xtc", layout, &err), &err);
    for (int step = 0; step < 2; step++) {
        Frame frame = empty_frame(step);
        frame.series[SERIES_POSITION] = sample_values(sample, SERIES_POSITION, step);
        require(xtc_format.write(file, &frame, &err), &err);
        free((void *)frame.series[SERIES_POSITION]);
    }
    require(xtc_format.close(file, &err), &err);
    check_file("back.xtc", sample, layout, "01");
}

/* Steps, times and boxes are stored and read in pieces of 128 frames. */
static void check_long_h5md(void)
{
    enum { N_STEPS = 600 };
    const Sample sample = {"few", 4, 2, 0.1, 0.0, 3.0};
    const TrajectoryLayout layouts[] = {{.interval = {2}, .precision_per_nm = 1000}, {.interval = {2, 1}}};
    for (const TrajectoryLayout *layout = layouts; layout < layouts + COUNT(layouts); layout++) {
        Error err;
        FrameReader *reader;
        const StoredFrame *frame;
        write_sample("back.h5md", &sample, *layout, N_STEPS - 1);
        require(frames_open(&reader, "back.h5md", &err), &err);
        int64_t step = 0;
        for (; require(frames_next(reader, &frame, &err), &err), frame; step += layout->interval[1] ? 1 : 2)
            check_frame(frame, &sample, layout, step);
        EXPECT(step == N_STEPS && !frames_cut_short(reader, &err), "the file ends before step %d", (int)step);
        frames_close(reader);
    }
}

int main(void)
{
    static const struct {
        const char *path, *steps;
        TrajectoryLayout layout;
    } files[] = {
        {"back.xtc", "0246", {.interval = {2}, .precision_per_nm = 1000}},
        {"back.XTC", "036", {.interval = {3}, .precision_per_nm = 37}},
        {"back.trr", "02346", {.interval = {2, 3, 6}}},
        {"back.h5md", "036", {.interval = {3}, .precision_per_nm = 1000}},
        {"back.h5md", "02346", {.interval = {2, 3, 2}}},
        {"back.h5md", "0456", {.interval = {6, 4, 5}}},
        {"back.h5md", "036", {.interval = {0, 0, 3}}},
        {"back.cpt", "6", {.interval = {1, 1}}},
        {"back.cpt", "6", {.interval = {1}}},
    };
    for (size_t s = 0; s < n_samples; s++) {
        for (size_t f = 0; f < COUNT(files); f++) {
            write_sample(files[f].path, &samples[s], files[f].layout, LAST_STEP);
            check_file(files[f].path, &samples[s], files[f].layout, files[f].steps);
        }
        check_large_magic_number(&samples[s]);
    }
    check_long_h5md();
    return test_result();
}
