/* The settings of free energy and pulling are the same from text, from grompp's .tpr file of it, and from the log. */
#include "base/memory.h"
#include "io/tpr.h"
#include "tests/support/expect.h"
#include "tests/support/require.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FILES TARN_SOURCE "/tests/input/files/"

/* These compare a field of `a` and `b`. What grompp computes has a float's rounding; what it copies comes back whole.
 */
#define EQUAL(field) EXPECT(a->field == b->field, "%s: %g and %g", name, (double)a->field, (double)b->field)
#define CLOSE(field) EXPECT_NEAR(a->field, b->field, 2e-6 * fmax(1.0, fabs(a->field)), "%s: " #field, name)

static void compare_alchemy(const Alchemy *a, const Alchemy *b, const char *name)
{
    EQUAL(on);
    EQUAL(first_foreign);
    EQUAL(end_foreign);
    EQUAL(nstdhdl);
    EQUAL(printed_energy);
    EQUAL(prints_slopes);
    EQUAL(has_own_file);
    EQUAL(histogram_bins);
    EQUAL(histogram_spacing);
    EQUAL(soft_core.kind);
    EQUAL(soft_core.softens_coulomb);
    EQUAL(soft_core.power);
    EQUAL(soft_core.alpha);
    EQUAL(soft_core.sigma_nm);
    EQUAL(soft_core.least_sigma_nm);
    EQUAL(soft_core.gapsys_lj);
    EQUAL(soft_core.gapsys_coulomb);
    EQUAL(soft_core.gapsys_sigma_nm);
    EQUAL(path.n_states);
    EQUAL(path.first_state);
    EQUAL(path.first_lambda);
    EQUAL(path.per_step);
    for (int kind = 0; kind < N_LAMBDAS; kind++) {
        EQUAL(is_separate[kind]);
        for (int s = 0; s < a->path.n_states; s++)
            EQUAL(path.states[s].of[kind]);
    }
}

static void compare_group(const PullGroup *a, const PullGroup *b, const char *name)
{
    EQUAL(n_atoms);
    EQUAL(pbc_atom);
    EXPECT(!a->weights == !b->weights, "%s", name);
    for (int32_t i = 0; i < MIN(a->n_atoms, b->n_atoms); i++) {
        EQUAL(atoms[i]);
        if (a->weights && b->weights)
            EQUAL(weights[i]);
    }
}

static void compare_coordinate(const PullCoordinate *a, const PullCoordinate *b, const char *name)
{
    EQUAL(kind);
    EQUAL(geometry);
    EQUAL(n_groups);
    CLOSE(reference);
    EQUAL(rate_per_ps);
    EQUAL(k);
    EQUAL(k_b);
    for (int g = 0; g < MAX_COORDINATE_GROUPS; g++)
        EQUAL(groups[g]);
    for (int d = 0; d < 3; d++) {
        EQUAL(uses_axis[d]);
        EQUAL(origin_nm[d]);
        CLOSE(vector[d]);
    }
}

static void compare_pull(const Pull *a, const Pull *b, const char *name)
{
    EQUAL(n_groups);
    EQUAL(n_coordinates);
    EQUAL(cylinder_nm);
    EQUAL(constraint_tolerance);
    EQUAL(follows_centres);
    EQUAL(nstxout);
    EQUAL(nstfout);
    EQUAL(prints_centres);
    EQUAL(prints_references);
    EQUAL(prints_components);
    EQUAL(averages_values);
    EQUAL(averages_forces);
    for (int g = 0; g < MIN(a->n_groups, b->n_groups); g++)
        compare_group(&a->groups[g], &b->groups[g], name);
    for (int c = 0; c < MIN(a->n_coordinates, b->n_coordinates); c++)
        compare_coordinate(&a->coordinates[c], &b->coordinates[c], name);
}

