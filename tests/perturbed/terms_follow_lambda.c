/* A perturbed term is the plain term of interpolated parameters, at a fixed lambda and in slow growth. Its slopes are
 * the derivatives of its energy, and its foreign energies those of runs in the other states. */
#include "base/memory.h"
#include "mpi/ranks.h"
#include "tests/physics/samples.h"
#include "tests/physics/scenes.h"
#include "tests/support/expect.h"

#include <string.h>

typedef struct {
    const char *name;
    TermKind kind;
    LambdaKind lambda;
    TermValues a, b;
    int variant; /* of a restraint to a place, its ReferenceScaling; of a pair, a Core */
} Sample;

typedef enum { HARD, BEUTLER, GAPSYS } Core;

#define BONDED LAMBDA_BONDED
#define HOLDS LAMBDA_RESTRAINT
static const Sample samples[] = {
    {"bond", TERM_BOND, BONDED, {{0.15, 2e5}}, {{0.11, 3e5}}, 0},
    {"spring that appears", TERM_HARMONIC, BONDED, {{0.2, 0}}, {{0.3, 1250}}, 0},
    {"GROMOS bond", TERM_GROMOS_BOND, BONDED, {{0.153, 7.15e6}}, {{0.1, 1.5e7}}, 0},
    {"Morse bond", TERM_MORSE, BONDED, {{0.13, 400, 20}}, {{0.17, 250, 14}}, 0},
    {"bond restraint, below", TERM_BOND_RESTRAINT, HOLDS, {{0.2, 0.3, 0.4, 3000}}, {{0.26, 0.31, 0.5, 900}}, 0},
    {"bond restraint, above", TERM_BOND_RESTRAINT, HOLDS, {{0.05, 0.1, 0.2, 3000}}, {{0.0, 0.03, 0.3, 5000}}, 0},
    {"bond restraint, linear", TERM_BOND_RESTRAINT, HOLDS, {{0.02, 0.05, 0.1, 3000}}, {{0.0, 0.01, 0.12, 9000}}, 0},
    {"angle", TERM_ANGLE, BONDED, {{100, 500}}, {{135, 300}}, 0},
    {"Urey-Bradley", TERM_UREY_BRADLEY, BONDED, {{105, 300, 0.21, 2e4}}, {{125, 450, 0.27, 1e4}}, 0},
    {"GROMOS angle", TERM_GROMOS_ANGLE, BONDED, {{100, 520}}, {{180, 300}}, 0},
    {"linear angle", TERM_LINEAR_ANGLE, BONDED, {{0.1, 5000}}, {{0.5, 3000}}, 0},
    {"proper", TERM_PROPER, BONDED, {{35, 4, 3}}, {{100, 9, 3}}, 0},
    {"proper that appears", TERM_PROPER, BONDED, {{0, 0, 13}}, {{20, 7, 13}}, 0},
    {"proper of negative multiplicity", TERM_PROPER, BONDED, {{25, 4, -2}}, {{-50, -6, -2}}, 0},
    {"proper of multiplicity zero", TERM_PROPER, BONDED, {{25, 4, 0}}, {{80, 6, 0}}, 0},
    {"periodic improper", TERM_PERIODIC_IMPROPER, BONDED, {{180, 43.9, 2}}, {{150, 4.6, 2}}, 0},
    {"improper", TERM_IMPROPER, BONDED, {{35.26, 330}}, {{0, 160}}, 0},
    {"Ryckaert-Bellemans", TERM_RYCKAERT_BELLEMANS, BONDED, {{9, 12, -13, -3, 26, -31}}, {{2, -1, 6, 8, 0, 3}}, 0},
    {"Fourier", TERM_FOURIER, BONDED, {{2.9, -1.4, 0.2, -1.6, 0.7, 0}}, {{0}}, 0},
    {"angle restraint", TERM_ANGLE_RESTRAINT, HOLDS, {{30, 40, 2}}, {{55, 10, 2}}, 0},
    {"angle restraint to z", TERM_Z_ANGLE_RESTRAINT, HOLDS, {{25, 0, 1}}, {{70, 40, 1}}, 0},
    {"dihedral restraint, above", TERM_DIHEDRAL_RESTRAINT, HOLDS, {{-10, 20, 30}}, {{5, 3, 70}}, 0},
    {"dihedral restraint, below", TERM_DIHEDRAL_RESTRAINT, HOLDS, {{-175, 12, 30}}, {{-195, 2, 70}}, 0},
    {"fixed reference", TERM_POSITION_RESTRAINT, HOLDS, {{900, 0, 300}}, {{200, 700, 0}}, REFERENCES_FIXED},
    {"scaled reference", TERM_POSITION_RESTRAINT, HOLDS, {{900, 500, 300}}, {{900, 500, 300}}, REFERENCES_SCALE_ALL},
    {"scaled centre", TERM_POSITION_RESTRAINT, HOLDS, {{0, 0, 0}}, {{200, 700, 400}}, REFERENCES_SCALE_COM},
    {"hard pair", TERM_PAIR, LAMBDA_VDW, {{2e-4, 1e-9, -0.012}}, {{5e-4, 4e-10, 0.03}}, HARD},
    {"pair of Beutler", TERM_PAIR, LAMBDA_VDW, {{2e-3, 4e-6, -0.12}}, {{0, 0, 0.05}}, BEUTLER},
    {"pair of Gapsys", TERM_PAIR, LAMBDA_VDW, {{0, 0, 0.05}}, {{2e-3, 4e-6, -0.12}}, GAPSYS},
};

