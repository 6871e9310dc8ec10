/* Compares the model that tarn reads from text with the one that it reads from grompp's .tpr file of that text. */
#include "same_model.h"
#include "base/memory.h"
#include "model/mesh_grid.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PRINTED = 12 };

typedef struct {
    double rounding;
    int n;
} Tally;

static bool near(Tally *tally, const char *what, size_t index, double text, double tpr, double scale)
{
    const bool same = fabs(text - tpr) <= tally->rounding * scale;
    if (!same && tally->n++ < MOST_PRINTED)
        fprintf(stderr, "%s, number %zu: %.17g from text, %.17g from the .tpr\n", what, index, text, tpr);
    return same;
}

static void same_text(Tally *tally, const char *what, const char *text, const char *tpr)
{
    if (strcmp(text, tpr) != 0 && tally->n++ < MOST_PRINTED)
        fprintf(stderr, "%s: '%s' from text, '%s' from the .tpr\n", what, text, tpr);
}

/* These compare a field of `a` and `b`. */
#define EQUAL_AT(i, field) near(tally, #field, (size_t)(i), (double)a->field, (double)b->field, 0.0)
#define CLOSE_AT(i, field) near(tally, #field, (size_t)(i), a->field, b->field, fabs(a->field))
#define EQUAL(field) EQUAL_AT(0, field)
#define CLOSE(field) CLOSE_AT(0, field)

/* An interaction of any kind. Lists of them are sorted, since their order has no meaning. */
typedef struct {
    int32_t atoms[MAX_TERM_ATOMS + 1];
    double value[2 * MAX_TERM_VALUES]; /* in state A, then B */
} Row;

static int ascending(const void *first, const void *second)
{
    const Row *a = first, *b = second;
    for (size_t k = 0; k < COUNT(a->atoms); k++)
        if (a->atoms[k] != b->atoms[k])
            return a->atoms[k] < b->atoms[k] ? -1 : 1;
    for (size_t k = 0; k < COUNT(a->value); k++)
        if ((float)a->value[k] != (float)b->value[k])
            return a->value[k] < b->value[k] ? -1 : 1;
    return 0;
}

enum { CONSTRAINTS = N_TERM_KINDS, SETTLES, SITES, BONDS, N_LISTS };

static size_t list_size(const System *system, int list)
{
    const size_t others[] = {system->n_constraints, system->n_settles, system->n_sites, system->n_bonds};
    return list < N_TERM_KINDS ? system->terms[list].n : others[list - N_TERM_KINDS];
}

static Row row_of(const System *system, int list, size_t i)
{
    if (list == CONSTRAINTS) {
        const Constraint c = system->constraints[i];
        return (Row){{MIN(c.atoms[0], c.atoms[1]), MAX(c.atoms[0], c.atoms[1])},
                     {c.length_nm, c.length_nm + c.change_nm, c.change_nm != 0.0}};
    }
    if (list == SETTLES)
        return (Row){{system->settles[i].oxygen}, {system->settles[i].oh_nm, system->settles[i].hh_nm}};
    if (list == BONDS) {
        const AtomPair bond = system->bonds[i];
        return (Row){.atoms = {MIN(bond.i, bond.j), MAX(bond.i, bond.j)}};
    }
    if (list == SITES) {
        const VirtualSite site = system->sites[i];
        Row row = {{site.site, (int32_t)site.kind}, {site.a, site.b, site.c}};
        memcpy(row.atoms + 2, site.parents, (size_t)count_parents(site.kind) * sizeof(int32_t));
        return row;
    }
    Row row = {0};
    const size_t arity = (size_t)term_arity((TermKind)list);
    memcpy(row.atoms, system->terms[list].atoms + arity * i, arity * sizeof(int32_t));
    const TermList *terms = &system->terms[list];
    const int32_t in_b = terms->values_b ? terms->values_b[i] : terms->values[i];
    row.atoms[MAX_TERM_ATOMS] = in_b != terms->values[i];
    memcpy(row.value, &system->term_values[terms->values[i]], sizeof(TermValues));
    memcpy(row.value + MAX_TERM_VALUES, &system->term_values[in_b], sizeof(TermValues));
    return row;
}

