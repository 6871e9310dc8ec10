/* The input of a run, built in code or read from a folder. */
#include "tests/support/model.h"

#include "base/memory.h"
#include "physics/units.h"
#include "tests/support/require.h"

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The model's arrays record no capacity, so it is implied: the next power of two. */
static void *grown(void *items, size_t needed, size_t item_bytes)
{
    size_t capacity = 1;
    while (capacity < needed)
        capacity *= 2;
    void *moved = realloc(items, capacity * item_bytes);
    assert(moved);
    return moved;
}

#define SET(items, index, ...) \
    ((items) = grown((items), (size_t)(index) + 1, sizeof *(items)), (items)[index] = __VA_ARGS__)

Box cubic_box(double edge_nm)
{
    return (Box){.ax = edge_nm, .by = edge_nm, .cz = edge_nm};
}

static Params default_params(void)
{
    return (Params){.dt_ps = 0.001,
                    .continuation = true,
                    .generate_k = 300.0,
                    .velocity_seed = 1,
                    .coupling_seed = 2,
                    .nstcalcenergy = 100,
                    .compressed_precision = 1000.0,
                    .nstlist = 10,
                    .rlist_nm = 1.0,
                    .buffer_tolerance = 0.005,
                    .buffer_pressure_tolerance_bar = 0.5,
                    .coulomb = COULOMB_CUT,
                    .coulomb_shift = true,
                    .rcoulomb_nm = 0.9,
                    .epsilon_r = 1.0,
                    .ewald_rtol = 1e-5,
                    .fourier_spacing_nm = 0.12,
                    .pme_order = 4,
                    .lj_shift = true,
                    .rvdw_nm = 0.9,
                    .n_thermostats = 1,
                    .thermostats = {{.name = "System", .tau_ps = -1.0, .reference_k = 300.0}},
                    .tau_p_ps = 5.0,
                    .pressure_bar = {1.0, 1.0, 1.0},
                    .compressibilities_per_bar = {4.5e-5, 4.5e-5, 4.5e-5}};
}

Model *model_create(Box box)
{
    Model *model = NEW(Model, 1);
    model->input.params = default_params();
    model->input.state.globals.box = box;
    System *system = &model->input.system;
    system->title = copy_string("test");
    SET(system->names, 0, copy_string("X"));
    system->n_names = 1;
    SET(system->exclusion_start, 0, 0);
    SET(system->excluded, 0, 0);
    SET(system->molecule_start, 0, 0);
    model_add_type(model, 0.0, 0.0);
    return model;
}

Model *model_read(const char *folder)
{
    char mdp[PATH_MAX], structure[PATH_MAX], topology[PATH_MAX];
    snprintf(mdp, sizeof mdp, "%s/md.mdp", folder);
    snprintf(structure, sizeof structure, "%s/conf.gro", folder);
    snprintf(topology, sizeof topology, "%s/topol.top", folder);
    const InputFiles files = {.mdp = mdp, .structure = structure, .topology = topology, .entropy = 1};
    Model *model = NEW(Model, 1);
    Remarks remarks = {0};
    Error err = {0};
    require(input_read(&model->input, files, &remarks, &err), &err);
    remarks_destroy(&remarks);
    return model;
}

void model_destroy(Model *model)
{
    input_destroy(&model->input);
    free(model);
}

int32_t model_add_type(Model *model, double sigma_nm, double epsilon_kj_mol)
{
    System *system = &model->input.system;
    const int32_t type = system->n_lj_types++, n = system->n_lj_types;
    assert(type < MAX_MODEL_TYPES);
    model->sigma_nm[type] = sigma_nm;
    model->epsilon_kj_mol[type] = epsilon_kj_mol;
    for (int32_t k = 0; k < n * n; k++) {
        const double sigma6 = pow(0.5 * (model->sigma_nm[k / n] + model->sigma_nm[k % n]), 6.0);
        const double epsilon = sqrt(model->epsilon_kj_mol[k / n] * model->epsilon_kj_mol[k % n]);
        SET(system->c6, k, 4.0 * epsilon * sigma6);
        SET(system->c12, k, 4.0 * epsilon * sigma6 * sigma6);
    }
    return type;
}

