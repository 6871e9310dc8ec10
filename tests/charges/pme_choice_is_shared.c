/* Lambda has no say in the choice of PME, which serves both end states. A simulation shares as much of its leader's
 * choice as the accuracy of its own mdp allows, and says what it does not share. */
#include "base/memory.h"
#include "model/electrostatics.h"
#include "model/perturbed_atoms.h"
#include "model/perturbed_charges.h"
#include "tests/support/expect.h"
#include "tests/support/model.h"
#include "tests/support/require.h"

#include <string.h>

typedef struct {
    Choices choices;
    size_t n_notes;
} Choice;

static Choice choose(const Model *model, const Choice *leader)
{
    Setup setup = {.system = &model->input.system, .params = &model->input.params};
    Remarks remarks = {0};
    Error err = {0};
    const SetupOptions options = {.tune_pme = true, .n_ranks = 1, .leader = leader ? &leader->choices : NULL};
    require(electrostatics_plan(&setup, &model->input.state, options, &remarks, &err), &err);
    const Choice choice = {{.tune_pme = true, .mesh = setup.choices.mesh}, remarks.n};
    EXPECT(setup.mesh.order > 0 && setup.mesh_chosen.error_estimate < setup.mesh_of_mdp.error_estimate, "%g against %g",
           setup.mesh_chosen.error_estimate, setup.mesh_of_mdp.error_estimate);
    remarks_destroy(&remarks);
    setup_destroy(&setup);
    return choice;
}

static bool split_alike(const Choice *a, const Choice *b)
{
    const MeshDesign *x = &a->choices.mesh, *y = &b->choices.mesh;
    return x->window.order == y->window.order && polynomial_at(&x->screening, 0.3) == polynomial_at(&y->screening, 0.3);
}

static bool all_alike(const Choice *a, const Choice *b)
{
    return split_alike(a, b) && memcmp(a->choices.mesh.size, b->choices.mesh.size, sizeof a->choices.mesh.size) == 0;
}

static Model *water(double edge_nm, uint64_t seed)
{
    Model *model = model_create(cubic_box(edge_nm));
    model->random = seed;
    model_fill_with_water(model, THREE_SITE_WATER, 0.31);
    model->input.params.coulomb = COULOMB_PME;
    return model;
}

static void check_followers(const Choice *leader)
{
    Model *like = water(2.52, 2), *wide = water(4.9, 3);
    const Choice alone = choose(like, NULL), shared = choose(like, leader), refined = choose(wide, leader);
    EXPECT(!split_alike(&alone, leader), "alone, another structure has another splitting");
    EXPECT(all_alike(&shared, leader) && shared.n_notes == 0, "a like system");
    EXPECT(split_alike(&refined, leader) && !all_alike(&refined, leader) && refined.n_notes == 1, "a wider box");
    like->input.params.pme_order = 6;
    like->input.params.ewald_rtol = 1e-7;
    like->input.params.fourier_spacing_nm = 0.07;
    const Choice strict = choose(like, leader);
    EXPECT(!split_alike(&strict, leader) && strict.n_notes == 1, "a stricter mdp");
    model_destroy(like);
    model_destroy(wide);
}

/* All charges appear on the way to state B. */
static void check_windows(Model *model, const Choice *plain)
{
    System *system = &model->input.system;
    system->n_perturbed = (size_t)system->n_atoms;
    system->perturbed = NEW(PerturbedAtom, system->n_perturbed);
    for (int32_t i = 0; i < system->n_atoms; i++)
        system->perturbed[i] = (PerturbedAtom){.atom = i, .charge_e[STATE_B] = system->charge_e[i]};
    set_perturbed_atoms_aside(system);
    for (int window = 0; window < 2; window++) {
        model->input.params.alchemy.path.first_lambda = 0.7 * window;
        const Choice choice = choose(model, NULL);
        EXPECT(all_alike(&choice, plain), "window %d", window);
    }
}

int main(void)
{
    Model *model = water(2.5, 1);
    const Choice leader = choose(model, NULL);
    check_followers(&leader);
    check_windows(model, &leader);
    model_destroy(model);
    return test_result();
}