static Row *sorted_rows(const System *system, int list)
{
    const size_t n = list_size(system, list);
    Row *rows = NEW(Row, n);
    for (size_t i = 0; i < n; i++)
        rows[i] = row_of(system, list, i);
    qsort(rows, n, sizeof *rows, ascending);
    return rows;
}

static void compare_list(Tally *tally, const System *a, const System *b, int list)
{
    static const char *const others[] = {"constraints", "settles", "sites", "chemical bonds"};
    char what[64];
    if (list < N_TERM_KINDS)
        snprintf(what, sizeof what, "terms of kind %d", list);
    else
        snprintf(what, sizeof what, "%s", others[list - N_TERM_KINDS]);
    const size_t n = list_size(a, list);
    if (!near(tally, what, 0, (double)n, (double)list_size(b, list), 0.0))
        return;
    Row *text = sorted_rows(a, list), *tpr = sorted_rows(b, list);
    /* These come from sums, whose error goes with the largest part. */
    const bool summed = list == TERM_RYCKAERT_BELLEMANS || list == TERM_FOURIER || list == SITES;
    for (size_t i = 0; i < n; i++) {
        double largest = 0.0;
        for (size_t k = 0; k < COUNT(text[i].value) && summed; k++)
            largest = fmax(largest, fabs(text[i].value[k]));
        for (size_t k = 0; k < COUNT(text[i].atoms); k++)
            near(tally, what, i, text[i].atoms[k], tpr[i].atoms[k], 0.0);
        for (size_t k = 0; k < COUNT(text[i].value); k++)
            near(tally, what, i, text[i].value[k], tpr[i].value[k], fmax(largest, fabs(text[i].value[k])));
    }
    free(text);
    free(tpr);
}

static void compare_cmaps(Tally *tally, const System *a, const System *b)
{
    if (!EQUAL(n_cmaps))
        return;
    for (size_t m = 0; m < a->n_cmaps; m++)
        for (int i = 0; i < a->cmaps[m].n * a->cmaps[m].n && EQUAL_AT(m, cmaps[m].n); i++)
            CLOSE_AT(i, cmaps[m].energy[i]);
}

/* First that of each atom, then those of each perturbed atom in its two states. */
static int32_t nth_lj_type(const System *system, int32_t i)
{
    const int32_t beyond = i - system->n_atoms;
    return beyond < 0 ? system->lj_type[i] : system->perturbed[beyond / 2].lj_type[beyond % 2];
}

/* Types that only rounding tells apart may be merged on one side, so each pair of types is met through atoms. */
static void compare_lennard_jones(Tally *tally, const System *a, const System *b)
{
    const int32_t n_uses = a->n_atoms + 2 * (int32_t)MIN(a->n_perturbed, b->n_perturbed);
    bool *seen = NEW(bool, a->n_lj_types * b->n_lj_types);
    int32_t *examples = NEW(int32_t, n_uses);
    size_t n = 0;
    for (int32_t i = 0; i < n_uses; i++) {
        bool *flag = &seen[nth_lj_type(a, i) * b->n_lj_types + nth_lj_type(b, i)];
        if (!*flag)
            examples[n++] = i;
        *flag = true;
    }
    for (size_t k = 0; k < n * n; k++) {
        const int32_t i = examples[k / n], j = examples[k % n];
        const int32_t in_a = nth_lj_type(a, i) * a->n_lj_types + nth_lj_type(a, j);
        const int32_t in_b = nth_lj_type(b, i) * b->n_lj_types + nth_lj_type(b, j);
        near(tally, "C6 of an atom", (size_t)i, a->c6[in_a], b->c6[in_b], fabs(a->c6[in_a]));
        near(tally, "C12 of an atom", (size_t)i, a->c12[in_a], b->c12[in_b], fabs(a->c12[in_a]));
    }
    free(seen);
    free(examples);
}

static void compare_perturbed_atoms(Tally *tally, const System *a, const System *b)
{
    if (!EQUAL(n_perturbed))
        return;
    for (size_t p = 0; p < a->n_perturbed; p++) {
        EQUAL_AT(p, perturbed[p].atom);
        for (int state = 0; state < 2; state++)
            CLOSE_AT(p, perturbed[p].charge_e[state]), CLOSE_AT(p, perturbed[p].mass_u[state]);
    }
}