int32_t model_add_atom(Model *model, Atom atom)
{
    System *system = &model->input.system;
    State *state = &model->input.state;
    const int32_t i = system->n_atoms++;
    if (i == 0 || !atom.joins_molecule)
        system->n_molecules++;
    SET(system->molecule_start, system->n_molecules, system->n_atoms);
    SET(system->charge_e, i, atom.charge_e);
    SET(system->mass_u, i, atom.mass_u > 0.0 ? atom.mass_u : 12.0);
    SET(system->lj_type, i, atom.type);
    SET(system->labels, i, (AtomLabel){.residue_number = system->n_molecules});
    SET(system->thermostat, i, atom.thermostat);
    SET(system->exclusion_start, i + 1, system->exclusion_start[i]);
    SET(state->position, i, position_from_nm(state->globals.box, atom.x_nm));
    SET(state->velocity, i, atom.velocity);
    return i;
}

int32_t model_add_cmap(Model *model, int n, const double *energy)
{
    System *system = &model->input.system;
    const Cmap map = {.n = n, .energy = NEW(double, n *n)};
    memcpy(map.energy, energy, sizeof(double) * n * n);
    SET(system->cmaps, system->n_cmaps, map);
    return (int32_t)system->n_cmaps++;
}

void model_add_term(Model *model, TermKind kind, const int32_t *atoms, TermValues values)
{
    System *system = &model->input.system;
    TermList *list = &system->terms[kind];
    const size_t arity = (size_t)term_arity(kind);
    for (size_t a = 0; a < arity; a++)
        SET(list->atoms, list->n * arity + a, atoms[a]);
    SET(list->values, list->n, (int32_t)system->n_term_values);
    list->n++;
    SET(system->term_values, system->n_term_values, values);
    system->n_term_values++;
}

void model_add_constraint(Model *model, int32_t i, int32_t j, double length_nm)
{
    System *system = &model->input.system;
    SET(system->constraints, system->n_constraints, (Constraint){{i, j}, length_nm, 0.0});
    system->n_constraints++;
}

static void hide_from(System *system, int32_t i, int32_t hidden)
{
    int64_t at = system->exclusion_start[i];
    while (at < system->exclusion_start[i + 1] && system->excluded[at] < hidden)
        at++;
    if (at < system->exclusion_start[i + 1] && system->excluded[at] == hidden)
        return;
    const int64_t n = system->exclusion_start[system->n_atoms];
    SET(system->excluded, n, 0);
    memmove(system->excluded + at + 1, system->excluded + at, sizeof(int32_t) * (size_t)(n - at));
    system->excluded[at] = hidden;
    for (int32_t later = i + 1; later <= system->n_atoms; later++)
        system->exclusion_start[later]++;
}

void model_exclude(Model *model, int32_t i, int32_t j)
{
    assert(i != j);
    hide_from(&model->input.system, i, j);
    hide_from(&model->input.system, j, i);
}

/* SplitMix64 */
double model_random(Model *model)
{
    uint64_t z = model->random += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return ldexp((double)((z ^ (z >> 31)) >> 11), -53);
}

static void random_perpendicular_axes(Model *model, double u[3], double v[3])
{
    const double cos_theta = 2.0 * model_random(model) - 1.0, sin_theta = sqrt(1.0 - cos_theta * cos_theta);
    const double phi = 2.0 * PI * model_random(model), psi = 2.0 * PI * model_random(model);
    u[0] = sin_theta * cos(phi);
    u[1] = sin_theta * sin(phi);
    u[2] = cos_theta;
    v[0] = cos(psi) * cos_theta * cos(phi) - sin(psi) * sin(phi);
    v[1] = cos(psi) * cos_theta * sin(phi) + sin(psi) * cos(phi);
    v[2] = -cos(psi) * sin_theta;
}

