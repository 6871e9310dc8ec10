/* Small systems that between them use every kernel which adds something up. */
#include "tests/reprod/scenes.h"

#include "base/memory.h"
#include "tests/chains/molecules.h"
#include "tests/forces/mixture.h"
#include "tests/softcore/mixture.h"
#include "tests/terms/site_samples.h"

static void couple(Model *model, ThermostatKind thermostat, BarostatKind barostat)
{
    Params *p = &model->input.params;
    p->thermostat = thermostat;
    p->thermostats[0].tau_ps = 0.1;
    p->thermostats[0].reference_k = 300.0;
    p->nsttcouple = p->nstcomm = 2;
    p->barostat = barostat;
    p->nstpcouple = 4;
    p->tau_p_ps = 1.0;
    for (int d = XX; d <= ZZ; d++)
        p->compressibilities_per_bar[d] = 4.5e-5;
}

static Model *liquid(void)
{
    Model *model = mixture();
    model->input.params.pme_order = 4;
    return model;
}

static Model *grouped_liquid(void)
{
    Model *model = liquid();
    couple(model, THERMOSTAT_V_RESCALE, BAROSTAT_C_RESCALE);
    System *system = &model->input.system;
    model->input.params.energy_groups.n = SCENE_GROUPS;
    system->energy_group = NEW(uint8_t, system->n_atoms);
    for (int32_t i = 0; i < system->n_atoms; i++)
        system->energy_group[i] = (uint8_t)(model_random(model) * SCENE_GROUPS);
    return model;
}

static Model *impulses(void)
{
    Model *model = liquid();
    couple(model, THERMOSTAT_NOSE_HOOVER, BAROSTAT_PARRINELLO_RAHMAN);
    model->input.params.mts_factor = 2;
    model->input.params.slow_forces = SLOW_MESH | SLOW_DIHEDRALS;
    return model;
}

static Model *noisy_chains(void)
{
    Model *model = model_create(cubic_box(3.0));
    for (int k = 0; k < 3; k++)
        add_polymer(model, (Polymer){k ? 6 : 100, 111.0, 1, false}, (Exact){{k, k, k}});
    for (int32_t i = 5; i < model->input.system.n_atoms; i++)
        model_add_term(model, TERM_HARMONIC, (int32_t[]){i, i - 5}, (TermValues){{0.3, 50.0}});
    Params *p = &model->input.params;
    p->integrator = INTEGRATOR_SD;
    p->thermostats[0].tau_ps = 0.1;
    p->thermostats[0].reference_k = 300.0;
    p->coulomb = COULOMB_REACTION_FIELD;
    return model;
}

static Model *sites_of_sites(void)
{
    SiteSample sample = site_samples[n_site_samples - 1];
    sample.n_molecules = 8;
    Model *model = site_sample_create(&sample);
    model->input.params.nstcomm = 3;
    model->input.params.drift_mode = DRIFT_ANGULAR;
    return model;
}

/* Its density falls fast, and its atoms leave their tiles of the PME grid. */
static Model *bursting_cloud(void)
{
    Model *model = model_create(cubic_box(4.0));
    for (int k = 0; k < 120; k++) {
        const Exact out = plus((Exact){{0}}, 0.3 * cbrt(model_random(model)), unit(gaussian(model)));
        model_add_atom(model, (Atom){.x_nm = {1.0 + out.x[0], 1.0 + out.x[1], 1.0 + out.x[2]},
                                     .velocity = vec_scale(300.0f, rounded(out)),
                                     .charge_e = k % 2 ? 0.05 : -0.05});
    }
    model->input.params.coulomb = COULOMB_PME;
    model->input.params.fourier_spacing_nm = 0.3;
    return model;
}

/* Its soft pairs act through the kernel of perturbed terms. Its springs pass through that only where dH/dlambda is
 * measured, so the output changes how many terms the threads share. */
static Model *alchemical_fluid(void)
{
    enum { N_TERMS = 50 };
    Model *model = mixture_create((Recipe){{3.3, 0.0, 3.3, 0.0, 0.0, 2.9}, .perturbed_share = 0.05});
    System *system = &model->input.system;
    const TermKind kinds[] = {TERM_PAIR, TERM_HARMONIC};
    const TermValues in_a[] = {{{2e-3, 4e-6, 0.1}}, {{0.4, 30.0}}}, in_b[] = {{{0}}, {{0.5, 70.0}}};
    for (size_t k = 0; k < COUNT(kinds); k++) {
        TermList *list = &system->terms[kinds[k]];
        model_add_term(model, kinds[k], (int32_t[]){0, 1}, in_b[k]);
        const int32_t row_of_b = list->values[--list->n];
        list->values_b = NEW(int32_t, N_TERMS);
        for (int32_t t = 0; t < N_TERMS; t++) {
            model_add_term(model, kinds[k], (int32_t[]){8 * t, 8 * t + 2}, in_a[k]);
            list->values_b[t] = row_of_b;
        }
    }
    Params *p = &model->input.params;
    p->coulomb = COULOMB_PME;
    p->fourier_spacing_nm = 0.25;
    p->alchemy.soft_core = (SoftCoreSettings){.power = 1, .alpha = 0.5, .sigma_nm = 0.3};
    couple(model, THERMOSTAT_V_RESCALE, BAROSTAT_C_RESCALE);
    return model;
}

const Scene scenes[] = {{"energy groups", grouped_liquid},  {"impulses", impulses},
                        {"noisy chains", noisy_chains},     {"sites of sites", sites_of_sites},
                        {"bursting cloud", bursting_cloud}, {"alchemical fluid", alchemical_fluid}};
const size_t n_scenes = COUNT(scenes);
