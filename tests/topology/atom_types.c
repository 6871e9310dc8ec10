/* The optional columns of [ atomtypes ] and [ atoms ] are told apart. */
#include "tests/topology/reading.h"

static const char TEXT[] = "[ defaults ]\n1 1\n[ atomtypes ]\n"
                           "plain 1 0.1 A 1 1\n"
                           "numbered 6 2 0.2 A 4 1\n"
                           "bonded plain 3 0.3 A 9 1\n"
                           "both N 7 4 0.4 A 16 1\n"
                           "[ bondtypes ]\nplain numbered 1 0.1 10\nplain N 1 0.1 20\n"
                           "[ moleculetype ]\nM 1\n[ atoms ]\n"
                           "1 plain 1 ALA P 1\n2 numbered 1 ALA Q 1\n3 bonded 52A GLY R 1\n4 both -3 GLY S 1\n"
                           "5 both 4 GLY T 1 0.5\n6 both 4 GLY U 1 0.6 6 plain 0 1\n"
                           "[ bonds ]\n1 2\n2 3\n3 4\n" ONE_COPY;

int main(void)
{
    enter_folder("atom_types.files");
    Reading r = {0};
    const System *s = read_text(&r, TEXT);
    const double masses_u[] = {1, 2, 3, 4, 4, 6}, c6[] = {1, 4, 9, 16, 16, 16};
    const int residues[] = {1, 1, 52, -3, 4, 4};
    EXPECT(s->n_atoms == 6, "%d", s->n_atoms);
    for (int i = 0; i < s->n_atoms; i++) {
        EXPECT_NEAR(s->charge_e[i], 0.1 * (i + 1), 1e-15, "atom %d", i);
        EXPECT(s->mass_u[i] == masses_u[i] && s->c6[s->lj_type[i] * (s->n_lj_types + 1)] == c6[i], "atom %d", i);
        EXPECT(s->names[s->labels[i].name][0] == 'P' + i && s->labels[i].residue_number == residues[i], "atom %d", i);
        EXPECT(strcmp(s->names[s->labels[i].residue_name], i < 2 ? "ALA" : "GLY") == 0, "atom %d", i);
    }
    expect_values(s, TERM_BOND, 1, "10 10 20");
    expect_no_remark(&r);

    EXPECT(read_text(&r, FORCE_FIELD "A 13 0 A 0.1 1\n" MOLECULE ONE_COPY)->mass_u[0] == 13, "the last should win");
    expect_one_remark(&r, WARNING, "test.top:8", "replaces atom type A of test.top:4");
    forget(&r);
    return test_result();
}
