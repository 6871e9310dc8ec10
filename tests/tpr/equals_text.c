/* Text, and the .tpr file that any release of grompp makes of it, give one model. So grompp checks the text reader. */
#include "base/memory.h"
#include "io/tpr.h"
#include "model/references.h"
#include "same_model.h"
#include "tests/support/expect.h"
#include "tests/support/require.h"

#include <string.h>
#include <unistd.h>

/* A C12 is a twelfth power, which multiplies a float's rounding. */
#define MIXED 2e-6
#define DOUBLE 1e-13

static const struct {
    const char *mdp, *tpr;
    double rounding;
    int year;
} cases[] = {
    {"common.mdp", "common-2020-mixed.tpr", MIXED, 2020},
    {"common.mdp", "common-2020-double.tpr", DOUBLE, 2020},
    {"common.mdp", "common-2022-double.tpr", DOUBLE, 2022},
    {"common.mdp", "common-2024-mixed.tpr", MIXED, 2024},
    {"common.mdp", "common-2025-double.tpr", DOUBLE, 2025},
    {"common.mdp", "common-2026-mixed.tpr", MIXED, 2026},
    {"stochastic.mdp", "stochastic.tpr", MIXED, 2026},
    {"two-steps.mdp", "two-steps.tpr", MIXED, 2026},
    {"minimise.mdp", "minimise.tpr", MIXED, 2026},
    {"decoupled.mdp", "decoupled.tpr", MIXED, 2026},
    {"annihilated.mdp", "annihilated.tpr", MIXED, 2026},
    {"one-state.mdp", "one-state.tpr", MIXED, 2026},
    {"two-states.mdp", "two-states-2022-double.tpr", DOUBLE, 2022},
    {"two-states.mdp", "two-states-2026-mixed.tpr", MIXED, 2026},
};

static void expect_every_kind(const System *system)
{
    for (int kind = 0; kind < N_TERM_KINDS; kind++)
        EXPECT(system->terms[kind].n > 0, "zoo.top has no term of kind %d", kind);
}

static void expect_state_b(const System *system, bool counts)
{
    static const TermKind changing[] = {TERM_BOND,
                                        TERM_ANGLE,
                                        TERM_UREY_BRADLEY,
                                        TERM_PROPER,
                                        TERM_RYCKAERT_BELLEMANS,
                                        TERM_IMPROPER,
                                        TERM_PERIODIC_IMPROPER,
                                        TERM_PAIR,
                                        TERM_GROMOS_BOND,
                                        TERM_MORSE,
                                        TERM_HARMONIC,
                                        TERM_BOND_RESTRAINT,
                                        TERM_GROMOS_ANGLE,
                                        TERM_LINEAR_ANGLE,
                                        TERM_FOURIER,
                                        TERM_POSITION_RESTRAINT,
                                        TERM_ANGLE_RESTRAINT,
                                        TERM_Z_ANGLE_RESTRAINT,
                                        TERM_DIHEDRAL_RESTRAINT};
    for (size_t k = 0; k < COUNT(changing); k++)
        EXPECT((system->terms[changing[k]].values_b != NULL) == counts, "state B of kind %d", changing[k]);
    EXPECT(system->n_perturbed == (counts ? 18 : 0), "%zu perturbed atoms", system->n_perturbed);
    EXPECT((system->reference_b_nm != NULL) == counts && (system->pull != NULL) == counts, "references or pull code");
}

/* Until 2024, one centre served all groups, and only the restrained atoms of each block's first molecule made it. */
static void expect_centres(const Input *text, const Input *tpr, int year)
{
    References wanted, got;
    references_init(&wanted, &text->system, &text->params);
    references_init(&got, &tpr->system, &tpr->params);
    static const int32_t restrained[] = {0, 4, 7, 8, 16}, groups[] = {0, 2};
    for (int d = 0; d < 3; d++) {
        double moment = 0.0, mass_u = 0.0;
        for (size_t k = 0; k < COUNT(restrained); k++) {
            moment += text->system.mass_u[restrained[k]] * text->system.reference_nm[restrained[k]][d];
            mass_u += text->system.mass_u[restrained[k]];
        }
        for (size_t k = 0; k < COUNT(groups); k++)
            EXPECT_NEAR(got.centre_nm[groups[k]][d], year < 2025 ? moment / mass_u : wanted.centre_nm[groups[k]][d],
                        1e-6, "%d, group %d", year, groups[k]);
    }
}

int main(void)
{
    EXPECT(chdir(TARN_SOURCE "/tests/tpr/files") == 0, "the folder is missing");
    Input *text = NEW(Input, 2), *tpr = text + 1;
    for (size_t c = 0; c < COUNT(cases); c++) {
        const bool common = strcmp(cases[c].mdp, "common.mdp") == 0, has_b = strstr(cases[c].mdp, "-state");
        const InputFiles files = {.mdp = cases[c].mdp,
                                  .structure = "zoo.gro",
                                  .topology = has_b ? "two-states.top" : "zoo.top",
                                  .index = "zoo.ndx",
                                  .restraints = common ? "restraint.gro" : "other-box.gro",
                                  .restraints_b = has_b ? "restraint.gro" : NULL};
        Remarks of_text = {0}, of_tpr = {0};
        Error err;
        require(input_read(text, files, &of_text, &err), &err);
        require(tpr_read(tpr, cases[c].tpr, &of_tpr, &err), &err);
        EXPECT(remarks_count(&of_tpr, WARNING) == 0, "%s: the user has accepted grompp's warnings", cases[c].tpr);
        if (cases[c].year < 2024) /* these releases have none */
            text->params.buffer_pressure_tolerance_bar = -1.0;
        EXPECT(count_differences(text, tpr, cases[c].rounding) == 0, "%s", cases[c].tpr);
        if (common)
            expect_centres(text, tpr, cases[c].year);
        if (has_b)
            expect_state_b(&tpr->system, tpr->params.alchemy.on);
        if (c == 0) {
            expect_every_kind(&tpr->system);
            tpr->system.term_values[0].value[1] *= 1.0001;
            EXPECT(count_differences(text, tpr, cases[c].rounding) > 0, "the planted difference went unseen");
        }
        remarks_destroy(&of_text);
        remarks_destroy(&of_tpr);
        input_destroy(text);
        input_destroy(tpr);
    }
    free(text);
    return test_result();
}
