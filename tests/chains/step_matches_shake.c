/* A step of every kind of chain is SHAKE's, converged in double: positions, velocities, virial and kinetic energy. */
#include "base/memory.h"
#include "physics/drive.h"
#include "tests/chains/molecules.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Exact *moved;
    double virial[N_TENSOR], kinetic;
} Shaken;

static double mobility(const System *system, int32_t atom)
{
    return system->frozen && system->frozen[atom] == FROZEN_WHOLLY ? 0.0 : 1.0 / system->mass_u[atom];
}

/* Returns the worst relative error that it met. */
static double sweep(const System *system, const Snapshot *seen, double dt_ps, Shaken *shaken)
{
    double worst = 0.0;
    for (const Constraint *c = system->constraints; c < system->constraints + system->n_constraints; c++) {
        const int32_t i = c->atoms[0], j = c->atoms[1];
        const double wi = mobility(system, i), wj = mobility(system, j), length2 = c->length_nm * c->length_nm;
        if (wi + wj == 0.0)
            continue;
        const Exact old = exact_separation(seen->box, seen->position[i], seen->position[j]);
        const Exact now = plus(old, 1.0, minus(shaken->moved[i], shaken->moved[j]));
        const double lack = length2 - dot(now, now), pull = 1.5 * lack / (2.0 * (wi + wj) * dot(now, old));
        worst = fmax(worst, fabs(lack) / length2);
        shaken->moved[i] = plus(shaken->moved[i], wi * pull, old);
        shaken->moved[j] = plus(shaken->moved[j], -wj * pull, old);
        for (int t = 0; t < N_TENSOR; t++)
            shaken->virial[t] -= 0.5 * pull * old.x[tensor_row[t]] * old.x[tensor_column[t]] * c->length_nm /
                                 (length(old) * dt_ps * dt_ps);
    }
    return worst;
}

static Shaken shake(const System *system, const Snapshot *seen, double dt_ps)
{
    Shaken shaken = {.moved = NEW(Exact, system->n_atoms)};
    for (int32_t i = 0; i < system->n_atoms; i++)
        shaken.moved[i] =
            times(dt_ps, free_part(system, i,
                                   plus(exact(seen->velocity[i]), dt_ps / system->mass_u[i], exact(seen->force[i]))));
    while (sweep(system, seen, dt_ps, &shaken) > 1e-10) {
    }
    for (int32_t i = 0; i < system->n_atoms; i++) {
        const Exact moved = shaken.moved[i] = free_part(system, i, shaken.moved[i]), before = exact(seen->velocity[i]);
        shaken.kinetic += 0.25 * system->mass_u[i] * (dot(before, before) + dot(moved, moved) / (dt_ps * dt_ps));
    }
    return shaken;
}

/* `stretch` is a barostat's. The virial is the constraints' alone if there are no forces. */
static void check(const Rig *rig, const Model *model, double stretch, const char *name)
{
    const System *system = &model->input.system;
    const double dt_ps = model->input.params.dt_ps;
    Probe *probe = probe_open(rig, model);
    probe->state.globals.box = box_scaled(probe->state.globals.box, stretch);
    probe_restart(probe);
    const Snapshot *seen = probe_advance(probe, stretch == 1.0 ? 3 : 1, WANT_ALL);
    const Shaken wanted = shake(system, seen, dt_ps);
    EXPECT_NEAR(seen->observables.kinetic, wanted.kinetic, 1e-5 * wanted.kinetic, "%s: kinetic energy", name);
    const double largest = fmax(fabs(wanted.virial[XX]), fmax(fabs(wanted.virial[YY]), fabs(wanted.virial[ZZ])));
    for (int t = 0; t < N_TENSOR && system->n_term_values == 0; t++)
        EXPECT_NEAR(seen->observables.virial[t], wanted.virial[t], 1e-3 * largest, "%s: virial", name);

    Position *old = memcpy(NEW(Position, system->n_atoms), seen->position, sizeof(Position) * system->n_atoms);
    seen = probe_advance(probe, 1, WANT_ALL);
    double off_nm = 0.0;
    for (int32_t i = 0; i < system->n_atoms; i++) {
        off_nm = fmax(off_nm, length(minus(exact_separation(seen->box, seen->position[i], old[i]), wanted.moved[i])));
        off_nm = fmax(off_nm, length(minus(times(dt_ps, exact(seen->velocity[i])), wanted.moved[i])));
    }
    const double length_error = worst_length_error(system, seen->box, seen->position);
    printf("%s: off by %.2g nm, lengths by %.2g\n", name, off_nm, length_error);
    EXPECT(off_nm < 3e-6, "%s: an atom is off by %g nm", name, off_nm);
    EXPECT(system->frozen || length_error < SEAM_TOLERANCE, "%s: a length is off by %g", name, length_error);
    free(old);
    free(wanted.moved);
    probe_close(probe);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    Model *model = model_of_all_chains();
    System *system = &model->input.system;
    check(&rig, model, 1.0, "coasting");
    check(&rig, model, 1.0002, "stretched");

    add_polymer(model, (Polymer){400, 177.0, 0, false}, (Exact){{3, 2, 1}}); /* a GPU's patches disagree on it */
    warm_up(model, 300.0);
    check(&rig, model, 1.0, "nearly straight");

    for (size_t c = 0; c + 1 < system->n_constraints; c += 3) {
        const int32_t *first = system->constraints[c].atoms, *second = system->constraints[c + 1].atoms;
        if (first[1] == second[0] && first[0] != second[1])
            model_add_term(model, TERM_BOND, (int32_t[]){first[0], second[1]}, (TermValues){{0.2, 5000.0}});
    }
    check(&rig, model, 1.0, "pushed");

    rig.n_threads = 3;
    add_polymer(model, (Polymer){400, 111.0, 2, false}, (Exact){{1, 2, 3}}); /* so large that threads share it */
    warm_up(model, 300.0);
    check(&rig, model, 1.0, "on three threads");

    system->frozen = NEW(uint8_t, system->n_atoms);
    system->frozen[0] = system->frozen[1] = system->frozen[system->n_atoms - 1000] = FROZEN_WHOLLY;
    for (int32_t i = system->n_atoms - 1200; i < system->n_atoms - 1020; i += 2)
        system->frozen[i] = (uint8_t)(1 << i % 3);
    check(&rig, model, 1.0, "frozen in places");
    model_destroy(model);
    rig_stop(&rig);
    return test_result();
}