/* The path starts here. It goes on with two states around this for each lambda that terms have, and ends with A and B.
 */
static const Lambdas here = {
    {[LAMBDA_MASS] = 0.1, [LAMBDA_COULOMB] = 0.3, [LAMBDA_VDW] = 0.45, [BONDED] = 0.6, [HOLDS] = 0.75}};
enum { N_VARIED = 4, N_STATES = 1 + 2 * N_VARIED + 2, N_MOLECULES = 3 };
#define NUDGE 0.005

static const Box box = {4.6, 0.9, 4.4, -1.2, 1.3, 4.2};

/* Where it grows, step k is in state k. */
static Alchemy alchemy_of(const Sample *sample, bool grows)
{
    Alchemy alchemy = {.on = true, .path = {.n_states = N_STATES, .per_step = grows ? 1.0 / (N_STATES - 1) : 0.0}};
    for (int state = 0; state <= 2 * N_VARIED; state++) {
        alchemy.path.states[state] = here;
        if (state > 0)
            alchemy.path.states[state].of[LAMBDA_COULOMB + (state - 1) / 2] += state % 2 ? NUDGE : -NUDGE;
    }
    for (int kind = 0; kind < N_LAMBDAS; kind++)
        alchemy.path.states[N_STATES - 1].of[kind] = 1.0;
    if (sample->kind == TERM_PAIR && sample->variant != HARD)
        alchemy.soft_core = (SoftCoreSettings){
            sample->variant == GAPSYS ? SOFT_CORE_GAPSYS : SOFT_CORE_BEUTLER, true, 1, 0.5, 0.3, 0.3, 0.85, 0.3, 0.3};
    return alchemy;
}

static TermValues values_here(const Sample *sample)
{
    const double *a = sample->a.value, *b = sample->b.value, lambda = here.of[sample->lambda];
    TermValues mixed;
    for (int k = 0; k < MAX_TERM_VALUES; k++)
        mixed.value[k] =
            between_states(a[k], b[k], sample->kind == TERM_PAIR && k == 2 ? here.of[LAMBDA_COULOMB] : lambda);
    if (sample->kind == TERM_GROMOS_BOND)
        mixed.value[0] = sqrt(between_states(a[0] * a[0], b[0] * b[0], lambda));
    if (sample->kind == TERM_GROMOS_ANGLE)
        mixed.value[0] = acos(between_states(cos(radians(a[0])), cos(radians(b[0])), lambda)) / radians(1.0);
    return mixed;
}

typedef enum { PLAIN, FIXED, GROWING } Way;

static void add_references(Model *model, const Sample *sample, Way way)
{
    System *system = &model->input.system;
    model->input.params.reference_scaling = (ReferenceScaling)sample->variant;
    model->input.params.reference_box = box_scaled(box, 0.98);
    system->reference_nm = allocate((size_t)system->n_atoms, sizeof *system->reference_nm);
    if (way != PLAIN)
        system->reference_b_nm = allocate((size_t)system->n_atoms, sizeof *system->reference_nm);
    for (int32_t i = 0; i < system->n_atoms; i++) {
        Exact x;
        position_to_nm(box, model->input.state.position[i], x.x);
        const Exact a = plus(x, 0.1, gaussian(model)), b = plus(x, 0.2, gaussian(model));
        memcpy(system->reference_nm[i], plus(a, way == PLAIN ? here.of[HOLDS] : 0.0, minus(b, a)).x, sizeof x);
        if (way != PLAIN)
            memcpy(system->reference_b_nm[i], b.x, sizeof x);
    }
}

