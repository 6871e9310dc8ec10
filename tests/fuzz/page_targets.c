/* The targets that read an energy file or a log, beside a sound file of the other kind, and make the page of them. */
#include "promises.h"
#include "target.h"
#include "tests/formats/samples.h"
#include "tests/report/made_up_run.h"

#include <string.h>
#include <unistd.h>

static const char gromacs_log[] =
    " :-) GROMACS - gmx mdrun, 2026 (-:\nCommand line:\n  gmx mdrun\n\nInput Parameters:\n   integrator = md\n"
    "   dt = 0.002\n   nsteps = 50000\n   pcoupl = C-rescale\n   pcoupltype = Semiisotropic\n   tcoupl = V-rescale\n"
    "   ref-p (3x3):\n      ref-p[    0]={ 1, 0, 0}\n      ref-p[    2]={ 0, 0, 1}\n   compressibility[    0]={ 1e-4, "
    "0, 0}\n"
    "   ref-t: 300 300\n   tau-t: 1 1\n\nReading checkpoint file a.cpt\n  step:      10\n\nThere are: 30 Atoms\n"
    "Started mdrun on rank 0 Wed Jan  1 00:00:00 2020\n           Step           Time\n 20 0.04\n\nNOTE: a\n b\n\n"
    "Step 5, time 1 (ps)  LINCS WARNING\n Activity:\n Force 1 1 9 1.5 2 75\n Total 2 3 100\n       Time: 2 2 100\n"
    "Performance: 90 0.3\nFinished mdrun\n";

static void write_sound_run(void)
{
    if (access("sound.edr", F_OK) != 0)
        write_made_up_run("sound", (MadeUpRun){.n_frames = 24});
}

/* Nothing but the style sheet may act, and no coordinate may be other than a number. */
static void judge_page(const Digest *digest)
{
    char *page = page_text(digest);
    PROMISE(!strcasestr(page, "<script"));
    for (const char *at = page; (at = strstr(at, " points=\"")); at++)
        PROMISE(at[strlen(" points=\"") + strspn(at + strlen(" points=\""), "0123456789-, ")] == '"');
    free(page);
}

/* An input is accepted if it is that of a whole run. */
static bool read_pair(PageRequest request, const char *path, const unsigned char *bytes, size_t n)
{
    write_sound_run();
    write_bytes(path, bytes, n);
    Error err = {0};
    Digest *digest = judged(request, 0.0, &err);
    if (!judge_status(digest ? OK : BAD_INPUT, &err) || !digest)
        return false;
    judge_page(digest);
    const bool is_whole = digest->course.state == STATE_FINISHED && digest->sources.trace.n_frames == 24.0 &&
                          findings_count(&digest->findings, LEVEL_DOUBT) == 0;
    judged_destroy(digest);
    return is_whole;
}

static void sow_edr(Seeds *seeds)
{
    write_sound_run();
    sow_file(seeds, "sound.edr");
    write_made_up_run("faulty", (MadeUpRun){.n_frames = 24, .excess_k = {0, 90}, .shrinking = 0.4, .drift = 0.1});
    sow_file(seeds, "faulty.edr");
    sow_words(seeds, "Total Energy|Pres-XX|Pres-YY|Pres-ZZ|Box-Y|dVcoul/dl|LJ-SR:A-B|COM Pull En.|<script>", "|");
}

static bool read_edr(const unsigned char *bytes, size_t n)
{
    return read_pair((PageRequest){"sound", .energies = "input.edr", .begin_ps = -1.0}, "input.edr", bytes, n);
}

static void sow_log(Seeds *seeds)
{
    write_sound_run();
    sow_file(seeds, "sound.log");
    sow_text(seeds, gromacs_log);
    sow_words(
        seeds,
        "\nerror: |\na:1: warning: |\n  cure: |\nFatal error:\n|\nWARNING: |\nStopped early by|\nReceived the |"
        "\nResuming at step |\nMinimisation: |\nRerun does not|\nSteepest Descents did not|\nMaximum force     =|"
        "\nReplica exchange in|\nOverriding nsteps with value passed on the command line:|\nannealing = single|"
        "\npull = yes|\npull-coord1-rate = 1|\ndelta-lambda = 1|\ninit-step = |\nSystem: |anisotropic|steep|sd|no|"
        "\nRestarting from checkpoint, appending|"
        "1e38|1e-300|-1|nan|<script>",
        "|");
}

static bool read_log(const unsigned char *bytes, size_t n)
{
    return read_pair((PageRequest){"sound", .log = "input.log", .begin_ps = -1.0}, "input.log", bytes, n);
}

const Target edr_target = {"edr", sow_edr, read_edr}, log_target = {"log", sow_log, read_log};
