/* One reading finds the problems of all files, and none that merely follow from another. */
#include "base/memory.h"
#include "sample.h"
#include "tests/support/expect.h"

#include <string.h>

enum { MOST_PROBLEMS = 8 };

static const struct {
    Sample sample;
    const char *places[MOST_PROBLEMS];
} cases[] = {
    {{.mdp = "nsteps 5\ndt = 2 fs\nfree-energy = yes\nnwall = 2\nrvdw = 0.9\nenergygrps = A\ncomm-grps = B\n",
      .gro = GRO_HEAD GRO_ATOMS "0 0 0\n"},
     {"md.mdp:1", "md.mdp:2", "md.mdp:3", "md.mdp:4", "md.mdp:5", "md.mdp:6", "md.mdp:7", "conf.gro:11"}},
    {{.mdp = "pbc = no", .gro = "t\n", .ndx = "[ a ]\nx\n", .molecules = "KR 1\n"},
     {"md.mdp:1", "conf.gro:1", "index.ndx:2", "topol.top:"}},
    {{.mdp = "energygrps = b", .ndx = "[ a ]\n1\n", .molecules = "KR 1\n"}, {"md.mdp:1", "topol.top:"}},
    {{.mdp = "define = -DHELD\nrcoulomb = 2\nrvdw = 2"}, {"md.mdp:2", "topol.top"}},
    /* With the defaults in their place, these would go on to fail other checks. */
    {{.mdp = "rcoulomb = 1,2\nrvdw = 1.2"}, {"md.mdp:1"}},
    {{.mdp = "rcoulomb 1.2\nrvdw = 1.2"}, {"md.mdp:1"}},
    {{.mdp = "tcoupl = v-rescal\npcoupl = C-rescale\nref-p = 1\ncompressibility = 1e-5"}, {"md.mdp:1"}},
    {{.mdp = "integrator = bd\ncomm-mode = none\nnsteps = 100\nawh = yes\nawh-nbias = 1"}, {"md.mdp:1", "md.mdp:4"}},
    {{.mdp = "tc-grps = Water Ions\ntcoupl = v-rescale\ntau-t = 1 1\nref-t = 300 300"}, {"md.mdp:1"}},
    {{.mdp = "freezegrps = Wall\nfreezedim = Y Y Y\ncomm-mode = none\nnsteps = 100"}, {"md.mdp:1"}},
};

/* A place that ends in ':' stands for any line. */
static bool is_at(const Error *problem, const char *place)
{
    const size_t length = strlen(place);
    return strncmp(problem->place, place, length) == 0 && (place[length - 1] == ':' || !problem->place[length]);
}

static int count_at(const Reading *reading, const char *place)
{
    int n = is_at(&reading->err, place);
    for (size_t r = 0; r < reading->remarks.n; r++)
        n += reading->remarks.items[r].severity == PROBLEM && is_at(&reading->remarks.items[r].text, place);
    return n;
}

int main(void)
{
    for (size_t c = 0; c < COUNT(cases); c++) {
        Reading reading = sample_read(cases[c].sample);
        int n = 0;
        for (; n < MOST_PROBLEMS && cases[c].places[n]; n++)
            EXPECT(count_at(&reading, cases[c].places[n]) == 1, "case %zu: %s", c, cases[c].places[n]);
        EXPECT(reading.n_problems == n && reading.n_warnings == 0, "case %zu: %d problems; %s", c, reading.n_problems,
               reading.last_warning.cause);
        reading_destroy(&reading);
    }
    return test_result();
}