int32_t model_add_water(Model *model, WaterKind kind, const double x_nm[3])
{
    static const struct {
        double sigma_nm, epsilon_kj_mol, hydrogen_e, site_nm;
    } waters[] = {
        [THREE_SITE_WATER] = {0.315061, 0.636386, 0.417, 0.0}, [FOUR_SITE_WATER] = {0.31589, 0.7749, 0.5564, 0.01546}};
    const double oh_nm = 0.09572, hh_nm = 0.15139, height_nm = sqrt(oh_nm * oh_nm - 0.25 * hh_nm * hh_nm);
    const double q = waters[kind].hydrogen_e, site_nm = waters[kind].site_nm;
    const bool has_site = kind == FOUR_SITE_WATER;
    if (model->water_type[kind] == NO_LJ)
        model->water_type[kind] = model_add_type(model, waters[kind].sigma_nm, waters[kind].epsilon_kj_mol);

    Atom atoms[] = {{.charge_e = has_site ? 0.0 : -2.0 * q, .mass_u = 15.9994, .type = model->water_type[kind]},
                    {.charge_e = q, .mass_u = 1.008, .joins_molecule = true},
                    {.charge_e = q, .mass_u = 1.008, .joins_molecule = true},
                    {.charge_e = -2.0 * q, .joins_molecule = true}};
    const double along_nm[] = {0.0, height_nm, height_nm, site_nm}, across_nm[] = {0.0, 0.5 * hh_nm, -0.5 * hh_nm, 0.0};
    double along[3], across[3];
    random_perpendicular_axes(model, along, across);
    System *system = &model->input.system;
    const int32_t oxygen = system->n_atoms;
    for (int a = 0; a < (has_site ? 4 : 3); a++) {
        for (int d = 0; d < 3; d++)
            atoms[a].x_nm[d] = x_nm[d] + along_nm[a] * along[d] + across_nm[a] * across[d];
        model_add_atom(model, atoms[a]);
        for (int b = 0; b < a; b++)
            model_exclude(model, oxygen + a, oxygen + b);
    }
    SET(system->settles, system->n_settles, (Settle){oxygen, oh_nm, hh_nm});
    system->n_settles++;
    if (has_site) {
        const double weight = 0.5 * site_nm / height_nm;
        system->mass_u[oxygen + 3] = 0.0;
        SET(system->sites, system->n_sites,
            (VirtualSite){.site = oxygen + 3, .parents = {oxygen, oxygen + 1, oxygen + 2}, .a = weight, .b = weight});
        system->n_sites++;
    }
    return oxygen;
}

static bool is_clear_of(const State *state, int32_t n_atoms, const double x_nm[3])
{
    const Lattice lattice = lattice_of(state->globals.box);
    const Position site = position_from_nm(state->globals.box, x_nm);
    for (int32_t i = 0; i < n_atoms; i++) {
        const Vec3 r = separation(&lattice, site, state->position[i]);
        if (vec_dot(r, r) < 0.3f * 0.3f)
            return false;
    }
    return true;
}

void model_fill_with_water(Model *model, WaterKind kind, double spacing_nm)
{
    const Box box = model->input.state.globals.box;
    const int32_t n_solute = model->input.system.n_atoms;
    const int nx = (int)(box.ax / spacing_nm), ny = (int)(box.by / spacing_nm), nz = (int)(box.cz / spacing_nm);
    for (int k = 0; k < nx * ny * nz; k++) {
        const int ix = k % nx, iy = k / nx % ny, iz = k / nx / ny;
        const double x_nm[3] = {(ix + 0.5) * box.ax / nx, (iy + 0.5) * box.by / ny, (iz + 0.5) * box.cz / nz};
        if (is_clear_of(&model->input.state, n_solute, x_nm))
            model_add_water(model, kind, x_nm);
    }
}
