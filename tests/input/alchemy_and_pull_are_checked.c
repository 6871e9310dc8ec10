/* Settings of free energy and pulling that are wrong or doubtful get one remark, at their line. */
#include "base/memory.h"
#include "sample.h"
#include "tests/support/expect.h"

#include <string.h>

/* Each goes after the lines under test, which so keep their numbers. */
#define ON "\nfree-energy = yes\n"
#define STATE_0 ON "init-lambda-state = 0\n"
#define SOFT "\nsc-alpha = 0.5"
#define PULL "\npull = yes\npull-ngroups = 2\npull-group1-name = ions\npull-group2-name = water\n"
#define PULL_1_2 PULL "pull-coord1-groups = 1 2\n"
#define ALONG_X "\npull-coord1-vec = 1 0 0"
#define ZEROS_16 " 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"
#define ZEROS_64 ZEROS_16 ZEROS_16 ZEROS_16 ZEROS_16
#define ZEROS_256 ZEROS_64 ZEROS_64 ZEROS_64 ZEROS_64

static const char INDEX[] = "[ System ]\n1 2 3 4 5 6 7 8\n[ ions ]\n7\n[ water ]\n1 2 3\n[ none ]\n[ beyond ]\n9\n";

/* A NOTE stands for input that is accepted as it is. */
static const struct {
    Severity severity;
    const char *place, *cause, *mdp;
} cases[] = {
    {PROBLEM, "md.mdp:1", "free-energy = expanded is not", "free-energy = expanded\nnstexpanded = 100"},
    {PROBLEM, "md.mdp:1", "simulated-tempering = yes", "simulated-tempering = yes" STATE_0 "fep-lambdas = 0 1"},
    {PROBLEM, "md.mdp:1", "awh = yes", "awh = yes" PULL_1_2},
    {PROBLEM, "md.mdp:2", "at which lambda", ON},
    {PROBLEM, "md.mdp:1", "both init-lambda", "init-lambda = 0" STATE_0 "vdw-lambdas = 0 1"},
    {PROBLEM, "md.mdp:1", "have 2 states", "init-lambda-state = 2" ON "vdw-lambdas = 0 1"},
    {PROBLEM, "md.mdp:1", "have 0 states", "init-lambda-state = 0" ON},
    {PROBLEM, "md.mdp:1", "3 values, but coul-lambdas has 2", "vdw-lambdas = 0 0.5 1" STATE_0 "coul-lambdas = 0 1"},
    {PROBLEM, "md.mdp:1", "not '0,0.5,1'", "coul-lambdas = 0,0.5,1" STATE_0 "vdw-lambdas = 0 0 1"},
    {PROBLEM, "md.mdp:1", "outside ASCII", "coul-lambdas = 0\u00A01" STATE_0 "vdw-lambdas = 0 1"},
    {PROBLEM, "md.mdp:1", "the limit is 256", "vdw-lambdas = 0" ZEROS_256 STATE_0},
    {NOTE, "", "", "vdw-lambdas =" ZEROS_256 STATE_0},
    {PROBLEM, "md.mdp:1", "-0.1 for state 1", "mass-lambdas = 0 -0.1" STATE_0},
    {PROBLEM, "md.mdp:1", "1.1 for state 1", "fep-lambdas = 0 1.1" SOFT STATE_0},
    {NOTE, "", "", "restraint-lambdas = 0 2" SOFT STATE_0},
    {WARNING, "md.mdp:1", "above 1", "vdw-lambdas = 0 1.1" STATE_0 "couple-moltype = NA\ncouple-lambda1 = vdw"},
    {PROBLEM, "md.mdp:1", "in state 1, charges", "coul-lambdas = 0 0.5" SOFT STATE_0 "vdw-lambdas = 0 0.5"},
    {NOTE, "", "", "coul-lambdas = 0 0.5" SOFT STATE_0 "vdw-lambdas = 0 0.5\nsc-coul = yes"},
    {NOTE, "", "", "fep-lambdas = 0 0.5" SOFT STATE_0},
    {PROBLEM, "md.mdp:1", "sc-power = 0", "sc-power = 0" SOFT ON "init-lambda = 0"},
    {NOTE, "", "", "sc-power = 0" ON "init-lambda = 0"},
    {PROBLEM, "md.mdp:1", "sc-r-power = 48", "sc-r-power = 48" SOFT ON "init-lambda = 0"},
    {WARNING, "md.mdp:1", "sets every lambda", "init-lambda = 0" ON "coul-lambdas = 0 1\nvdw-lambdas = 0 1"},
    {PROBLEM, "md.mdp:1", "above 1", "delta-lambda = 0.1" SOFT ON "init-lambda = 0\nnsteps = 11"},
    {NOTE, "", "", "delta-lambda = 0.1" SOFT ON "init-lambda = 0\nnsteps = 10"},
    {WARNING, "md.mdp:1", "at step 5", "delta-lambda = -0.1" ON "init-lambda = 0.5\nnsteps = 6"},
    {WARNING, "md.mdp:1", "at step 10", "delta-lambda = 0.1" STATE_0 "vdw-lambdas = 0 0.2 1\nnsteps = -1"},
    {WARNING, "md.mdp:1", "raised from 150 to 200", "nstdhdl = 150" ON "init-lambda = 0"},
    {PROBLEM, "md.mdp:1", "nstdhdl = 25 falls", "nstdhdl = 25" ON "init-lambda = 0\nmts = yes"},
    {WARNING, "md.mdp:1", "are the same", "couple-moltype = NA" ON "init-lambda = 0"},
    {WARNING, "md.mdp:2", "only slows", SOFT ON "init-lambda = 0\ncouple-moltype = NA\ncouple-lambda1 = vdw"},
    {WARNING, "topol.top", "-1 e in state B",
     "couple-moltype = NA\ncouple-lambda1 = vdw\ncoulombtype = PME" ON "init-lambda = 0"},
    {WARNING, "md.mdp:1", "is not expanded", "nstexpanded = 100" ON "init-lambda = 0"},
    {NOTE, "", "", "couple-moltype = absent\nvdw-lambdas = 0 1\ncoul-lambdas = 2"},
    {WARNING, "md.mdp:1", "last 5%", "coulombtype = PME-switch"},

    {NOTE, "", "", "Pull_Coord1_KB = 5" PULL_1_2},
    {WARNING, "md.mdp:1", "pull is off", "pull-ncoords = 2\npull-coord1-k = 1\npull-coord2-k = 1"},
    {WARNING, "md.mdp:1", "pull-ncoords = 1", "pull-coord2-groups = 1 2\npull-coord2-k = 1" PULL_1_2},
    {WARNING, "md.mdp:1", "unknown key", "pull-coord01-k = 1" PULL_1_2},
    {WARNING, "md.mdp:1", "unknown key", "pull-coord#-k = 1" PULL_1_2},
    {PROBLEM, "md.mdp:2", "set twice", "pull-coord1-k = 1\npull_coord1_k = 2" PULL_1_2},
    {PROBLEM, "md.mdp:1", "outside the supported", "pull-ncoords = 1025" PULL_1_2 "pull-coord2-k = 1"},
    {PROBLEM, "md.mdp:1", "external-potential is not", "pull-coord1-type = external-potential" PULL_1_2},
    {PROBLEM, "md.mdp:1", "transformation is not", "pull-coord1-geometry = transformation" PULL},
    {PROBLEM, "md.mdp", "has 0 groups", PULL},
    {PROBLEM, "md.mdp:1", "angle needs 4", "pull-coord1-groups = 1 2\npull-coord1-geometry = angle" PULL},
    {PROBLEM, "md.mdp:1", "has '3'", "pull-coord1-groups = 1 3" PULL},
    {PROBLEM, "md.mdp:1", "against itself", "pull-coord1-groups = 2 2" PULL},
    {PROBLEM, "md.mdp:1", "needs atoms", "pull-coord1-groups = 0 2\npull-coord1-geometry = cylinder" ALONG_X PULL},
    {WARNING, "md.mdp:1", "a fixed point", "pull-coord1-groups = 0 2" PULL},
    {PROBLEM, "md.mdp:1", "is not 0", "pull-coord1-origin = 1 0 0" PULL_1_2},
    {PROBLEM, "md.mdp:1", "cannot read", "pull-coord1-dim = YYY" PULL_1_2},
    {PROBLEM, "md.mdp:1", "has 0 directions", "pull-coord1-dim = n no N" PULL_1_2},
    {PROBLEM, "md.mdp:1", "needs a direction", "pull-coord1-geometry = direction" PULL_1_2},
    {PROBLEM, "md.mdp:1", "3 numbers, not 2", "pull-coord1-vec = 0 0\npull-coord1-geometry = direction" PULL_1_2},
    {PROBLEM, "md.mdp:2", "along x", ALONG_X "\npull-coord1-geometry = direction\npull-coord1-dim = N Y Y" PULL_1_2},
    {WARNING, "md.mdp:2", "no effect", ALONG_X PULL_1_2},
    {PROBLEM, "md.mdp:1", "a fixed box along x", "pull-coord1-geometry = direction-periodic" ALONG_X PULL_1_2 BAROSTAT},
    {PROBLEM, "md.mdp:1", "geometry angle-axis",
     "pull-coord1-type = constraint\npull-coord1-geometry = angle-axis" ALONG_X PULL_1_2},
    {PROBLEM, "md.mdp:1", "with mts", "pull-coord1-type = constraint\npull-coord1-init = 1\nmts = yes" PULL_1_2},
    {PROBLEM, "md.mdp:1", "pull-nstfout = 5 falls", "pull-nstfout = 5\nmts = yes\nmts-level2-forces = pull" PULL_1_2},
    {NOTE, "", "", "pull-nstfout = 5\nmts = yes" PULL_1_2},
    {PROBLEM, "md.mdp:1", "cannot be negative", "pull-coord1-init = -0.1" PULL_1_2},
    {WARNING, "md.mdp:1", "cannot be negative", "pull-coord1-init = -0.1\npull-coord1-start = yes" PULL_1_2},
    {PROBLEM, "md.mdp:1", "outside the range",
     "pull-coord1-init = 181\npull-coord1-geometry = angle-axis" ALONG_X PULL_1_2},
    {PROBLEM, "md.mdp", "pull-group1-name is missing",
     "pull = yes\npull-ngroups = 2\npull-group2-name = ions\npull-coord1-groups = 1 2"},
    {PROBLEM, "md.mdp:1", "names the group ion,",
     "pull-group1-name = ion\npull = yes\npull-coord1-groups = 0 1\ndefine = -DHELD"},
    {PROBLEM, "md.mdp:1", "has 0 atoms",
     "pull-group1-name = none\npull = yes\npull-coord1-groups = 0 1\ndefine = -DHELD"},
    {PROBLEM, "index.ndx:8", "holds atom 9",
     "pull-group1-name = beyond\npull = yes\npull-coord1-groups = 0 1\ndefine = -DHELD"},
    {PROBLEM, "md.mdp:1", "2 values for 3 atoms", "pull-group2-weights = 1 1" PULL_1_2},
    {PROBLEM, "md.mdp:1", "has 8 atoms", "pull-group2-pbcatom = 9" PULL_1_2},
    {PROBLEM, "md.mdp:1", "one axis only", "pull-group2-pbcatom = -1" PULL_1_2},
    {PROBLEM, "md.mdp:1", "a cosine",
     "pull-group2-weights = 1 1 1\npull-group2-pbcatom = -1\npull-coord1-dim = Y N N" PULL_1_2},
};

int main(void)
{
    for (size_t c = 0; c < COUNT(cases); c++) {
        const bool held = strstr(cases[c].mdp, "-DHELD");
        Reading reading = sample_read(
            (Sample){.mdp = cases[c].mdp, .ndx = INDEX, .places = held ? GRO_HEAD GRO_ATOMS GRO_BOX : NULL});
        const Severity severity = cases[c].severity;
        const Error *remark = reading.n_problems > 0 ? &reading.err : &reading.last_warning;
        EXPECT(reading.n_problems == (severity == PROBLEM) && reading.n_warnings == (severity == WARNING) &&
                   strcmp(remark->place, cases[c].place) == 0 && strstr(remark->cause, cases[c].cause) &&
                   (severity == NOTE || remark->cure[0]),
               "case %zu, '%s': %d problems and %d warnings, the last %s: %s; %s", c, cases[c].cause,
               reading.n_problems, reading.n_warnings, remark->place, remark->cause, reading.last_warning.cause);
        reading_destroy(&reading);
    }
    return test_result();
}