static void compare_inputs(const Input *a, const Input *b, const char *name)
{
    EQUAL(params.nstcalcenergy);
    EQUAL(params.nstenergy);
    EQUAL(params.slow_forces);
    EQUAL(params.coulomb);
    EQUAL(params.dispersion_correction);
    EQUAL(params.corrects_repulsion);
    EQUAL(system.n_perturbed);
    compare_alchemy(&a->params.alchemy, &b->params.alchemy, name);
    compare_pull(a->system.pull, b->system.pull, name);
}

/* The four restrained atoms weigh the same. */
static void compare_references(const Input *a, const Input *b, const char *name)
{
    enum { FIRST_RESTRAINED = 4, N_RESTRAINED = 4 };
    const bool has_both = a->system.reference_b_nm && b->system.reference_b_nm;
    EXPECT(has_both, "%s", name);
    for (int d = 0; d < 3 && has_both; d++) {
        double centre_nm = 0.0;
        for (int32_t i = FIRST_RESTRAINED; i < FIRST_RESTRAINED + N_RESTRAINED; i++) {
            CLOSE(system.reference_b_nm[i][d]);
            centre_nm += a->system.reference_b_nm[i][d] / N_RESTRAINED;
        }
        if (a->params.reference_scaling == REFERENCES_SCALE_COM)
            EXPECT_NEAR(b->params.reference_centre_b_nm[0][d], centre_nm, 1e-6, "%s", name);
    }
}

/* The readers share their rules, so these are taken from what `gmx dump` shows. */
static void expect_states(const Input *input)
{
    const Alchemy *alchemy = &input->params.alchemy;
    const Lambdas lambdas = lambdas_at(&alchemy->path, 7);
    const double wanted[N_LAMBDAS] = {0.3, 0.3, 1.0, 0.65, 0.3, 0.3, 0.3};
    for (int kind = 0; kind < N_LAMBDAS; kind++) {
        EXPECT(lambdas.of[kind] == wanted[kind], "lambda %d", kind);
        EXPECT(alchemy->is_separate[kind] == (kind == LAMBDA_FEP || kind == LAMBDA_COULOMB || kind == LAMBDA_VDW),
               "lambda %d", kind);
    }
    EXPECT(alchemy->first_foreign == 1 && alchemy->end_foreign == 5, "two neighbours, as far as there are any");
    EXPECT(!alchemy->soft_core.softens_coulomb && alchemy->soft_core.least_sigma_nm == 0.0 &&
               alchemy->soft_core.power == 2,
           "soft core");
    EXPECT(alchemy->printed_energy == DHDL_POTENTIAL_ENERGY && !alchemy->has_own_file && alchemy->prints_slopes,
           "output");
    EXPECT(input->params.nstcalcenergy == 40 && input->system.n_perturbed == 4, "nstdhdl and couple-moltype");
    EXPECT(input->params.corrects_repulsion && input->params.dispersion_correction == DISPERSION_ENERGY_PRESSURE &&
               input->params.coulomb == COULOMB_PME,
           "AllEnerPres, PME-Switch");
    const Pull *pull = input->system.pull;
    const int32_t pbc_atoms[] = {NO_PBC_ATOM, 1, 5, NO_PBC_ATOM, NO_PBC_ATOM, NO_PBC_ATOM};
    for (size_t g = 0; g < COUNT(pbc_atoms); g++)
        EXPECT(pull->groups[g].pbc_atom == pbc_atoms[g], "group %zu", g);
    const PullCoordinate *c = pull->coordinates;
    EXPECT(c[0].k_b == 30.0 && c[2].k_b == 250.0 && c[0].vector[2] == -1.0, "kB follows k; vectors have length 1");
    const PullGeometry geometries[] = {PULL_CYLINDER,           PULL_DIRECTION, PULL_DISTANCE, PULL_DIRECTION_PERIODIC,
                                       PULL_DIRECTION_RELATIVE, PULL_ANGLE,     PULL_DIHEDRAL, PULL_ANGLE_AXIS};
    const PullKind kinds[COUNT(geometries)] = {PULL_FLAT_BOTTOM, PULL_CONSTRAINT, PULL_UMBRELLA, PULL_CONSTANT_FORCE,
                                               PULL_FLAT_BOTTOM_HIGH};
    for (size_t k = 0; k < COUNT(geometries); k++)
        EXPECT(c[k].geometry == geometries[k] && c[k].kind == kinds[k], "coordinate %zu", k + 1);
}

