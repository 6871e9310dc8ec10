/* Sound runs raise no alarm, whatever their length, and each planted fault is named. */
#include "base/memory.h"
#include "made_up_run.h"
#include "tests/support/expect.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define NVT "tcoupl = v-rescale\ntau-t = 1 1\nref-t = 300 300\n"

static const struct {
    const char *heading; /* or NULL, for no alarm */
    MadeUpRun run;
} cases[] = {
    {NULL, {.n_frames = 400, .cold_start_k = 150}},
    {NULL, {.n_frames = 5, .cold_start_k = 150}},
    {NULL, {.n_frames = 400, .drift = 0.007, .excess_k = {-1, 1}}},
    {NULL, {.n_frames = 400, .excess_k = {60, 60}, .shrinking = 0.02, .coupling = NVT "annealing = single single\n"}},
    {NULL, {.n_frames = 400, .drift = 1, .coupling = NVT "pull = yes\npull-coord1-rate = 0.01\n"}},
    {NULL, {.n_frames = 400, .drift = 1, .coupling = NVT "delta-lambda = 1e-6\n"}},
    {NULL, {.n_frames = 400, .drift = 1, .ending = "Replica exchange in temperature\nPerformance: 1 1 1\n"}},
    {NULL, {.n_frames = 400, .excess_k = {40, 0}, .coupling = "tcoupl = v-rescale\ntau-t = 1 1\nref-t = 340 300\n"}},
    {NULL, {.n_frames = 400, .excess_k = {40, 40}, .excess_bar = 900, .coupling = "tcoupl = no\n"}},
    {NULL, {.n_frames = 400, .ending = "Command: tarn mdrun -deffnm 'a: error: b'\nx.mdp:3: note: warning: no\n"}},
    {NULL, {.n_frames = 400, .drift = 0.03, .coupling = NVT "pcoupl = C-rescale\ntau-p = 0.5\n"}},
    {"temperature is off", {.n_frames = 400, .excess_k = {0, 8}}},
    {"different temperatures", {.n_frames = 400, .excess_k = {-25, 0}}},
    {"pressure is off", {.n_frames = 400, .excess_bar = 200}},
    {"density is still moving", {.n_frames = 1000, .shrinking = 0.01}},
    {"density is still moving", {.n_frames = 40, .shrinking = 0.1}},
    {"box is shrinking", {.n_frames = 400, .shrinking = 0.2}},
    {"energy drifts", {.n_frames = 400, .drift = 0.03}},
    {"energy drifts", {.n_frames = 400, .drift = 0.001, .coupling = "tcoupl = no\n"}},
    {"constraints are not met", {.n_frames = 400, .constraint_error = 2e-3}},
    {"stop being numbers", {.n_frames = 400, .drift = 1e33}},
    {"stopped before its end", {.n_frames = 0, .ending = "3000 atoms, 9 steps\nStopped early by a signal\n"}},
    {"has a warning", {.n_frames = 40, .ending = "md.mdp:3: warning: odd\n  cure: none\n"}},
    {"ended with an error", {.n_frames = 40, .ending = "error: the system is unstable\n"}},
    {"left large forces", {.n_frames = 0, .ending = "Steepest Descents did not converge\nMaximum force     = 1e6\n"}},
};

static Digest *judge(MadeUpRun run, double later_s)
{
    write_made_up_run("findings", run);
    Digest *digest = judged((PageRequest){"findings", .begin_ps = -1.0}, (double)time(NULL) + later_s, &(Error){0});
    if (!digest)
        abort();
    return digest;
}

/* Destroys the digest. */
static void expect_alarm(Digest *digest, const char *heading, const char *what)
{
    const char *found = NULL;
    for (size_t f = 0; f < digest->findings.n; f++) {
        const Finding *finding = &digest->findings.of[f];
        if (finding->level <= LEVEL_DOUBT && (!heading || strstr(finding->heading, heading)))
            found = finding->text;
    }
    EXPECT(!heading == !found, "%s: %s", what, heading ? heading : found);
    judged_destroy(digest);
}

int main(void)
{
    for (size_t c = 0; c < COUNT(cases); c++)
        expect_alarm(judge(cases[c].run, 0.0), cases[c].heading, phrase("case %zu", c).text);
    for (int seed = 1; seed <= 200; seed++) {
        const MadeUpRun sound = {.seed = (uint64_t)seed, .n_frames = 1 + seed * seed / 100};
        expect_alarm(judge(sound, 0.0), NULL, phrase("seed %d", seed).text);
    }
    const MadeUpRun unfinished = {.n_frames = 40, .ending = ""};
    expect_alarm(judge(unfinished, 60.0), NULL, "a running one");
    expect_alarm(judge(unfinished, 1e10), "been killed", "a silent one");
    return test_result();
}
