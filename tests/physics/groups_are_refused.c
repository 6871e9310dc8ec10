/* Constraints and virtual sites that fit no update group are refused, with the atom and the reason. */
#include "tests/physics/host_setup.h"
#include "tests/physics/samples.h"
#include "tests/support/expect.h"

#include <string.h>

/* The model holds a four-site water (0 to 3), a CH4 (4 to 8) and three free atoms (9 to 11). */
enum { OXYGEN = 0, SITE = 3, CARBON = 4, FREE = 9 };

static Model *sound_model(void)
{
    Model *model = model_create(cubic_box(3.0));
    model_add_water(model, FOUR_SITE_WATER, (double[]){1, 1, 1});
    add_group_sample(model, &(GroupSample){"CH4", 4, 0, 12.0, 1.0}, (double[]){2, 2, 2});
    for (int i = 0; i < 3; i++)
        model_add_atom(model, (Atom){.x_nm = {0.1 * i, 0, 0}});
    model->input.params.continuation = false;
    return model;
}

/* Returns a sound model for the next case. */
static Model *expect_refusal(Model *model, const char *atom, const char *reason)
{
    Setup setup;
    Error err = {0};
    EXPECT(host_setup(&setup, model, &err) == BAD_INPUT && strstr(err.cause, atom) && strstr(err.cause, reason) &&
               err.cure[0],
           "wanted '%s' and '%s' in '%s'", atom, reason, err.cause);
    setup_destroy(&setup);
    model_destroy(model);
    return sound_model();
}

int main(void)
{
    Model *m = sound_model();
    model_add_constraint(m, CARBON + 1, FREE, 0.1);
    m = expect_refusal(m, "atom 5 ", "chain or ring");
    model_add_constraint(m, FREE, FREE + 1, 0.1);
    model_add_constraint(m, FREE + 1, FREE, 0.1);
    m = expect_refusal(m, "atom 10 ", "twice");
    model_add_constraint(m, CARBON, FREE, 0.1);
    m = expect_refusal(m, "atom 5 ", "more than four");
    model_add_constraint(m, FREE, FREE + 1, 0.0);
    m = expect_refusal(m, "atom 10 ", "not positive");
    model_add_constraint(m, FREE, OXYGEN + 1, 0.1);
    m = expect_refusal(m, "atom 2 ", "[ settles ]");
    model_add_constraint(m, FREE, SITE, 0.1);
    m = expect_refusal(m, "atom 4 ", "virtual site");
    m->input.system.sites[0].parents[2] = FREE;
    m = expect_refusal(m, "atom 4 ", "only the fourth site");
    m->input.system.mass_u[SITE] = 1.0;
    m = expect_refusal(m, "atom 4 ", "has a mass");
    m->input.system.mass_u[FREE] = 0.0;
    m = expect_refusal(m, "atom 10 ", "no positive mass");
    m->input.system.mass_u[OXYGEN + 2] = 2.014;
    m = expect_refusal(m, "atom 1 ", "differ in mass");
    m->input.system.settles[0].hh_nm = 0.2;
    m = expect_refusal(m, "atom 1 ", "no triangle");
    m->input.state.position[CARBON + 2] = m->input.state.position[CARBON];
    m = expect_refusal(m, "atom 5 ", "starting positions");
    m->input.state.velocity[OXYGEN + 1] = vec3(500.0f, 500.0f, 500.0f);
    m = expect_refusal(m, "atom 1 ", "starting velocities");

    Setup setup;
    Error err = {0};
    EXPECT(host_setup(&setup, m, &err) == OK && setup.groups.n == 5 && setup.groups.n_types == 3, "%s", err.cause);
    setup_destroy(&setup);
    model_destroy(m);
    return test_result();
}