/* One molecule lies across the corner, and one where domains meet. The last is not perturbed. */
static Model *model_of(const Sample *sample, Way way)
{
    static const Exact centres[N_MOLECULES] = {{{0, 0, 0}}, {{2.15, 2.85, 2.1}}, {{1, 3, 1}}};
    Model *model = model_create(box);
    System *system = &model->input.system;
    TermList *list = &system->terms[sample->kind];
    for (int m = 0; m < N_MOLECULES; m++) {
        Exact r[MAX_TERM_ATOMS];
        lay_chain(model, 112.0 - 9.0 * m, 70.0 + 20.0 * m, r);
        int32_t atoms[MAX_TERM_ATOMS];
        for (int k = 0; k < MAX_TERM_ATOMS; k++) {
            const Exact x = plus(plus(centres[m], 1.0, r[k]), -0.5, r[1]);
            atoms[k] = model_add_atom(model, (Atom){.x_nm = {x.x[0], x.x[1], x.x[2]}, .joins_molecule = k > 0});
        }
        const bool changes = way != PLAIN && m + 1 < N_MOLECULES;
        model_add_term(model, sample->kind, atoms, changes ? sample->a : values_here(sample));
    }
    if (sample->kind == TERM_POSITION_RESTRAINT)
        add_references(model, sample, way);
    if (way == PLAIN)
        return model;
    model->input.params.alchemy = alchemy_of(sample, way == GROWING);
    model_add_term(model, sample->kind, (const int32_t[MAX_TERM_ATOMS]){0}, sample->b); /* for its values alone */
    list->n--;
    list->values_b = NEW(int32_t, N_MOLECULES);
    for (int m = 0; m < N_MOLECULES; m++)
        list->values_b[m] = list->values[m + 1 < N_MOLECULES ? N_MOLECULES : m];
    return model;
}

static const Snapshot *evaluate_at(Probe *probe, int64_t step)
{
    probe->state.step = step;
    probe_restart(probe);
    return probe_advance(probe, 1, WANT_ALL | WANT_FOREIGN);
}

static double largest_force(const Snapshot *seen)
{
    double largest = 0.0;
    for (int i = 0; i < N_MOLECULES * MAX_TERM_ATOMS; i++)
        largest = fmax(largest, length(exact(seen->force[i])));
    return largest;
}

static void expect_alike(const char *name, const Snapshot *got, const Snapshot *wanted)
{
    const Observables *a = &got->observables, *b = &wanted->observables;
    const double force = largest_force(wanted);
    EXPECT(fabs(b->potential) > 0.1, "%s has nothing to test", name);
    for (int e = 0; e < N_ENERGIES; e++)
        EXPECT_NEAR(a->energy[e], b->energy[e], 2e-5 * (1.0 + fabs(b->energy[e])), "%s, energy %d", name, e);
    for (int c = 0; c < N_TENSOR; c++) {
        EXPECT_NEAR(a->virial[c], b->virial[c], 2e-5 * force, "%s, virial %d", name, c);
        EXPECT_NEAR(a->virial_skew[c], b->virial_skew[c], 2e-5 * force, "%s, skew %d", name, c);
    }
    for (int i = 0; i < N_MOLECULES * MAX_TERM_ATOMS; i++)
        EXPECT_NEAR(length(minus(exact(got->force[i]), exact(wanted->force[i]))), 0.0, 2e-5 * force, "%s, atom %d",
                    name, i);
}

static void expect_measures(const Sample *sample, const LambdaEnergies *found, const double potential[N_STATES])
{
    const double scale = fabs(potential[0]) + fabs(found->slope[sample->lambda]);
    EXPECT(fabs(found->slope[sample->lambda]) > 0.1, "%s has no slope to test", sample->name);
    for (int k = 0; k < N_VARIED; k++)
        EXPECT_NEAR(found->slope[LAMBDA_COULOMB + k], (potential[2 * k + 1] - potential[2 * k + 2]) / (2.0 * NUDGE),
                    5e-4 * scale, "%s, lambda %d", sample->name, LAMBDA_COULOMB + k);
    for (int state = 0; state < N_STATES; state++)
        EXPECT_NEAR(found->foreign[state], potential[state] - potential[0], 2e-6 * (scale + fabs(potential[state])),
                    "%s, state %d", sample->name, state);
}

static void displace(Probe *probe, const State *start, const void *direction, double x)
{
    probe->state.position[0] = start->position[0];
    probe_move_atom(probe, 0, rounded(times(x, *(const Exact *)direction)));
}

static void swell(Probe *probe, const State *start, const void *unused, double x)
{
    (void)unused;
    probe->state.globals.box = box_scaled(start->globals.box, 1.0 + x);
}

