/* The default groups hold the atoms that their names promise, by the built-in residue types. */
#include "base/memory.h"
#include "io/groups_default.h"
#include "tests/support/expect.h"

#include <string.h>

static char *atoms[][2] = {{"NALA", "N"},   {"NALA", "H1"},   {"NALA", "CA"}, {"NALA", "HA"},  {"NALA", "CB"},
                           {"NALA", "1HB"}, {"NALA", "MCB1"}, {"NALA", "C"},  {"NALA", "OXT"}, {"LIG", "CA"},
                           {"DA5", "O"},    {"WAT", "O"},     {"CA", "CA"},   {"Na", "NA"}};

static const struct {
    const char *name, *members; /* NULL: no such group */
} wanted[] = {
    {"System", "xxxxxxxxxxxxxx"},
    {"Protein", "xxxxxxxxx....."},
    {"Protein-H", "x.x.x.xxx....."},
    {"C-alpha", "..x..........."},
    {"Backbone", "x.x....x......"},
    {"MainChain", "x.x....xx....."},
    {"MainChain+Cb", "x.x.x..xx....."},
    {"MainChain+H", "xxx....xx....."},
    {"SideChain", "...xxxx......."},
    {"SideChain-H", "....x.x......."},
    {"Prot-Masses", "xxxxxx.xx....."},
    {"non-Protein", ".........xxxxx"},
    {"Other", ".........x...x"},
    {"LIG", ".........x...."},
    {"DNA", "..........x..."},
    {"Water", "...........x.."},
    {"SOL", "...........x.."},
    {"non-Water", "xxxxxxxxxxx.xx"},
    {"Ion", "............x."},
    {"CA", "............x."},
    {"Water_and_ions", "...........xx."},
    {"RNA", NULL},
    {"NALA", NULL},
};

int main(void)
{
    enum { N = COUNT(atoms) };
    char *names[2 * N];
    AtomLabel labels[N];
    for (int32_t i = 0; i < N; i++) {
        names[i] = atoms[i][0];
        names[N + i] = atoms[i][1];
        labels[i] = (AtomLabel){.residue_name = i, .name = N + i};
    }
    const System system = {.n_atoms = N, .labels = labels, .names = names, .n_names = COUNT(names)};
    ResidueTypes types;
    Error err;
    EXPECT(residue_types_read(&types, NULL, &err) == OK, "%s", err.cause);
    Groups groups = {0};
    groups_add_defaults(&groups, &system, &types);
    for (size_t g = 0; g < COUNT(wanted); g++) {
        const Group *group = groups_find(&groups, wanted[g].name);
        char members[N + 1] = {0};
        memset(members, '.', N);
        for (size_t i = 0; group && i < group->n; i++)
            members[group->atoms[i]] = 'x';
        EXPECT(wanted[g].members ? strcmp(members, wanted[g].members) == 0 : !group, "%s: %s", wanted[g].name, members);
    }
    groups_destroy(&groups);
    residue_types_destroy(&types);
    return test_result();
}
