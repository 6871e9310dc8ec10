#include "tests/softcore/mixture.h"

#include "base/memory.h"
#include "model/perturbed_atoms.h"

#define SPACING_NM 0.4

typedef enum { VANISHES, APPEARS, LOSES_CHARGE, GROWS, BARE_CHARGE_TURNS, N_CHANGES } Change;

static void perturb(Model *model, int32_t id, Change change, int32_t other_type)
{
    System *system = &model->input.system;
    const double q = system->charge_e[id], m = system->mass_u[id];
    const int32_t type = system->lj_type[id];
    const PerturbedAtom changes[N_CHANGES] = {{id, {type, NO_LJ}, {q, 0.0}, {m, m}},
                                              {id, {NO_LJ, type}, {0.0, q}, {m, m}},
                                              {id, {type, type}, {q, 0.0}, {m, m}},
                                              {id, {type, other_type}, {q, -0.5 * q}, {m, m}},
                                              {id, {NO_LJ, NO_LJ}, {0.2 * q, -0.1 * q}, {m, m}}};
    system->perturbed[system->n_perturbed++] = changes[change];
}

static void add_site(Model *model, Recipe recipe, const int32_t types[2], const double x[3])
{
    if (recipe.has_water && model_random(model) < 0.5) {
        model_add_water(model, THREE_SITE_WATER, x);
        return;
    }
    Atom atom = {
        .x_nm = {x[0], x[1], x[2]}, .charge_e = model_random(model) - 0.5, .type = types[model_random(model) < 0.5]};
    atom.velocity = vec3((float)model_random(model) - 0.5f, (float)model_random(model) - 0.5f, 0.0f);
    const int32_t id = model_add_atom(model, atom);
    if (model_random(model) >= recipe.perturbed_share)
        return;
    perturb(model, id, (Change)(model_random(model) * N_CHANGES), types[1]);
    const double draw = model_random(model);
    if (draw < 0.3) {
        atom.x_nm[0] += recipe.has_twins && draw < 0.1 ? 0.0 : 0.05;
        atom.charge_e *= 0.3;
        atom.type = NO_LJ;
        model_exclude(model, id, model_add_atom(model, atom));
    } else if (draw < 0.6 && recipe.has_overlaps) {
        atom.x_nm[1] += 0.3 * (draw - 0.25);
        perturb(model, model_add_atom(model, atom), VANISHES, NO_LJ);
    }
}

/* Every third perturbed atom, with the farthest later atom of these types that lies roughly along x from it. */
static void exclude_far_pairs(Model *model, const int32_t types[2])
{
    const System *system = &model->input.system;
    const State *state = &model->input.state;
    const Lattice lattice = lattice_of(state->globals.box);
    for (size_t p = 0; p < system->n_perturbed; p += 3) {
        const int32_t i = system->perturbed[p].atom;
        int32_t farthest = i;
        float most_nm = 0.0f;
        for (int32_t j = i + 1; j < system->n_atoms; j++) {
            const Vec3 d = separation(&lattice, state->position[i], state->position[j]);
            const bool is_wanted = system->lj_type[j] == types[0] || system->lj_type[j] == types[1];
            if (is_wanted && fabsf(d.y) < 0.6f && fabsf(d.z) < 0.6f && fabsf(d.x) > most_nm &&
                fabsf(d.x) < 0.48 * state->globals.box.ax) {
                most_nm = fabsf(d.x);
                farthest = j;
            }
        }
        if (most_nm > 0.5f)
            model_exclude(model, i, farthest);
    }
}

Model *mixture_create(Recipe recipe)
{
    static const double path[][2] = {{0.0, 0.0}, {0.4, 0.3}, {0.4, 0.7}, {0.9, 0.3}, {1.0, 1.0}};
    const Box box = recipe.box;
    Model *model = model_create(box);
    const int32_t types[2] = {model_add_type(model, 0.25, 0.4), model_add_type(model, 0.32, 0.6)};
    const int n[3] = {(int)(box.ax / SPACING_NM), (int)(box.by / SPACING_NM), (int)(box.cz / SPACING_NM)};
    const int n_sites = n[0] * n[1] * n[2];
    model->input.system.perturbed = NEW(PerturbedAtom, 2 * n_sites);
    for (int k = 0; k < n_sites; k++) {
        const int along[3] = {k % n[0], k / n[0] % n[1], k / n[0] / n[1]};
        double s[3];
        for (int d = 0; d < 3; d++)
            s[d] = (along[d] + 0.25 * model_random(model)) / n[d];
        add_site(model, recipe, types, (const double[]){s[0] * box.ax, s[1] * box.by, s[2] * box.cz});
    }
    if (recipe.has_far_exclusions)
        exclude_far_pairs(model, types);
    set_perturbed_atoms_aside(&model->input.system);

    Alchemy *alchemy = &model->input.params.alchemy;
    alchemy->on = true;
    alchemy->end_foreign = alchemy->path.n_states = COUNT(path);
    alchemy->path.first_state = 1;
    for (size_t state = 0; state < COUNT(path); state++) {
        alchemy->path.states[state].of[LAMBDA_COULOMB] = path[state][0];
        alchemy->path.states[state].of[LAMBDA_VDW] = path[state][1];
    }
    return model;
}
