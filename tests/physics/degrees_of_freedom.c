/* Degrees of freedom equal a count by hand, with a constraint between two groups and with drift removed or not. */
#include "tests/physics/host_setup.h"
#include "tests/physics/samples.h"
#include "tests/support/expect.h"
#include "tests/support/require.h"

int main(void)
{
    Model *model = model_create(cubic_box(3.0));
    Input *input = &model->input;
    add_group_sample(model, &(GroupSample){"CH3", 3, 0, 12.0, 1.0}, (double[]){0, 0, 0});
    model_add_water(model, FOUR_SITE_WATER, (double[]){1, 1, 1});
    model_add_water(model, THREE_SITE_WATER, (double[]){2, 2, 2});
    input->params.n_thermostats = 3; /* the last is empty */
    for (int32_t i = 3; i < input->system.n_atoms; i++)
        input->system.thermostat[i] = 1;
    const double by_hand[3] = {9.0 - 2.5, 2.5 + 6.0 + 6.0, 0.0};

    for (int removed = 0; removed <= 3; removed += 3) {
        input->params.nstcomm = removed;
        Setup setup;
        Error err = {0};
        require(host_setup(&setup, model, &err), &err);
        EXPECT_NEAR(setup.coupling.freedom, 21.0 - removed, 1e-12, "the system");
        for (int g = 0; g < 3; g++)
            EXPECT_NEAR(setup.coupling.baths[g].freedom, by_hand[g] * (21.0 - removed) / 21.0, 1e-12, "group %d", g);
        setup_destroy(&setup);
    }
    model_destroy(model);
    return test_result();
}