/* For a soft core, which no plain term has. */
static void expect_gradients(const char *name, Probe *probe)
{
    const Snapshot *seen = evaluate_at(probe, 0);
    const Exact force = exact(seen->force[0]), direction = unit(force);
    const double virial = trace(seen->observables.virial);
    EXPECT_NEAR(length(force), -energy_slope(probe, displace, &direction, 4e-3), 1e-3 * length(force), "%s", name);
    EXPECT_NEAR(virial, 0.5 * energy_slope(probe, swell, NULL, 4e-3), 1e-3 * fabs(virial), "%s, virial", name);
}

static void check(const Rig *rig, const Sample *sample)
{
    Model *models[3];
    Probe *probes[3];
    const Snapshot *seen[3];
    for (Way way = PLAIN; way <= GROWING; way++)
        probes[way] = probe_open(rig, models[way] = model_of(sample, way));
    double potential[N_STATES];
    for (int state = 0; state < N_STATES; state++)
        potential[state] = evaluate_at(probes[GROWING], state)->observables.potential;
    for (Way way = PLAIN; way <= GROWING; way++)
        seen[way] = evaluate_at(probes[way], 0);

    expect_alike(sample->name, seen[GROWING], seen[FIXED]);
    expect_measures(sample, &seen[FIXED]->alchemy, potential);
    expect_measures(sample, &seen[GROWING]->alchemy, potential);
    if (sample->kind == TERM_PAIR && sample->variant != HARD)
        expect_gradients(sample->name, probes[FIXED]);
    else
        expect_alike(sample->name, seen[FIXED], seen[PLAIN]);

    probe_restart(probes[GROWING]); /* without energies, other kernels do the work */
    const Vec3 force = probe_advance(probes[GROWING], 1, WANT_FORCES)->force[0];
    const Snapshot *fixed = evaluate_at(probes[FIXED], 0);
    EXPECT_NEAR(length(minus(exact(force), exact(fixed->force[0]))), 0.0, 2e-5 * largest_force(fixed), "%s",
                sample->name);
    for (Way way = PLAIN; way <= GROWING; way++) {
        probe_close(probes[way]);
        model_destroy(models[way]);
    }
}

/* The first pair lies between two groups, and the others within one. */
static void expect_groups(const Rig *rig, const Sample *sample)
{
    Model *model = model_of(sample, FIXED);
    System *system = &model->input.system;
    model->input.params.energy_groups.n = 2;
    system->energy_group = NEW(uint8_t, system->n_atoms);
    system->energy_group[0] = 1;
    Probe *probe = probe_open(rig, model);
    GroupEnergies groups[3] = {{0}};
    probe->snapshot.group_energies = groups;
    const double *energy = evaluate_at(probe, 0)->observables.energy;
    ranks_broadcast(rig->ranks, groups, sizeof groups);
    EXPECT(fabs(groups[1].lj_14) > 0.1 && fabs(groups[1].coulomb_14) > 0.1 && groups[2].lj_14 == 0.0, "%s",
           sample->name);
    EXPECT_NEAR(groups[0].lj_14 + groups[1].lj_14, energy[TERM_PAIR], 1e-6 * fabs(energy[TERM_PAIR]), "%s",
                sample->name);
    EXPECT_NEAR(groups[0].coulomb_14 + groups[1].coulomb_14, energy[ENERGY_COULOMB_14], 1e-4, "%s", sample->name);
    probe_close(probe);
    model_destroy(model);
}

static void expect_refusal(const Rig *rig, Sample sample, const char *words)
{
    Model *model = model_of(&sample, FIXED);
    Probe *probe = NULL;
    Error err = {0};
    EXPECT(probe_try_open(&probe, rig, model, &err) == BAD_INPUT && strstr(err.cause, words), "%s: %s", sample.name,
           err.cause);
    probe_close(probe);
    model_destroy(model);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (size_t s = 0; s < COUNT(samples); s++) {
        rig.reproducible = s % 4 == 0;
        check(&rig, &samples[s]);
        if (samples[s].kind == TERM_PAIR)
            expect_groups(&rig, &samples[s]);
    }
    expect_refusal(&rig, (Sample){"FENE", TERM_FENE, BONDED, {{0.9, 800}}, {{0.9, 700}}, 0}, "differs in state B");
    expect_refusal(&rig, (Sample){"proper", TERM_PROPER, BONDED, {{0, 4, 2}}, {{0, 4, 3}}, 0},
                   "multiplicities 2 and 3");
    rig_stop(&rig);
    return test_result();
}
