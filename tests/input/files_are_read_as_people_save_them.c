/* Line ends, a byte order mark, tabs, case, comments and wider columns change nothing. */
#include "base/memory.h"
#include "sample.h"
#include "tests/support/expect.h"

#include <string.h>

#define BOM "\xEF\xBB\xBF"
#define TWO_IONS "NA 1\nCL 1\n"

static const Sample clean = {.mdp = "dt = 0.002\nnsteps = 5\ngen-temp = 1\ntc-grps = b a\ntau-t = 1 1\nref-t = 1 1\n",
                             .gro = "t\n2\n"
                                    "    1NA      NA    1   0.500  -1.250   0.125  0.1000-10.2000  0.0000\n"
                                    "    2CL      CL    2-100.500-101.000   1.500  0.0000  0.0000  0.0000\n" GRO_BOX,
                             .ndx = "[ a ]\n1\n[ b ]\n2\n",
                             .molecules = TWO_IONS};

static const Sample saved[] = {
    {.mdp = BOM "dt = 0.002\r\nnsteps = 5\r\n\r\ntc-grps = b a\r\ntau-t = 1 1\r\nref-t = 1 1\r\n"},
    {.mdp = "; 2 \xB5s = long\n\tDT\t=\t2e-3;ps\nn_steps=+5\nnsteps =\nrvdw = ; 1.2\nTC_GRPS = B\t A\ntau_t=1 "
            "1\nreft=1 1"},
    {.ndx = BOM "; groups\r\n[a]\r\n\t1 ; sodium\r\n\r\n  [ B  ion ]  \r\n   2"},
    {.gro = BOM "t\r\n    2\r\n"
                "    1NA      NA    1   0.500  -1.250   0.125  0.1000-10.2000  0.0000\r\n"
                "    2CL      CL    2-100.500-101.000   1.500  0.0000  0.0000  0.0000\r\n3\t3\t3"},
    /* no title, names to the left, an atom without a velocity, a second frame */
    {.gro = "\n2 atoms\n"
            "99999N.A  NA   99999   0.500  -1.250   0.125  0.1000-10.2000  0.0000  \n"
            "    0CL    CL      0-100.500-101.000   1.500  \n"
            "3 3 3 0 0 0 0-0 0  \nt\n2\n" SODIUM CHLORIDE GRO_BOX},
    {.gro = "t\n2\n"
            "    1NA      NA    1    0.500000   -1.250000    0.125000   0.1000000 -10.2000000   0.0000000\n"
            "    2CL      CL    2 -1.0050e+02 -101.000000   +1.500000   0.0000000   0.0000000   0.0000000\n" GRO_BOX},
};

static void expect_same(const Input *got, const Input *wanted, size_t c)
{
    EXPECT(got->params.dt_ps == 0.002 && got->params.n_steps == 5 && got->params.rvdw_nm == 1.0, "case %zu", c);
    EXPECT(got->system.thermostat[0] == 1 && got->system.thermostat[1] == 0, "case %zu", c);
    EXPECT(box_volume(got->state.globals.box) == 27.0, "case %zu", c);
    EXPECT(memcmp(got->state.position, wanted->state.position, 2 * sizeof(Position)) == 0, "case %zu", c);
    const Vec3 *v = got->state.velocity;
    EXPECT(v[0].x == 0.1f && v[0].y == -10.2f && v[0].z == 0.0f && vec_dot(v[1], v[1]) == 0.0f, "case %zu", c);
}

int main(void)
{
    Reading wanted = sample_read(clean);
    EXPECT(wanted.status == OK, "%s", wanted.err.cause);
    for (size_t c = 0; wanted.status == OK && c < COUNT(saved); c++) {
        Reading got = sample_read((Sample){.mdp = saved[c].mdp ? saved[c].mdp : clean.mdp,
                                           .gro = saved[c].gro ? saved[c].gro : clean.gro,
                                           .ndx = saved[c].ndx ? saved[c].ndx : clean.ndx,
                                           .molecules = TWO_IONS});
        EXPECT(got.status == OK && got.n_warnings == 0, "case %zu: %s%s", c, got.err.cause, got.last_warning.cause);
        if (got.status == OK)
            expect_same(&got.input, &wanted.input, c);
        reading_destroy(&got);
    }
    reading_destroy(&wanted);
    return test_result();
}
