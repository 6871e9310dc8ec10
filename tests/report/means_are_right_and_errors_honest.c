/* The statistics take every whole frame once, however the files are cut or parted, and their errors are as large as
 * the scatter between independent runs. */
#include "base/memory.h"
#include "made_up_run.h"
#include "tests/formats/samples.h"
#include "tests/support/expect.h"

#include <string.h>
#include <unistd.h>

static Digest *digest_of(const char *stem, double begin_ps)
{
    Error err;
    Digest *digest = judged((PageRequest){stem, .begin_ps = begin_ps}, 0.0, &err);
    require(digest ? OK : BAD_INPUT, &err);
    return digest;
}

/* With 50 to 100 independent points, the squared ratio of deviation and error averages about 1, and scatters by 1.5. */
static void check_errors(double memory, int n)
{
    enum { N_RUNS = 300, MOST = 1000 };
    double time[MOST], value[MOST], of_mean = 0.0, of_slope = 0.0;
    uint64_t random = 7;
    int n_cut = 0;
    for (int run = 0; run < N_RUNS; run++) {
        for (int i = 0; i < n; i++) {
            time[i] = i;
            value[i] = i > 0 ? next_correlated(value[i - 1], memory, &random) : next_correlated(0.0, 0.0, &random);
        }
        const Estimate e = estimate_series((TimeSeries){n, time, value});
        of_mean += pow(e.mean / e.error, 2) / N_RUNS;
        of_slope += pow(e.slope / e.slope_error, 2) / N_RUNS;
        n_cut += count_unsettled((TimeSeries){n, time, value}) > 0;
    }
    EXPECT_NEAR(of_mean, 1.0, 3.5 * 1.5 / sqrt(N_RUNS), "means at memory %g", memory);
    EXPECT_NEAR(of_slope, 1.0, 3.5 * 1.5 / sqrt(N_RUNS), "slopes at memory %g", memory);
    EXPECT(n_cut < N_RUNS / 20, "%d steady series were cut", n_cut);
}

static void check_equilibration(void)
{
    write_made_up_run("means", (MadeUpRun){.n_frames = 500, .cold_start_k = 150.0});
    Digest *digest = digest_of("means", -1.0);
    const Summary *s = &digest->summaries[digest_term(digest, "Temperature")];
    EXPECT(digest->kept_from_ps > 30.0 && digest->kept_from_ps < 150.0, "%g ps were cut", digest->kept_from_ps);
    EXPECT_NEAR(s->mean, 300.0, 3.5 * s->fit.error, "a start that adds %g K", -3.0);
    judged_destroy(digest);
}

static void check_merged_bins(void)
{
    enum { N_FRAMES = 4 * MAX_BINS + 3, PRESSURE = 4 };
    write_made_up_run("means", (MadeUpRun){.n_frames = N_FRAMES});
    EdrReader reader;
    Error err;
    require(edr_reader_open(&reader, "means.edr", &err), &err);
    double n = 0.0, sum = 0.0, squares = 0.0;
    while (edr_reader_next(&reader)) {
        const double weight = MAX(reader.frame.n_summed, 1), value = reader.frame.numbers[PRESSURE * (n > 0.0 ? 3 : 1)];
        n += weight;
        sum += weight * value;
        squares += weight * value * value;
    }
    edr_reader_close(&reader);
    Digest *digest = digest_of("means", 0.0);
    EXPECT(n == 2 * N_FRAMES - 1 && digest->sources.trace.n_frames == N_FRAMES, "%g samples", n);
    EXPECT_NEAR(digest->summaries[PRESSURE].mean, sum / n, 1e-9, "the mean of %g", n);
    EXPECT_NEAR(digest->summaries[PRESSURE].rms, sqrt(squares / n - sum * sum / (n * n)), 1e-9, "the rms of %g", n);
    char *page = page_text(digest);
    EXPECT(strlen(page) < 100000, "the page has %zu bytes", strlen(page));
    free(page);
    judged_destroy(digest);
}

/* The first part was killed 10 frames after the checkpoint from which the second goes on. */
static void check_parts(void)
{
    write_made_up_run("means", (MadeUpRun){.n_frames = 80});
    write_made_up_run("parted", (MadeUpRun){.n_frames = 41, .ending = ""});
    write_made_up_run("parted.part0002", (MadeUpRun){.n_frames = 80, .first_frame = 30});
    Digest *one = digest_of("means", 0.0), *two = digest_of("parted", 0.0);
    EXPECT(two->sources.trace.n_frames == 80.0 && two->course.state == STATE_FINISHED, "%g frames",
           two->sources.trace.n_frames);
    for (int t = 0; t < MADE_UP_TERMS; t++)
        EXPECT(one->summaries[t].mean == two->summaries[t].mean, "term %d", t);
    judged_destroy(one);
    judged_destroy(two);
}

static void check_cut_energies(void)
{
    enum { N_FRAMES = 5 };
    write_made_up_run("cut", (MadeUpRun){.n_frames = N_FRAMES});
    EdrReader reader;
    Error err;
    require(edr_reader_open(&reader, "cut.edr", &err), &err);
    int64_t ends[N_FRAMES] = {0};
    for (int f = 0; f < N_FRAMES && edr_reader_next(&reader); f++)
        ends[f] = reader.in.at;
    EXPECT(!edr_reader_next(&reader) && reader.state == EDR_ENDED, "state %d", reader.state);
    edr_reader_close(&reader);
    for (int64_t size = ends[N_FRAMES - 1], n_whole = N_FRAMES; size >= 0 && truncate("cut.edr", size) == 0; size--) {
        n_whole -= n_whole > 0 && size < ends[n_whole - 1];
        Digest *digest = digest_of("cut", -1.0);
        EXPECT(digest->sources.trace.n_frames == n_whole && findings_count(&digest->findings, LEVEL_DOUBT) == 0,
               "at %d bytes", (int)size);
        judged_destroy(digest);
    }
}

static void check_cut_log(void)
{
    write_made_up_run("cut", (MadeUpRun){.n_frames = 30});
    size_t n;
    free(read_bytes("cut.log", &n));
    while (n-- > 0 && truncate("cut.log", (off_t)n) == 0) {
        Digest *digest = digest_of("cut", -1.0);
        const double n_atoms = digest->sources.log.n_atoms, speed = digest->sources.log.latest.ns_per_day;
        EXPECT(findings_count(&digest->findings, LEVEL_DOUBT) == 0 && (n_atoms == 0.0 || n_atoms == MADE_UP_ATOMS) &&
                   (!(speed > 0.0) || speed == 90.0),
               "at %zu bytes", n);
        judged_destroy(digest);
    }
}

int main(void)
{
    check_errors(0.0, 100);
    check_errors(0.9, 1000);
    check_equilibration();
    check_merged_bins();
    check_parts();
    check_cut_energies();
    check_cut_log();
    return test_result();
}
