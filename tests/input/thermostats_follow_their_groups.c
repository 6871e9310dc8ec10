/* Each atom gets the thermostat of its group, from the default groups, residuetypes.dat or an index file. */
#include "base/memory.h"
#include "sample.h"
#include "tests/support/expect.h"

#include <string.h>

#define TWO_BATHS "tcoupl = v-rescale\ntau-t = 0.5 1\nref-t = 280 320\n"

static const struct {
    const char *of_atoms, *last_name;
    double last_tau_ps, last_k;
    Sample sample;
} cases[] = {
    {"00000000", "rest", -1.0, 0.0, {.mdp = ""}},
    {"11111100", "rest", -1.0, 0.0, {.mdp = "tc-grps = Ion\ntau-t = 1\nref-t = 300"}},
    {"11111100", "SOL", 1.0, 320.0, {.mdp = TWO_BATHS "tc-grps = NON-WATER sol"}},
    {"11111101",
     "non-Protein",
     1.0,
     320.0,
     {.mdp = TWO_BATHS "tc-grps = Protein non-Protein", .residue_types = "NA Protein ; as for a ligand\n"}},
    {"00011110",
     "Hot",
     1.0,
     320.0,
     {.mdp = TWO_BATHS "tc-grps = cold hot",
      .ndx = "[ Hot ]\n7 4\n5 6\n[ cold ]\n1 2 3 8\n[ hot ]\n1\n[ stale ]\n999\n[ empty ]\n"}},
};

int main(void)
{
    for (size_t c = 0; c < COUNT(cases); c++) {
        Reading reading = sample_read(cases[c].sample);
        EXPECT(reading.status == OK, "case %zu: %s", c, reading.err.cause);
        if (reading.status == OK) {
            for (int32_t i = 0; i < reading.input.system.n_atoms; i++)
                EXPECT(reading.input.system.thermostat[i] == cases[c].of_atoms[i] - '0', "case %zu, atom %d", c, i);
            const Thermostat *last = &reading.input.params.thermostats[reading.input.params.n_thermostats - 1];
            EXPECT(strcmp(last->name, cases[c].last_name) == 0 && last->tau_ps == cases[c].last_tau_ps &&
                       last->reference_k == cases[c].last_k,
                   "case %zu: %s", c, last->name);
        }
        reading_destroy(&reading);
    }
    return test_result();
}
