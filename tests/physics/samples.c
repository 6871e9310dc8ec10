#include "tests/physics/samples.h"

#include "base/memory.h"

const TermSample term_samples[] = {
    {"bond", TERM_BOND, 1, {{{0.15, 2e5}}}},
    {"bond of length zero", TERM_BOND, 1, {{{0.0, 5000}}}},
    {"angle", TERM_ANGLE, 1, {{{100, 500}}}},
    {"straight angle", TERM_ANGLE, 1, {{{180, 400}}}},
    {"Urey-Bradley", TERM_UREY_BRADLEY, 1, {{{105, 300, 0.21, 2e4}}}},
    {"proper", TERM_PROPER, 1, {{{0, 6, 3}}}},
    {"proper of four lines", TERM_PROPER, 4, {{{35, 4, 1}}, {{180, -7, 2}}, {{-70, 3, 6}}, {{10, 2, 2}}}},
    {"proper of unusual multiplicities", TERM_PROPER, 3, {{{40, 5, 0}}, {{25, 4, -2}}, {{100, 0.5, 13}}}},
    {"Ryckaert-Bellemans", TERM_RYCKAERT_BELLEMANS, 1, {{{9.28, 12.16, -13.12, -3.06, 26.24, -31.5}}}},
    {"improper", TERM_IMPROPER, 1, {{{35.26, 330}}}},
    {"improper across half a turn", TERM_IMPROPER, 1, {{{-170, 40}}}},
    {"periodic improper", TERM_PERIODIC_IMPROPER, 1, {{{180, 43.9, 2}}}},
    {"CMAP", TERM_CMAP, 1, {{{0}}}},
    {"1-4 pair", TERM_PAIR, 1, {{{2e-4, 1e-9, -0.12}}}},
};
const size_t n_term_samples = COUNT(term_samples);

static int32_t add_rough_map(Model *model)
{
    enum { N = SAMPLE_MAP_POINTS };
    double energy[N * N];
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            energy[i * N + j] = 8.0 * sin(2.0 * PI * (i + 2 * j) / N + 1.0) + 0.5 * model_random(model);
    return model_add_cmap(model, N, energy);
}

void add_term_sample(Model *model, const TermSample *sample, int32_t first)
{
    const int32_t atoms[MAX_TERM_ATOMS] = {first, first + 1, first + 2, first + 3, first + 4};
    for (int line = 0; line < sample->n_lines; line++)
        model_add_term(model, sample->kind, atoms,
                       sample->kind == TERM_CMAP ? (TermValues){{add_rough_map(model)}} : sample->lines[line]);
}

void lay_chain(Model *model, double angle_degrees, double dihedral_degrees, Exact *r)
{
    r[0] = (Exact){{0}};
    r[1] = times(0.14, unit(gaussian(model)));
    r[2] = next_in_chain(gaussian(model), r[0], r[1], 0.14, angle_degrees, 0.0);
    r[3] = next_in_chain(r[0], r[1], r[2], 0.14, 115.0, dihedral_degrees);
    r[4] = next_in_chain(r[1], r[2], r[3], 0.14, 108.0, -3.0 * dihedral_degrees);
}

const GroupSample group_samples[] = {
    {"OH", 1, 0, 16.0, 1.008},       {"CH2", 2, 0, 12.01, 1.008},          {"CH3", 3, 0, 12.01, 1.008},
    {"CH4", 4, 0, 12.01, 1.008},     {"heavy CH3", 3, 0, 5.962, 3.024},    {"heavy CH4", 4, 0, 3.946, 3.024},
    {"water", 0, 3, 15.9994, 1.008}, {"heavy water", 0, 3, 11.967, 3.024}, {"four-site water", 0, 4, 15.9994, 1.008},
};
const size_t n_group_samples = COUNT(group_samples);

int32_t add_group_sample(Model *model, const GroupSample *sample, const double x_nm[3])
{
    if (sample->n_arms == 0) {
        const int32_t oxygen =
            model_add_water(model, sample->n_water_sites == 4 ? FOUR_SITE_WATER : THREE_SITE_WATER, x_nm);
        double *mass_u = model->input.system.mass_u + oxygen;
        mass_u[0] = sample->centre_u;
        mass_u[1] = mass_u[2] = sample->arm_u;
        return oxygen;
    }
    const Exact centre = {{x_nm[0], x_nm[1], x_nm[2]}}, side = gaussian(model), up = unit(gaussian(model));
    const int32_t first =
        model_add_atom(model, (Atom){.x_nm = {x_nm[0], x_nm[1], x_nm[2]}, .mass_u = sample->centre_u});
    for (int k = 0; k < sample->n_arms; k++) {
        const double length_nm = 0.1 + 0.003 * k;
        const Exact x = k == 0 ? plus(centre, length_nm, up)
                               : next_in_chain(side, plus(centre, 1.0, up), centre, length_nm, 109.5, 120.0 * k);
        const int32_t atom = model_add_atom(
            model, (Atom){.x_nm = {x.x[0], x.x[1], x.x[2]}, .mass_u = sample->arm_u, .joins_molecule = true});
        model_add_constraint(model, k % 2 ? atom : first, k % 2 ? first : atom, length_nm);
        for (int32_t other = first; other < atom; other++)
            model_exclude(model, other, atom);
    }
    return first;
}
