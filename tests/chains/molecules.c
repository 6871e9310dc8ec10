#include "tests/chains/molecules.h"

#include "base/memory.h"

#include <stdlib.h>

#define CARBON_BOND_NM 0.153

Exact exact_separation(Box box, Position to, Position from)
{
    const double a = (int32_t)(to.a - from.a), b = (int32_t)(to.b - from.b), c = (int32_t)(to.c - from.c);
    return times(1.0 / UNITS_PER_BOX,
                 (Exact){{a * box.ax + b * box.bx + c * box.cx, b * box.by + c * box.cy, c * box.cz}});
}

Exact free_part(const System *system, int32_t atom, Exact v)
{
    for (int d = 0; d < 3 && system->frozen; d++)
        v.x[d] *= !(system->frozen[atom] >> d & 1);
    return v;
}

double worst_length_error(const System *system, Box box, const Position *position)
{
    double worst = 0.0;
    for (const Constraint *c = system->constraints; c < system->constraints + system->n_constraints; c++) {
        const double now_nm = length(exact_separation(box, position[c->atoms[0]], position[c->atoms[1]]));
        worst = fmax(worst, fabs(now_nm / c->length_nm - 1.0));
    }
    return worst;
}

void constrain_pair(Model *model, int32_t i, int32_t j)
{
    const State *state = &model->input.state;
    model_add_constraint(model, i, j,
                         length(exact_separation(state->globals.box, state->position[i], state->position[j])));
}

void spell_out_settles(Model *model)
{
    System *system = &model->input.system;
    for (const Settle *water = system->settles; water < system->settles + system->n_settles; water++) {
        model_add_constraint(model, water->oxygen, water->oxygen + 1, water->oh_nm);
        model_add_constraint(model, water->oxygen + 2, water->oxygen, water->oh_nm);
        model_add_constraint(model, water->oxygen + 1, water->oxygen + 2, water->hh_nm);
    }
    system->n_settles = 0;
}

void warm_up(Model *model, double temperature_k)
{
    const System *system = &model->input.system;
    for (int32_t i = 0; i < system->n_atoms; i++)
        model->input.state.velocity[i] =
            rounded(times(sqrt(BOLTZMANN_KJ_MOL_K * temperature_k / system->mass_u[i]), gaussian(model)));
}

static int32_t put(Model *model, Exact x, double mass_u, bool joins)
{
    return model_add_atom(model, (Atom){.x_nm = {x.x[0], x.x[1], x.x[2]}, .mass_u = mass_u, .joins_molecule = joins});
}

int32_t add_polymer(Model *model, Polymer polymer, Exact at)
{
    const int n = polymer.n_carbons;
    const double half = radians(polymer.angle_degrees / 2);
    Exact *x = NEW(Exact, n + 3);
    for (int k = 0; k < n + 3; k++)
        x[k] = k < 3 || polymer.straight ? plus(at, CARBON_BOND_NM, (Exact){{k * sin(half), k % 2 * cos(half), 0.0}})
                                         : next_in_chain(x[k - 3], x[k - 2], x[k - 1], CARBON_BOND_NM,
                                                         polymer.angle_degrees, 60.0 + 240.0 * model_random(model));
    const int32_t first = put(model, x[1], 12.011, false);
    for (int k = 1; k < n; k++)
        constrain_pair(model, first + k - 1, put(model, x[k + 1], 12.011, true));
    for (int k = 0; k < n; k++) {
        const Exact back = minus(x[k + 1], x[k]), forth = minus(x[k + 1], x[k + 2]);
        for (int h = 0; h < polymer.n_hydrogens; h++) {
            const Exact out = plus(unit(plus(back, 1.0, forth)), h ? 1.4 : -1.4, unit(cross(back, forth)));
            constrain_pair(model, first + k, put(model, plus(x[k + 1], 0.109, unit(out)), 1.008, true));
        }
    }
    free(x);
    return first;
}

int32_t add_endless_chain(Model *model, int n_atoms, Exact at)
{
    const double rise_nm = model->input.state.globals.box.ax / n_atoms;
    const int32_t first = model->input.system.n_atoms;
    for (int k = 0; k < n_atoms; k++)
        put(model, plus(at, rise_nm, (Exact){{k, 0.7 * (k % 2), 0.0}}), 14.0, k > 0);
    for (int k = 0; k < n_atoms; k++)
        constrain_pair(model, first + k, first + (k + 1) % n_atoms);
    model->input.params.periodic_molecules = true;
    return first;
}

int32_t add_hinge(Model *model, int32_t type, Exact at)
{
    static const Exact corners[4] = {{{0, 0, 0}}, {{0.368, 0, 0}}, {{-0.31, 0.14, 0.03}}, {{0.61, -0.13, 0.08}}};
    const int32_t first = model->input.system.n_atoms;
    for (int k = 0; k < 4; k++) {
        put(model, plus(at, 1.0, corners[k]), 72.0, k > 0);
        model->input.system.lj_type[first + k] = type;
        for (int earlier = 0; earlier < k; earlier++) {
            model_exclude(model, first + earlier, first + k);
            if (earlier < 2)
                constrain_pair(model, first + earlier, first + k);
        }
    }
    return first;
}

int32_t add_tree(Model *model, int n_atoms, int n_branches, Exact at)
{
    Exact *x = NEW(Exact, n_atoms);
    const int32_t first = put(model, x[0] = at, 30.0, false);
    for (int k = 1; k < n_atoms; k++) {
        const int parent = (k - 1) / n_branches;
        x[k] = plus(x[parent], 0.2, unit(gaussian(model)));
        constrain_pair(model, first + parent, put(model, x[k], 10.0 + 20.0 * model_random(model), true));
    }
    free(x);
    return first;
}

static Exact anywhere(Model *model)
{
    return times(10.0, gaussian(model));
}

static void add_small_molecules(Model *model)
{
    add_polymer(model, (Polymer){4, 111.0, 0, false}, anywhere(model));
    add_hinge(model, NO_LJ, anywhere(model));
    add_tree(model, 7, 6, anywhere(model));

    const int32_t ring = add_polymer(model, (Polymer){3, 60.0, 0, false}, anywhere(model));
    constrain_pair(model, ring, ring + 2);

    const int32_t ethylene = add_polymer(model, (Polymer){2, 111.0, 2, false}, anywhere(model)); /* as with h-angles */
    constrain_pair(model, ethylene + 2, ethylene + 3);
    constrain_pair(model, ethylene + 4, ethylene + 5);
}

Model *model_of_all_chains(void)
{
    Model *model = model_create((Box){6.0, 1.0, 5.5, -1.5, 2.0, 5.0});
    model->input.params.dt_ps = 0.002;
    model->input.params.continuation = false;
    for (int k = 0; k < 6; k++)
        add_small_molecules(model);
    add_polymer(model, (Polymer){50, 111.0, 2, false}, anywhere(model));
    add_polymer(model, (Polymer){200, 114.0, 2, false}, anywhere(model));
    add_tree(model, 364, 3, anywhere(model));
    add_endless_chain(model, 48, anywhere(model));
    warm_up(model, 300.0);
    return model;
}