static void expect_growth(const Input *input)
{
    const Alchemy *alchemy = &input->params.alchemy;
    EXPECT_NEAR(lambda_at(&alchemy->path, LAMBDA_BONDED, 100), 0.6, 1e-15, "the last step");
    EXPECT(alchemy->is_separate[LAMBDA_FEP] && !alchemy->is_separate[LAMBDA_VDW] && alchemy->end_foreign == 0,
           "one lambda");
    EXPECT(alchemy->soft_core.kind == SOFT_CORE_GAPSYS && alchemy->soft_core.gapsys_lj == 0.7 &&
               alchemy->soft_core.gapsys_coulomb == 0.2,
           "soft core");
    EXPECT(alchemy->printed_energy == DHDL_TOTAL_ENERGY && alchemy->has_own_file && !alchemy->prints_slopes, "output");
    EXPECT(input->params.slow_forces == (SLOW_MESH | SLOW_PULL) &&
               input->params.dispersion_correction == DISPERSION_ENERGY,
           "mts, AllEner");
}

static void read_text(Input *input, const char *mdp)
{
    const InputFiles files = {.mdp = mdp,
                              .structure = FILES "chain.gro",
                              .topology = FILES "chain.top",
                              .index = FILES "chain.ndx",
                              .restraints = FILES "chain.gro",
                              .restraints_b = FILES "moved.gro"};
    Remarks remarks = {0};
    Error err;
    require(input_read(input, files, &remarks, &err), &err);
    remarks_destroy(&remarks);
}

static void read_log(Input *input, const Input *logged)
{
    char path[] = "logged-XXXXXX";
    const int file = mkstemp(path);
    const size_t n_bytes = strlen(logged->mdp_as_read);
    EXPECT(file >= 0 && write(file, logged->mdp_as_read, n_bytes) == (ssize_t)n_bytes && close(file) == 0, "%s", path);
    read_text(input, path);
    EXPECT(unlink(path) == 0, "%s", path);
}

static void expect_transformation_refused(Input *input)
{
    Remarks remarks = {0};
    Error err;
    EXPECT(tpr_read(input, FILES "transformation.tpr", &remarks, &err) == BAD_INPUT &&
               remarks_count(&remarks, PROBLEM) == 0 && strstr(err.cause, "pull-coord1-geometry = transformation"),
           "%s", err.cause);
    remarks_destroy(&remarks);
    input_destroy(input);
}

int main(void)
{
    static const struct {
        const char *mdp, *tpr;
        void (*expect)(const Input *);
    } cases[] = {{FILES "states.mdp", FILES "states-2022.tpr", expect_states},
                 {FILES "states.mdp", FILES "states-2026.tpr", expect_states},
                 {FILES "growth.mdp", FILES "growth.tpr", expect_growth}};
    Input *text = NEW(Input, 2), *other = text + 1;
    for (size_t c = 0; c < COUNT(cases); c++) {
        read_text(text, cases[c].mdp);
        cases[c].expect(text);
        Remarks remarks = {0};
        Error err;
        require(tpr_read(other, cases[c].tpr, &remarks, &err), &err);
        compare_inputs(text, other, cases[c].tpr);
        if (!strstr(cases[c].tpr, "2022")) /* which scales a centre from the box of its own file */
            compare_references(text, other, cases[c].tpr);
        remarks_destroy(&remarks);
        input_destroy(other);
        read_log(other, text);
        compare_inputs(text, other, cases[c].mdp);
        input_destroy(other);
        input_destroy(text);
    }
    expect_transformation_refused(other);
    free(text);
    return test_result();
}
