/* The settings for the log are an mdp file that gives the same run, drawn seeds included. */
#include "sample.h"
#include "tests/support/expect.h"

#include <string.h>

int main(void)
{
    const char *mdp =
        BAROSTAT "gen-vel = yes\nvdwtype = shift\nrvdw-switch = 0.812345678\nnstenergy = 150\nemtol = 5\n";
    Reading first = sample_read((Sample){.mdp = mdp, .entropy = 1});
    Reading other = sample_read((Sample){.mdp = mdp, .entropy = 2});
    EXPECT(first.status == OK && other.status == OK, "%s", first.err.cause);
    if (first.status != OK)
        return test_result();
    const Params *a = &first.input.params, *b = &other.input.params;
    EXPECT(a->velocity_seed != b->velocity_seed && a->coupling_seed != b->coupling_seed, "seeds follow the entropy");
    EXPECT(a->velocity_seed != a->coupling_seed, "each use has its own seed");
    EXPECT(strstr(first.input.mdp_as_read, "; without effect: emtol\n"), "%s", first.input.mdp_as_read);

    Reading again = sample_read((Sample){.mdp = first.input.mdp_as_read, .entropy = 2});
    const Params *c = &again.input.params;
    EXPECT(again.status == OK && again.n_warnings == 0, "%s%s", again.err.cause, again.last_warning.cause);
    EXPECT(c->velocity_seed == a->velocity_seed && c->coupling_seed == a->coupling_seed, "seeds");
    EXPECT(c->lj_form == a->lj_form && c->rvdw_switch_nm == a->rvdw_switch_nm, "switch");
    EXPECT(c->nstenergy == a->nstenergy && c->nstpcouple == a->nstpcouple && c->nsttcouple == a->nsttcouple, "steps");
    reading_destroy(&first);
    reading_destroy(&other);
    reading_destroy(&again);
    return test_result();
}
