/* Branched chains that cross a skewed box many times are unwrapped into their true shape, in any order of bonds. */
#include "base/memory.h"
#include "run/unwrap.h"
#include "tests/support/expect.h"

#include <stdlib.h>

enum { N_CHAINS = 5, CHAIN = 400, N_ATOMS = N_CHAINS * CHAIN };

static void shuffle(int32_t *items, int n, unsigned short seed[3])
{
    for (int i = 0; i < n; i++) {
        const int j = (int)(nrand48(seed) % (i + 1));
        items[i] = items[j];
        items[j] = i;
    }
}

int main(void)
{
    const Box box = {.ax = 2.0, .bx = -0.7, .by = 1.9, .cx = 0.9, .cy = 0.8, .cz = 1.5};
    unsigned short seed[3] = {4, 5, 6};
    static double truth[N_ATOMS][3], x[N_ATOMS][3];
    static Position position[N_ATOMS];
    static int32_t bonds[N_ATOMS][2], atom[CHAIN], slot[CHAIN - 1];
    for (int chain = 0; chain < N_CHAINS; chain++) {
        shuffle(atom, CHAIN, seed);
        shuffle(slot, CHAIN - 1, seed);
        for (int k = 1; k < CHAIN; k++) {
            const int32_t i = chain * CHAIN + atom[k], from = chain * CHAIN + atom[k - 1 - nrand48(seed) % MIN(k, 2)];
            for (int c = 0; c < 3; c++)
                truth[i][c] = truth[from][c] + (c == chain % 3 ? 0.1 : 0.0) + 0.3 * (erand48(seed) - 0.5);
            int32_t *bond = bonds[chain * (CHAIN - 1) + slot[k - 1]];
            bond[k % 2] = i;
            bond[1 - k % 2] = from;
        }
    }
    for (int i = 0; i < N_ATOMS; i++)
        position[i] = position_from_nm(box, truth[i]);

    const System system = {.n_atoms = N_ATOMS, .terms[TERM_BOND] = {.n = N_ATOMS - N_CHAINS, .atoms = bonds[0]}};
    unwrap_molecules(&system, box, position, x);
    const double brick[3] = {box.ax, box.by, box.cz};
    for (int i = 0; i < N_ATOMS; i++)
        for (int c = 0, first = i - i % CHAIN; c < 3; c++) {
            EXPECT_NEAR(x[i][c] - x[first][c], truth[i][c] - truth[first][c], 1e-8, "atom %d", i);
            EXPECT(x[first][c] > -1e-12 && x[first][c] < brick[c] + 1e-12, "atom %d is outside the box", first);
        }
    return test_result();
}
