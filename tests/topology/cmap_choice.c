/* A CMAP term takes the first map that matches its types and residues, forwards only. */
#include "tests/topology/reading.h"

#define GRID(first) " 1 3 3\\\n" first " 2 3 4 5\\\n6 7 8 9\n"
#define CMAP(types, line) FORCE_FIELD "[ cmaptypes ]\n" types MOLECULE "5 A 2 PRO N 1\n[ cmap ]\n" line "\n" ONE_COPY

static const struct {
    const char *text;
    double first_energy;
} CASES[] = {
    {CMAP("A D C B A" GRID("10") "A B C D A" GRID("20") "A B C D A" GRID("30"), "1 2 3 4 5 1"), 20},
    {CMAP("A-* B-GLY C-GLY D-GLY A-*" GRID("10") "A-* B-RES C-RES D-RES A-*" GRID("20"), "1 2 3 4 5 1"), 20},
    {CMAP("A-* B-* C-* D-* A-*" GRID("10") "A-* B-RES C-RES D-RES A-PRO" GRID("20"), "1 2 3 4 5 1"), 10},
    {CMAP("A B C D A" GRID("10") "B B B B B" GRID("20"), "1 2 3 4 5 1 2"), 20},
};

int main(void)
{
    enter_folder("cmap_choice.files");
    Reading r = {0};
    for (size_t c = 0; c < COUNT(CASES); c++) {
        const System *s = read_text(&r, CASES[c].text);
        expect_atoms(s, TERM_CMAP, "1-2-3-4-5");
        expect_values(s, TERM_CMAP, 0, "0");
        EXPECT(s->n_cmaps == 1 && s->cmaps[0].n == 3, "case %zu: only the map in use is kept", c);
        EXPECT(s->cmaps[0].energy[0] == CASES[c].first_energy && s->cmaps[0].energy[8] == 9, "case %zu", c);
    }
    const TopologyOptions none = {0};
    expect_refusal(&r, none, CMAP("A B C D A" GRID("1"), "5 4 3 2 1 1"), "test.top:21", "types A D C B A");
    expect_refusal(&r, none, CMAP("A B C D A" GRID("1"), "1 2 3 4 5 1 2"), "test.top:21", "no map 2");
    expect_refusal(&r, none, CMAP("A B C D A" GRID(""), ""), "test.top:9", "has 8 energies");
    expect_refusal(&r, none, CMAP("A B-RES C D A" GRID("1"), ""), "test.top:9", "only 1 of the five");
    forget(&r);
    return test_result();
}
