/* A dihedral gets the parameters that grompp would choose for it. */
#include "tests/topology/reading.h"

#define DIHEDRAL(types, line) FORCE_FIELD "[ dihedraltypes ]\n" types MOLECULE "[ dihedrals ]\n" line "\n" ONE_COPY

static const struct {
    const char *text;
    TermKind kind;
    const char *constants;
    const char *warning; /* on line 10 */
} CASES[] = {
    {DIHEDRAL("D C B A 1 0 5 1\n", "1 2 3 4 1"), TERM_PROPER, "5", NULL},
    /* The fewest wildcards win, and then the first line. */
    {DIHEDRAL("X B C X 1 0 1 1\nA B C X 1 0 2 1\nX X C D 1 0 3 1\n", "1 2 3 4 1"), TERM_PROPER, "2", NULL},
    {DIHEDRAL("X B C D 1 0 1 1\nA B C X 1 0 2 1\n", "1 2 3 4 1"), TERM_PROPER, "1", NULL},
    {DIHEDRAL("X C B A 1 0 2 1\nX B C D 1 0 1 1\n", "1 2 3 4 1"), TERM_PROPER, "2", NULL},
    /* Two names are the middle pair, but for function 2 the outer pair. */
    {DIHEDRAL("A D 1 0 1 1\nB C 1 0 2 1\n", "1 2 3 4 1"), TERM_PROPER, "2", NULL},
    {DIHEDRAL("B C 2 0 2\nA D 2 0 1\n", "1 2 3 4 2"), TERM_IMPROPER, "1", NULL},
    {DIHEDRAL("A D 4 0 1 2\nB C 4 0 2 2\n", "1 2 3 4 4"), TERM_PERIODIC_IMPROPER, "2", NULL},
    {DIHEDRAL("A B C D 1 0 1 1\nX B C X 3 0 7 0 0 0 0\n", "1 2 3 4 3"), TERM_RYCKAERT_BELLEMANS, "7", NULL},
    /* Adjacent lines of function 9 add up, whichever of 1 and 9 the molecule names. */
    {DIHEDRAL("A B C D 9 0 1 1\nA B C D 9 0 2 2\nX B C X 9 0 3 3\n", "4 3 2 1 9"), TERM_PROPER, "1 2", NULL},
    {DIHEDRAL("A B C D 9 0 1 1\nA B C D 9 0 2 2\n", "1 2 3 4 1"), TERM_PROPER, "1 2", NULL},
    {DIHEDRAL("A B C D 9 0 1 1\nA B C D 9 0 2 2\n", "1 2 3 4 9 0 6 1"), TERM_PROPER, "6", NULL},
    {DIHEDRAL("A B C D 9 0 1 1\nA B C D 9 0 1 1\n", "1 2 3 4 9"), TERM_PROPER, "1 1", "counts twice"},
    {DIHEDRAL("A B C D 9 0 1 1\nA A A A 9 0 2 1\nA B C D 9 0 1 1\n", "1 2 3 4 9"), TERM_PROPER, "1", NULL},
    /* Otherwise the last wins. */
    {DIHEDRAL("A B C D 1 0 1 1\nD C B A 1 0 2 2\n", "1 2 3 4 1"), TERM_PROPER, "2", "test.top:9 gave"},
    {DIHEDRAL("A B C D 1 0 1 1\nA B C D 1 0 1.0 1\n", "1 2 3 4 1"), TERM_PROPER, "1", NULL},
    /* A match without energy hides the wildcard, and is dropped. */
    {DIHEDRAL("X B C X 9 0 3 3\nA B C D 9 180 0 1\n", "1 2 3 4 9"), TERM_PROPER, "", NULL},
    {DIHEDRAL("", "1 2 3 4 3 0 0 0 0 0 0"), TERM_RYCKAERT_BELLEMANS, "", NULL},
    /* State B is read past. */
    {DIHEDRAL("", "1 2 3 4 1 0 4 2 0 9 2"), TERM_PROPER, "4", NULL},
};

int main(void)
{
    enter_folder("dihedral_types.files");
    Reading r = {0};
    for (size_t c = 0; c < COUNT(CASES); c++) {
        expect_values(read_text(&r, CASES[c].text), CASES[c].kind, 1, CASES[c].constants);
        if (CASES[c].warning)
            expect_one_remark(&r, WARNING, "test.top:10", CASES[c].warning);
        else
            expect_no_remark(&r);
    }
    expect_refusal(&r, (TopologyOptions){0},
                   DIHEDRAL("A B C D 9 0 1 1\nA A A A 9 0 2 1\nA B C D 9 0 3 2\n", "1 2 3 4 9"), "test.top:11",
                   "different block of lines at test.top:9");
    forget(&r);
    return test_result();
}
