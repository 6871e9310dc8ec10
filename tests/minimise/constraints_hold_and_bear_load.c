/* Restraints pull at waters, stars and chains, some of whose atoms are frozen. The constraints hold, frozen coordinates
 * stay, and the force that is reported is the restraints' less a sum of pulls along the constraints that leaves none
 * stretching. The reference takes one constraint at a time, in double. */
#include "base/memory.h"
#include "tests/chains/molecules.h"
#include "tests/minimise/descend.h"
#include "tests/support/expect.h"

#define SPRING 1000.0

static int32_t add_star(Model *model, int n_arms, Exact at)
{
    static const double arms[4][3] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    const int32_t centre = model_add_atom(model, (Atom){.x_nm = {at.x[0], at.x[1], at.x[2]}});
    for (int k = 0; k < n_arms; k++) {
        Atom arm = {.mass_u = 1.0, .joins_molecule = true};
        for (int d = 0; d < 3; d++)
            arm.x_nm[d] = at.x[d] + 0.06 * arms[k][d];
        constrain_pair(model, centre, model_add_atom(model, arm));
    }
    return centre;
}

static Model *pulled_molecules(Exact *goal)
{
    Model *model = model_create(cubic_box(4.0));
    System *system = &model->input.system;
    model->input.params.continuation = false;
    int32_t first[2][4];
    for (int copy = 0; copy < 2; copy++) {
        const double x = 1.0 + 2.0 * copy;
        first[copy][0] = model_add_water(model, THREE_SITE_WATER, (double[3]){x, 1.0, 1.0});
        first[copy][1] = add_star(model, 4 - copy, (Exact){{x, 3.0, 1.0}});
        first[copy][2] = add_hinge(model, NO_LJ, (Exact){{x, 1.0, 3.0}});
        first[copy][3] = add_polymer(model, (Polymer){5, 111.0, 2, false}, (Exact){{x, 3.0, 3.0}});
    }
    system->frozen = NEW(uint8_t, system->n_atoms);
    system->frozen[first[0][0] + 1] = system->frozen[first[0][1] + 1] = system->frozen[first[0][3] + 2] = 4;
    system->frozen[first[0][2]] = FROZEN_WHOLLY;
    for (int32_t i = 0; i < system->n_atoms; i++) {
        system->charge_e[i] = 0.0;
        position_to_nm(model->input.state.globals.box, model->input.state.position[i], goal[i].x);
        goal[i] = plus(goal[i], 0.03, gaussian(model));
        restrain(model, i, goal[i].x, SPRING);
    }
    return model;
}

static void project(const System *system, const Snapshot *seen, Exact *f)
{
    for (int sweep = 0; sweep < 3000; sweep++)
        for (const Constraint *c = system->constraints; c < system->constraints + system->n_constraints; c++) {
            const int32_t i = c->atoms[0], j = c->atoms[1];
            const Exact bond = exact_separation(seen->box, seen->position[j], seen->position[i]);
            const Exact at_i = free_part(system, i, bond), at_j = free_part(system, j, bond);
            const double pull = (dot(at_j, f[j]) - dot(at_i, f[i])) / (dot(at_i, at_i) + dot(at_j, at_j));
            f[i] = plus(f[i], pull, at_i);
            f[j] = plus(f[j], -pull, at_j);
        }
}

static void check(const Rig *rig, Integrator method, int64_t n_steps, const char *name)
{
    enum { MOST_ATOMS = 100 };
    Exact goal[MOST_ATOMS] = {0}, f[MOST_ATOMS] = {0};
    Model *model = pulled_molecules(goal);
    const System *system = &model->input.system;
    const Minimum m = minimise(rig, model, method, 0.1, n_steps);
    const Snapshot *seen = &m.probe->snapshot;
    EXPECT_SOUND(m, 1e-3, name);
    EXPECT(n_steps < 10 || m.descent.phase == DESCENT_CONVERGED, "%s leaves %g", name, m.descent.lowest.largest);
    spell_out_settles(model);
    EXPECT_NEAR(worst_length_error(system, seen->box, seen->position), 0.0, 3e-6, "%s: lengths", name);

    for (int32_t i = 0; i < system->n_atoms; i++) {
        const Exact moved = exact_separation(seen->box, seen->position[i], m.probe->state.position[i]);
        EXPECT(length(minus(moved, free_part(system, i, moved))) == 0.0, "%s: frozen atom %d", name, i);
        const Exact to_goal = exact_separation(seen->box, position_from_nm(seen->box, goal[i].x), seen->position[i]);
        f[i] = free_part(system, i, times(SPRING, to_goal));
    }
    project(system, seen, f);
    for (int32_t i = 0; i < system->n_atoms; i++)
        EXPECT_NEAR(length(minus(exact(seen->force[i]), f[i])), 0.0, 5e-3, "%s: the force on atom %d", name, i);
    probe_close(m.probe);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    check(&rig, INTEGRATOR_STEEP, 3, "steep");
    check(&rig, INTEGRATOR_CG, 200, "cg");
    rig_stop(&rig);
    return test_result();
}
