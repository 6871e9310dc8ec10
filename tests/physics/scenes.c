#include "tests/physics/scenes.h"

#include "base/memory.h"
#include "tests/physics/samples.h"

#include <stdlib.h>
#include <string.h>

#define CUTOFF_NM 0.9

static const Box box = {4.6, 0.9, 4.4, -1.2, 1.3, 4.2};
static const double centres[][3] = {{0, 0.3, 0.3}, {0.3, 0, 0.7}, {0.7, 0.7, 0}, {0, 0, 0}, {0.5, 0.5, 0.5}};

typedef struct {
    const char *name;
    bool charged, with_tail;
    CoulombKind coulomb;
    LjForm lj_form;
} PairSample;

static const PairSample pair_samples[] = {
    {.name = "shifted LJ"},
    {.name = "LJ with a force switch", .lj_form = LJ_FORCE_SWITCH},
    {.name = "LJ with a potential switch", .lj_form = LJ_POTENTIAL_SWITCH},
    {.name = "LJ with its dispersion correction", .lj_form = LJ_FORCE_SWITCH, .with_tail = true},
    {.name = "plain Coulomb", .charged = true},
    {.name = "reaction field", .charged = true, .coulomb = COULOMB_REACTION_FIELD},
    {.name = "PME with a net charge", .charged = true, .coulomb = COULOMB_PME},
};

size_t n_scenes(void)
{
    return n_term_samples + COUNT(pair_samples);
}

/* A force that jumps at the cut-off would spoil a finite difference. */
static bool is_clear_of_cutoff(const Exact *r)
{
    for (int i = 0; i < MAX_TERM_ATOMS; i++)
        for (int j = 0; j < i; j++)
            if (fabs(length(minus(r[i], r[j])) - CUTOFF_NM) < 0.03)
                return false;
    return true;
}

/* The middle of its first bond is at the centre. Returns its first atom. */
static int32_t add_chain(Model *model, const double centre[3], double scale, Atom like)
{
    Exact r[MAX_TERM_ATOMS];
    do {
        const double angle = 95.0 + 30.0 * model_random(model);
        lay_chain(model, angle, 40.0 + 100.0 * model_random(model), r);
        for (int k = 0; k < MAX_TERM_ATOMS; k++)
            r[k] = times(scale, r[k]);
    } while (!is_clear_of_cutoff(r));

    const Exact at = {{centre[0] * box.ax + centre[1] * box.bx + centre[2] * box.cx,
                       centre[1] * box.by + centre[2] * box.cy, centre[2] * box.cz}};
    const int32_t first = model->input.system.n_atoms;
    for (int k = 0; k < MAX_TERM_ATOMS; k++) {
        memcpy(like.x_nm, plus(at, 1.0, plus(r[k], -0.5, r[1])).x, sizeof like.x_nm);
        like.joins_molecule = k > 0;
        model_add_atom(model, like);
        like.charge_e *= -0.9;
    }
    return first;
}

static void fill_with_pairs(Model *model, const PairSample *sample)
{
    Params *params = &model->input.params;
    params->coulomb = sample->coulomb;
    params->lj_form = sample->lj_form;
    params->rvdw_switch_nm = 0.5;
    params->dispersion_correction = sample->with_tail ? DISPERSION_ENERGY_PRESSURE : DISPERSION_NONE;
    const Atom like = {.charge_e = sample->charged ? 0.5 : 0.0,
                       .type = sample->charged ? NO_LJ : model_add_type(model, 0.33, 1.0)};
    for (size_t c = 0; c < COUNT(centres); c++) {
        const int32_t first = add_chain(model, centres[c], 2.6, like);
        model_exclude(model, first + 1, first + 2);
    }
}

Scene scene_create(size_t index)
{
    Model *model = model_create(box);
    model->input.params.rcoulomb_nm = model->input.params.rvdw_nm = CUTOFF_NM;
    if (index >= n_term_samples) {
        fill_with_pairs(model, &pair_samples[index - n_term_samples]);
        return (Scene){pair_samples[index - n_term_samples].name, model, 2e-3};
    }
    for (size_t c = 0; c < COUNT(centres); c++)
        add_term_sample(model, &term_samples[index], add_chain(model, centres[c], 1.0, (Atom){0}));
    return (Scene){term_samples[index].name, model, 1e-3};
}

double energy_slope(Probe *probe, Change *change, const void *how, double h)
{
    const size_t n = (size_t)probe->setup.system->n_atoms;
    State start = probe->state;
    start.position = memcpy(NEW(Position, n), probe->state.position, n * sizeof(Position));
    double slope = 0.0;
    for (int k = -2; k <= 2; k++) {
        if (k == 0)
            continue;
        change(probe, &start, how, k * h);
        slope += (abs(k) == 1 ? 8.0 : -0.5) * k / (12.0 * h) * probe_evaluate(probe)->observables.potential;
    }
    change(probe, &start, how, 0.0);
    free(start.position);
    return slope;
}
