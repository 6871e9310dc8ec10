/* An atom that has vanished may stand on another. Its slope and its energy in every state are finite then, it feels no
 * force, and where the core is hard the energy is that of GROMACS's bound on r^-6. */
#include "base/memory.h"
#include "model/perturbed_pair_plan.h"
#include "tests/support/expect.h"

#include <stdlib.h>

#define C12 2.6e-6

static const SoftCoreSettings cores[] = {
    {.power = 1},
    {SOFT_CORE_BEUTLER, false, 1, .alpha = 0.5, .sigma_nm = 0.3},
    {SOFT_CORE_BEUTLER, true, 2, .alpha = 0.5, .sigma_nm = 0.3, .least_sigma_nm = 0.3},
    {SOFT_CORE_GAPSYS, .power = 1, .gapsys_lj = 0.85, .gapsys_coulomb = 0.3, .gapsys_sigma_nm = 0.3}};

static void try_distance(const SoftCore *core, size_t k, float r)
{
    const PerturbedPair pair = {{-50.0f, 0.0f}, {{6 * 2.6e-3f, (float)(12 * C12)}, {0.0f, 0.0f}}};
    const PairLambdas gone = {1.0f, 1.0f};
    const PerturbedParts parts = perturbed_parts(core, &pair, gone, r * r, false);
    EXPECT(force_over_r_of(&parts) == 0.0f && parts.coulomb.energy == 0.0f && parts.lj.energy == 0.0f,
           "core %zu at %g nm", k, r);
    EXPECT(isfinite(parts.coulomb.slope) && isfinite(parts.lj.slope), "core %zu at %g nm", k, r);
    for (int step = 0; step <= 4; step++) {
        const PairLambdas there = {0.25f * (float)step, 0.25f * (float)step};
        EXPECT(isfinite(foreign_change(core, &pair, &parts, gone, there, r * r)), "core %zu at %g nm, state %d", k, r,
               step);
    }
    if (r < 1e-3f)
        EXPECT_NEAR(soft_lennard_jones(core, &pair, 0.0f, r * r).energy, C12 * 1e30, C12 * 1e25, "core %zu at %g nm", k,
                    r);
}

int main(void)
{
    static const float distances_nm[] = {0.0f, 1e-7f, 1e-5f, 2e-3f, 1e-2f, 0.1f};
    Params *params = NEW(Params, 1);
    params->rcoulomb_nm = params->epsilon_r = 1.0;
    for (size_t k = 0; k < COUNT(cores); k++) {
        params->alchemy.soft_core = cores[k];
        const SoftCore core = soft_core_of_listed_pairs(params);
        for (size_t d = 0; d < COUNT(distances_nm); d++)
            try_distance(&core, k, distances_nm[d]);
    }
    free(params);
    return test_result();
}
