/* The setup of two million atoms, whose pairs outnumber 2^32 by far, has the dispersion correction, the degrees of
 * freedom and the list of a small box of the same fluid. The sanitizer run also sees any counter that overflows. */
#include "base/memory.h"
#include "model/system_marks.h"
#include "tests/physics/host_setup.h"
#include "tests/support/expect.h"

#include <stdlib.h>

static const double SPACING_NM = 0.36;

typedef struct {
    double tail_per_atom, outer_nm;
} Findings;

#define RENEW(array, n) (free(array), (array) = allocate((size_t)(n), sizeof *(array)))

/* model_add_atom grows each array by one, which under the sanitizer copies it. */
static void fill_lattice(Model *model, int side, int32_t type)
{
    System *system = &model->input.system;
    State *state = &model->input.state;
    const int32_t n = system->n_molecules = system->n_atoms = side * side * side;
    RENEW(system->molecule_start, n + 1);
    RENEW(system->exclusion_start, n + 1);
    RENEW(system->charge_e, n);
    RENEW(system->mass_u, n);
    RENEW(system->lj_type, n);
    RENEW(system->labels, n);
    RENEW(system->thermostat, n);
    RENEW(state->position, n);
    RENEW(state->velocity, n);
    for (int32_t i = 0; i < n; i++) {
        const int32_t x = i % side, y = i / side % side, z = i / side / side;
        system->molecule_start[i + 1] = i + 1;
        system->mass_u[i] = 40.0;
        system->lj_type[i] = type;
        state->position[i] =
            position_from_nm(state->globals.box, (double[]){x * SPACING_NM, y * SPACING_NM, z * SPACING_NM});
    }
}

static Findings set_up(int side)
{
    Model *model = model_create(cubic_box(side * SPACING_NM));
    model->input.params.dispersion_correction = DISPERSION_ENERGY_PRESSURE;
    model->input.params.generate_velocities = true;
    model->input.params.generate_k = 100.0;
    const int32_t n = side * side * side;
    fill_lattice(model, side, model_add_type(model, 0.34, 1.0));
    Setup setup;
    Error err = {0};
    EXPECT(host_setup(&setup, model, &err) == OK, "%s", err.cause);
    EXPECT(setup.coupling.freedom == 3.0 * n, "%g degrees of freedom", setup.coupling.freedom);
    const DispersionTail tail = setup.coupling.constants.dispersion;
    const Findings found = {(tail.constant + tail.over_volume / box_volume(model->input.state.globals.box)) / n,
                            setup.list.outer_nm};

    System *system = &model->input.system;
    const SystemMarks marks = system_marks(system, false);
    system->mass_u[n - 1] *= 1.01;
    const SystemMarks changed = system_marks(system, false);
    EXPECT(system_marks_differ(&marks, &changed, n), "a hundredth of one mass in %d goes unseen", n);
    setup_destroy(&setup);
    model_destroy(model);
    return found;
}

int main(void)
{
    const Findings small = set_up(20), large = set_up(128);
    EXPECT(small.tail_per_atom < 0.0, "there is no correction");
    EXPECT_NEAR(large.tail_per_atom, small.tail_per_atom, -1e-3 * small.tail_per_atom, "the correction an atom");
    EXPECT_NEAR(large.outer_nm, small.outer_nm, 0.1, "the radius of the list");
    return test_result();
}
