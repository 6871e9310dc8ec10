/* In random molecules, the excluded pairs are those within nrexcl chemical bonds and those listed. */
#include "tests/topology/reading.h"

enum { N_ATOMS = 14, N_COPIES = 3, N_LINES = 16, N_TRIALS = 200, FAR = 1000 };

typedef struct {
    int n_bonds_apart[N_ATOMS][N_ATOMS];
    bool listed[N_ATOMS][N_ATOMS];
} Truth;

static int draw(unsigned short state[3], int n)
{
    return (int)(nrand48(state) % n);
}

static void write_molecule(FILE *text, unsigned short state[3], int nrexcl, Truth *truth)
{
    static const struct {
        const char *section, *rest;
        bool is_chemical;
    } lines[] = {{"bonds", "1 0.1 10", true},    {"bonds", "1 0 0", true},        {"bonds", "5", true},
                 {"constraints", "1 0.1", true}, {"constraints", "2 0.1", false}, {"pairs", "1", false},
                 {"exclusions", "", false}};
    fprintf(text, FORCE_FIELD "[ moleculetype ]\nM %d\n[ atoms ]\n", nrexcl);
    for (int i = 0; i < N_ATOMS; i++) {
        fprintf(text, "%d A 1 RES C 1\n", i + 1);
        for (int j = 0; j < N_ATOMS; j++)
            truth->n_bonds_apart[i][j] = FAR;
    }
    for (int n = 0; n < N_LINES; n++) {
        const int i = draw(state, N_ATOMS), j = (i + 1 + draw(state, N_ATOMS - 1)) % N_ATOMS;
        const int k = draw(state, COUNT(lines));
        fprintf(text, "[ %s ]\n%d %d %s\n", lines[k].section, i + 1, j + 1, lines[k].rest);
        if (lines[k].is_chemical)
            truth->n_bonds_apart[i][j] = truth->n_bonds_apart[j][i] = 1;
        if (lines[k].rest[0] == '\0')
            truth->listed[i][j] = truth->listed[j][i] = true;
    }
    fprintf(text, "[ system ]\ntest\n[ molecules ]\nM %d\n", N_COPIES);
}

static void find_shortest_paths(int apart[N_ATOMS][N_ATOMS])
{
    for (int k = 0; k < N_ATOMS; k++)
        for (int i = 0; i < N_ATOMS; i++)
            for (int j = 0; j < N_ATOMS; j++)
                apart[i][j] = MIN(apart[i][j], apart[i][k] + apart[k][j]);
}

static bool atom_agrees(const System *s, int atom, const Truth *truth, int nrexcl)
{
    const int i = atom % N_ATOMS;
    int64_t next = s->exclusion_start[atom];
    for (int j = 0; j < N_ATOMS; j++)
        if (j != i && (truth->n_bonds_apart[i][j] <= nrexcl || truth->listed[i][j]))
            if (next == s->exclusion_start[atom + 1] || s->excluded[next++] != atom - i + j)
                return false;
    return next == s->exclusion_start[atom + 1];
}

int main(void)
{
    enter_folder("exclusions.files");
    Reading r = {0};
    unsigned short state[3] = {1, 2, 3};
    for (int trial = 0; trial < N_TRIALS; trial++) {
        const int nrexcl = trial % 5;
        Truth truth = {0};
        char text[4096] = "";
        FILE *stream = fmemopen(text, sizeof text, "w");
        write_molecule(stream, state, nrexcl, &truth);
        fclose(stream);
        find_shortest_paths(truth.n_bonds_apart);
        const System *s = read_text(&r, text);
        for (int atom = 0; atom < N_COPIES * N_ATOMS; atom++)
            EXPECT(atom_agrees(s, atom, &truth, nrexcl), "trial %d, atom %d", trial, atom);
    }
    forget(&r);
    return test_result();
}