static void compare_groups(Tally *tally, const char *what, const uint8_t *text, const uint8_t *tpr, int32_t n_atoms)
{
    for (int32_t i = 0; i < n_atoms; i++)
        near(tally, what, (size_t)i, text ? text[i] : 0, tpr ? tpr[i] : 0, 0.0);
}

static void compare_atoms(Tally *tally, const System *a, const System *b)
{
    for (int32_t i = 0; i < a->n_atoms; i++) {
        CLOSE_AT(i, charge_e[i]);
        CLOSE_AT(i, mass_u[i]);
        EQUAL_AT(i, labels[i].residue_number);
        same_text(tally, "atom name", a->names[a->labels[i].name], b->names[b->labels[i].name]);
        same_text(tally, "residue name", a->names[a->labels[i].residue_name], b->names[b->labels[i].residue_name]);
    }
    bool aligned = true;
    for (int32_t i = 0; i < a->n_atoms && aligned; i++)
        aligned = EQUAL_AT(i, exclusion_start[i + 1]);
    for (int64_t e = 0; aligned && e < a->exclusion_start[a->n_atoms]; e++)
        EQUAL_AT(e, excluded[e]);
    for (int32_t m = 0; m < a->n_molecules && EQUAL(n_molecules); m++)
        EQUAL_AT(m, molecule_start[m + 1]);
    compare_groups(tally, "thermostat", a->thermostat, b->thermostat, a->n_atoms);
    compare_groups(tally, "drift group", a->drift_group, b->drift_group, a->n_atoms);
    compare_groups(tally, "energy group", a->energy_group, b->energy_group, a->n_atoms);
    compare_groups(tally, "frozen", a->frozen, b->frozen, a->n_atoms);
    compare_groups(tally, "not compressed", a->not_compressed, b->not_compressed, a->n_atoms);
}

static void compare_box(Tally *tally, const Box *a, const Box *b)
{
    CLOSE(ax), CLOSE(bx), CLOSE(by), CLOSE(cx), CLOSE(cy), CLOSE(cz);
}

static void compare_state(Tally *tally, const Input *text, const Input *tpr)
{
    const State *a = &text->state, *b = &tpr->state;
    EQUAL(step);
    compare_box(tally, &a->globals.box, &b->globals.box);
    const bool moves = !text->params.generate_velocities && !minimises(&text->params);
    for (int32_t i = 0; i < text->system.n_atoms; i++) {
        const Vec3 units = position_difference(a->position[i], b->position[i]);
        const double beyond_rounding = fmax(0.0, sqrtf(vec_dot(units, units)) - 2.0);
        near(tally, "position", (size_t)i, beyond_rounding, 0.0, UNITS_PER_BOX);
        if (moves)
            EQUAL_AT(i, velocity[i].x), EQUAL_AT(i, velocity[i].y), EQUAL_AT(i, velocity[i].z);
    }
}

/* Where an atom is drawn to in the first state's box. */
static void compare_references(Tally *tally, const Input *text, const Input *tpr, bool in_state_b)
{
    const Params *a = &text->params, *b = &tpr->params;
    const System *system = &text->system;
    if (system->terms[TERM_POSITION_RESTRAINT].n + system->terms[TERM_FLAT_BOTTOMED].n == 0)
        return;
    near(tally, "has references", 0, 1.0, tpr->system.reference_nm != NULL, 0.0);
    if (!tpr->system.reference_nm || !EQUAL(reference_scaling))
        return;
    double(*places)[3] = in_state_b && system->reference_b_nm ? system->reference_b_nm : system->reference_nm;
    double(*wanted)[3] =
        in_state_b && tpr->system.reference_b_nm ? tpr->system.reference_b_nm : tpr->system.reference_nm;
    const Box from = box_inverse(a->reference_box), to = b->reference_box;
    static const TermKind kinds[] = {TERM_POSITION_RESTRAINT, TERM_FLAT_BOTTOMED};
    for (size_t k = 0; k < COUNT(kinds); k++)
        for (size_t t = 0; t < system->terms[kinds[k]].n; t++) {
            const int32_t atom = system->terms[kinds[k]].atoms[t];
            double x[3] = {places[atom][0], places[atom][1], places[atom][2]};
            if (a->reference_scaling == REFERENCES_SCALE_ALL) {
                const double s[3] = {x[0] * from.ax + x[1] * from.bx + x[2] * from.cx, x[1] * from.by + x[2] * from.cy,
                                     x[2] * from.cz};
                x[0] = s[0] * to.ax + s[1] * to.bx + s[2] * to.cx;
                x[1] = s[1] * to.by + s[2] * to.cy;
                x[2] = s[2] * to.cz;
            }
            for (int d = 0; d < 3; d++)
                near(tally, "reference", (size_t)atom, x[d], wanted[atom][d], to.ax);
        }
}

