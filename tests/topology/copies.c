/* Each line of [ molecules ] adds its copies, with their atoms renumbered. */
#include "tests/topology/reading.h"

#define WATER                                                                                                     \
    "[ moleculetype ]\nSOL 2\n[ atoms ]\n1 C 1 SOL OW 1\n2 A 1 SOL HW1 1\n3 A 1 SOL HW2 1\n4 A 1 SOL MW 1 -1 0\n" \
    "[ settles ]\n1 1 0.1 0.16\n[ virtual_sites3 ]\n4 1 2 3 1 0.125 0.25\n"
#define UNUSED                                                                                                        \
    "[ moleculetype ]\nX 1\n[ atoms ]\n1 A 1 X X 1\n2 A 1 X Y 1\n[ bonds ]\n1 2 8\n[ position_restraints ]\n1 1 5 5 " \
    "5\n"

#define CHANGING "5 A 1 RES A2 1 0 12 B\n[ bonds ]\n1 2 1 0.1 5 0.2 6\n2 3 1 0.1 5\n[ constraints ]\n3 4 1 0.2\n"
#define EXPECT_SAME(items, n) EXPECT(memcmp(a->items, b->items, (size_t)(n) * sizeof *a->items) == 0, #items " differ")

static void expect_repeating_equals_listing(void)
{
    Reading once = {0}, twice = {0};
    const TopologyOptions options = {.free_energy = true};
    const System *a = read_with(&once, options, FORCE_FIELD MOLECULE CHANGING WATER ONE_COPY "SOL 1\n");
    const System *b = read_with(&twice, options, FORCE_FIELD MOLECULE CHANGING WATER ONE_COPY "SOL 1\nM 1\nSOL 1\n");
    system_repeat(&once.system, 2);
    EXPECT(a->n_atoms == 18 && a->n_molecules == 4 && a->n_bonds == b->n_bonds && a->n_perturbed == 2, "counts");
    for (int i = 0; i < 18; i++)
        EXPECT(a->charge_e[i] == b->charge_e[i] && a->mass_u[i] == b->mass_u[i], "atom %d", i);
    EXPECT_SAME(lj_type, 18);
    EXPECT_SAME(exclusion_start, 19);
    EXPECT_SAME(excluded, b->exclusion_start[18]);
    EXPECT_SAME(molecule_start, 5);
    EXPECT_SAME(lists_restraints, 4);
    EXPECT_SAME(bonds, b->n_bonds);
    EXPECT_SAME(terms[TERM_BOND].atoms, 8);
    EXPECT_SAME(terms[TERM_BOND].values_b, 4);
    EXPECT(a->perturbed[1].atom == 13 && a->constraints[1].atoms[1] == 12 && a->settles[1].oxygen == 14 &&
               a->sites[1].site == 17,
           "atoms");
    forget(&once);
    forget(&twice);
}

int main(void)
{
    enter_folder("copies.files");
    Reading r = {0};
    const System *s = read_text(&r, FORCE_FIELD MOLECULE
                                "[ bonds ]\n1 2 1 0.1 5\n[ constraints ]\n3 4 1 0.2\n" WATER UNUSED
                                "[ system ]\nTwo  kinds ; of molecule\n[ molecules ]\nM 1\nsol 2\nX 0\nM 1\n");
    expect_no_remark(&r);
    EXPECT(strcmp(s->title, "Two  kinds") == 0, "%s", s->title);
    EXPECT(s->n_atoms == 16 && s->n_molecules == 4, "%d atoms, %d molecules", s->n_atoms, s->n_molecules);
    for (int m = 0; m <= s->n_molecules; m++)
        EXPECT(s->molecule_start[m] == 4 * m, "molecule %d", m);
    expect_atoms(s, TERM_BOND, "1-2 13-14");
    EXPECT(s->n_term_values == 1, "the copies should share their values");
    EXPECT(s->n_constraints == 2 && s->n_settles == 2 && s->n_sites == 2, "counts");
    const Constraint constraint = s->constraints[1];
    EXPECT(constraint.atoms[0] == 14 && constraint.atoms[1] == 15 && constraint.length_nm == 0.2, "constraint");
    EXPECT(s->settles[1].oxygen == 8 && s->settles[1].oh_nm == 0.1 && s->settles[1].hh_nm == 0.16, "SETTLE");
    const VirtualSite site = s->sites[1];
    EXPECT(site.site == 11 && site.parents[0] == 8 && site.parents[2] == 10 && site.a == 0.125 && site.b == 0.25,
           "site");
    EXPECT(s->exclusion_start[12] == s->exclusion_start[4], "SETTLE and sites imply no exclusions");
    forget(&r);
    expect_repeating_equals_listing();
    return test_result();
}