static void compare_names(Tally *tally, const GroupNames *a, const GroupNames *b)
{
    for (int g = 0; EQUAL(n) && g < a->n; g++)
        same_text(tally, "group name", a->names[g], b->names[g]);
}

static void compare_thermostat(Tally *tally, const Thermostat *a, const Thermostat *b)
{
    same_text(tally, "thermostat", a->name, b->name);
    CLOSE(tau_ps), CLOSE(reference_k), EQUAL(annealing.kind), EQUAL(annealing.n_points);
    for (int i = 0; i < a->annealing.n_points; i++)
        CLOSE_AT(i, annealing.time_ps[i]), CLOSE_AT(i, annealing.temperature_k[i]);
}

static void compare_coupling(Tally *tally, const Params *a, const Params *b)
{
    EQUAL(nstcomm), EQUAL(nsttcouple), EQUAL(nstpcouple), EQUAL(thermostat), EQUAL(drift_mode);
    for (int g = 0; EQUAL(n_thermostats) && g < a->n_thermostats; g++)
        compare_thermostat(tally, &a->thermostats[g], &b->thermostats[g]);
    EQUAL(barostat), EQUAL(pressure_shape), CLOSE(tau_p_ps);
    for (int i = 0; i < N_TENSOR; i++)
        CLOSE_AT(i, pressure_bar[i]), CLOSE_AT(i, compressibilities_per_bar[i]);
    EQUAL(has_ensemble_k), CLOSE(ensemble_k), EQUAL(coupling_seed);
    compare_names(tally, &a->drift_groups, &b->drift_groups);
    compare_names(tally, &a->energy_groups, &b->energy_groups);
}

static void compare_alchemy(Tally *tally, const Alchemy *a, const Alchemy *b)
{
    EQUAL(on), EQUAL(first_foreign), EQUAL(end_foreign), EQUAL(nstdhdl), EQUAL(printed_energy), EQUAL(prints_slopes);
    EQUAL(has_own_file), EQUAL(histogram_bins), CLOSE(histogram_spacing);
    EQUAL(soft_core.kind), EQUAL(soft_core.softens_coulomb), EQUAL(soft_core.power), CLOSE(soft_core.alpha);
    CLOSE(soft_core.sigma_nm), CLOSE(soft_core.least_sigma_nm);
    CLOSE(soft_core.gapsys_lj), CLOSE(soft_core.gapsys_coulomb), CLOSE(soft_core.gapsys_sigma_nm);
    EQUAL(path.n_states), EQUAL(path.first_state), CLOSE(path.first_lambda), CLOSE(path.per_step);
    for (int kind = 0; kind < N_LAMBDAS; kind++) {
        EQUAL_AT(kind, is_separate[kind]);
        for (int state = 0; state < a->path.n_states; state++)
            CLOSE_AT(state, path.states[state].of[kind]);
    }
}

static void compare_pull_group(Tally *tally, const PullGroup *a, const PullGroup *b)
{
    EQUAL(pbc_atom);
    for (int32_t k = 0; EQUAL(n_atoms) && k < a->n_atoms; k++) {
        EQUAL_AT(k, atoms[k]);
        const double weight = a->weights ? a->weights[k] : 1.0;
        near(tally, "weight", (size_t)k, weight, b->weights ? b->weights[k] : 1.0, fabs(weight));
    }
}

/* grompp has added the first state's value to a reference that counts from it. */
static void compare_pull_coordinate(Tally *tally, const PullCoordinate *a, const PullCoordinate *b,
                                    bool counts_from_start)
{
    EQUAL(kind), EQUAL(geometry), CLOSE(rate_per_ps), CLOSE(k), CLOSE(k_b);
    if (!counts_from_start)
        CLOSE(reference);
    for (int g = 0; EQUAL(n_groups) && g < a->n_groups; g++)
        EQUAL_AT(g, groups[g]);
    for (int d = 0; d < 3; d++)
        EQUAL_AT(d, uses_axis[d]), CLOSE_AT(d, origin_nm[d]), CLOSE_AT(d, vector[d]);
}

static void compare_pull(Tally *tally, const Pull *a, const Pull *b)
{
    if (!near(tally, "pull", 0, a != NULL, b != NULL, 0.0) || !a || !b)
        return;
    CLOSE(cylinder_nm), CLOSE(constraint_tolerance), EQUAL(follows_centres), EQUAL(nstxout), EQUAL(nstfout);
    EQUAL(prints_centres), EQUAL(prints_references), EQUAL(prints_components), EQUAL(averages_values),
        EQUAL(averages_forces);
    for (int g = 0; EQUAL(n_groups) && g < a->n_groups; g++)
        compare_pull_group(tally, &a->groups[g], &b->groups[g]);
    for (int c = 0; EQUAL(n_coordinates) && c < a->n_coordinates; c++)
        compare_pull_coordinate(tally, &a->coordinates[c], &b->coordinates[c], a->counts_from_start[c]);
}

/* Left out is what grompp uses up: the choice of constraints, the drawing of velocities, and the mesh's spacing. */
static void compare_params(Tally *tally, const Params *a, const Params *b)
{
    EQUAL(integrator), EQUAL(mts_factor), EQUAL(slow_forces), CLOSE(em_tolerance), CLOSE(em_step_nm), EQUAL(nstcgsteep);
    CLOSE(dt_ps), CLOSE(t0_ps), EQUAL(first_step), EQUAL(n_steps), EQUAL(continuation), EQUAL(periodic_molecules);
    EQUAL(nstxout), EQUAL(nstvout), EQUAL(nstfout), EQUAL(nstxout_compressed), CLOSE(compressed_precision);
    EQUAL(nstlog), EQUAL(nstenergy), EQUAL(nstcalcenergy);
    EQUAL(nstlist), CLOSE(rlist_nm), CLOSE(buffer_tolerance), CLOSE(buffer_pressure_tolerance_bar);
    EQUAL(coulomb), EQUAL(coulomb_shift), CLOSE(rcoulomb_nm), CLOSE(epsilon_r), CLOSE(epsilon_rf), CLOSE(ewald_rtol);
    EQUAL(pme_order), EQUAL(lj_form), EQUAL(lj_shift), CLOSE(rvdw_nm), CLOSE(rvdw_switch_nm);
    EQUAL(dispersion_correction);
    compare_coupling(tally, a, b);
    compare_alchemy(tally, &a->alchemy, &b->alchemy);
}

static void compare_mesh(Tally *tally, const Input *text, const Input *tpr)
{
    int size[3];
    grid_of_mdp(&text->params, text->state.globals.box, size);
    for (size_t d = 0; d < 3; d++)
        near(tally, "mesh size", d, size[d], tpr->params.fourier_size[d], 0.0);
}

int count_differences(const Input *text, const Input *tpr, double rounding)
{
    Tally *tally = &(Tally){.rounding = rounding};
    const System *a = &text->system, *b = &tpr->system;
    compare_params(tally, &text->params, &tpr->params);
    if (text->params.coulomb == COULOMB_PME)
        compare_mesh(tally, text, tpr);
    if (!EQUAL(n_atoms))
        return tally->n;
    same_text(tally, "title", a->title, b->title);
    compare_atoms(tally, a, b);
    compare_perturbed_atoms(tally, a, b);
    compare_lennard_jones(tally, a, b);
    for (int list = 0; list < N_LISTS; list++)
        compare_list(tally, a, b, list);
    compare_cmaps(tally, a, b);
    compare_pull(tally, a->pull, b->pull);
    compare_state(tally, text, tpr);
    compare_references(tally, text, tpr, false);
    compare_references(tally, text, tpr, true);
    return tally->n;
}
