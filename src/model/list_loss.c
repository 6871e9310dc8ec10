/* The energy and pressure of missed pairs, for a uniform fluid with Gaussian displacements. See docs/pair-lists.md. */
#include "model/list_loss.h"

#include "base/memory.h"
#include "model/perturbed_pair_plan.h"
#include "model/screening.h"
#include "physics/units.h"

#include <stdlib.h>

/* The tables reach from a cut-off halfway to the centre. Their spacing grows as the square, for the shallow pairs. */
enum { N_DEPTHS = 48 };

typedef enum { CHOSEN_COULOMB, MDP_COULOMB, DISPERSION, REPULSION, N_TABLES } TableKind;

/* For a unit coefficient, in a spherical shell, times its volume. */
typedef struct {
    double r_nm[N_DEPTHS];
    double work[N_DEPTHS];   /* done on the way in from the cut-off, kJ/mol nm^3 */
    double virial[N_DEPTHS]; /* r F, kJ/mol nm^3 */
} Table;

/* Means over all ordered pairs of atoms, of which those of other classes count as zero. */
typedef struct {
    double charges, gross_charges, c6, c12; /* q q, |q q| */
} Coefficients;

struct LossModel {
    const Params *params;
    AtomMotion motion;
    double strain_variance_per_ps, strain_per_ps; /* of lengths, under the barostat */
    double perturbed_share;                       /* of all pairs */
    Table tables[N_TABLES];
    Coefficients pairs[MAX_MOTION_CLASSES][MAX_MOTION_CLASSES];
};

/* kJ/mol/nm, with r in cut-offs, for the coefficients of Setup. */
static double force_at(const Setup *setup, TableKind kind, double beta, double r)
{
    const PairParams *pair = &setup->pair;
    const float u = (float)(r * r), inv_r = (float)(1.0 / r);
    if (kind == MDP_COULOMB && setup->params->coulomb == COULOMB_PME)
        return 1.0 / (r * r) - r * ewald_screening(beta, r * r);
    if (kind == CHOSEN_COULOMB || kind == MDP_COULOMB)
        return r * coulomb(pair, MAX_SCREENING_DEGREE, u, inv_r, false).force_over_r;
    const LennardJones unit = {.c6 = kind == DISPERSION, .c12 = kind == REPULSION};
    return r * lennard_jones(pair, pair->lj_form, unit, u, inv_r).force_over_r;
}

static Table table_of(const Setup *setup, TableKind kind)
{
    const double unit_nm = setup->pair.cutoff_nm;
    const double cutoff = kind >= DISPERSION ? sqrt((double)setup->pair.lj_cutoff_u) : 1.0;
    const double beta = setup->params->coulomb == COULOMB_PME ? ewald_beta(setup->params->ewald_rtol) : 0.0;
    Table table;
    double work = 0.0;
    for (int k = 0; k < N_DEPTHS; k++) {
        const double step = 0.5 * cutoff / (N_DEPTHS * N_DEPTHS), width = (2 * k + 1) * step;
        const double r = cutoff - k * k * step - 0.5 * width, force = force_at(setup, kind, beta, r);
        const double volume_nm3 = 4.0 * PI * r * r * width * pow(unit_nm, 3.0);
        table.r_nm[k] = r * unit_nm;
        table.work[k] = (work + 0.5 * width * force) * unit_nm * volume_nm3;
        table.virial[k] = r * force * unit_nm * volume_nm3;
        work += width * force;
    }
    return table;
}

typedef struct {
    double charge;
    size_t lj_type;
} Strength;

/* A perturbed atom counts with the larger of its charges, and with the type that attracts more. */
static Strength strength_of(const Setup *setup, int32_t id)
{
    if (!setup->perturbed_pairs)
        return (Strength){setup->charge[id], (size_t)setup->system->lj_type[id]};
    const Partner atom = setup->perturbed_pairs->tables.of_id[id];
    const size_t diagonal = (size_t)setup->system->n_lj_types + 1;
    const bool b_attracts_more = setup->lj[atom.lj_type[1] * diagonal].c6 > setup->lj[atom.lj_type[0] * diagonal].c6;
    return (Strength){atom.charge[fabsf(atom.charge[1]) > fabsf(atom.charge[0])], atom.lj_type[b_attracts_more]};
}

static void average_coefficients(LossModel *model, const Setup *setup)
{
    const System *system = setup->system;
    const size_t n_types = (size_t)system->n_lj_types;
    const int n_classes = model->motion.n_classes;
    double charge[MAX_MOTION_CLASSES] = {0}, gross[MAX_MOTION_CLASSES] = {0};
    double(*share)[MAX_MOTION_CLASSES] = allocate(n_types, sizeof *share);
    for (int32_t i = 0; i < system->n_atoms; i++) {
        const Strength atom = strength_of(setup, i);
        charge[model->motion.class_of_atom[i]] += atom.charge / system->n_atoms;
        gross[model->motion.class_of_atom[i]] += fabs(atom.charge) / system->n_atoms;
        share[atom.lj_type][model->motion.class_of_atom[i]] += 1.0 / system->n_atoms;
    }
    for (int a = 0; a < n_classes; a++)
        for (int b = 0; b < n_classes; b++) {
            Coefficients *sum = &model->pairs[a][b];
            sum->charges = charge[a] * charge[b];
            sum->gross_charges = gross[a] * gross[b];
            for (size_t s = 0; s < n_types; s++)
                for (size_t t = 0; t < n_types && share[s][a] > 0.0; t++) {
                    sum->c6 += share[s][a] * share[t][b] * setup->lj[s * n_types + t].c6;
                    sum->c12 += share[s][a] * share[t][b] * setup->lj[s * n_types + t].c12;
                }
        }
    free(share);
}

LossModel *loss_model_create(const Setup *setup, const State *state, double temperature_k)
{
    const Params *params = setup->params;
    LossModel *model = NEW(LossModel, 1);
    model->params = params;
    model->motion = atom_motion_create(setup, state, temperature_k);
    for (TableKind kind = 0; kind < N_TABLES; kind++)
        model->tables[kind] = table_of(setup, kind);
    average_coefficients(model, setup);
    model->perturbed_share = 1.0 - pow(1.0 - (double)setup->system->n_perturbed / setup->system->n_atoms, 2.0);
    if (params->nstpcouple > 0) {
        const double worst_imbalance_bar = 1000.0, n_axes = params->pressure_shape == PRESSURE_ISOTROPIC ? 3.0 : 1.0;
        double rate = 0.0;
        for (int c = 0; c < N_TENSOR; c++)
            rate = fmax(rate, params->compressibilities_per_bar[c] / params->tau_p_ps);
        const double kt_bar_nm3 = BOLTZMANN_KJ_MOL_K * temperature_k * BAR_PER_KJ_MOL_NM3;
        model->strain_per_ps = rate * worst_imbalance_bar / 3.0;
        model->strain_variance_per_ps = 2.0 * rate * kt_bar_nm3 / (3.0 * n_axes * box_volume(state->globals.box));
    }
    return model;
}

void loss_model_destroy(LossModel *model)
{
    atom_motion_destroy(&model->motion);
    free(model);
}

double loss_model_density_per_nm3(const LossModel *model)
{
    return model->motion.density_per_nm3;
}

/* The tail of the displacements is exponential. Drawn out from runs of water and argon, it has a molecule pass this
 * many standard deviations once a second. */
double loss_model_farthest_approach_nm(const LossModel *model, int64_t life)
{
    const double deviations = 8.3, time_ps = (double)(life - 1) * model->params->dt_ps;
    return deviations * sqrt(2.0 * displacement_variance(model->motion.molecules, model->motion.free_path_nm, time_ps));
}

double loss_model_overlap_nm(const LossModel *model)
{
    return 0.8 * model->motion.core_nm;
}

/* The barostat acts in jumps, of which a short list meets at most one. */
static double strain_variance(const LossModel *model, double time_ps)
{
    const double period_ps = (double)model->params->nstpcouple * model->params->dt_ps;
    return time_ps * (model->strain_variance_per_ps + pow(model->strain_per_ps, 2.0) * fmax(time_ps, period_ps));
}

/* The share of pairs just beyond the radius whose clusters are not listed for the sake of another pair: the surface
 * that one cluster traces around the other at that distance, over that of as many spheres as they have pairs. */
static double exposed_share(const LossModel *model, ListKind kind, double radius_nm)
{
    double reach_nm = radius_nm;
    for (int c = 0; c < 2; c++)
        reach_nm += (cbrt(kind.cluster_atoms[c]) - 1.0) / cbrt(model->motion.density_per_nm3);
    const double share = fmin(1.0, pow(reach_nm / radius_nm, 2.0) / (kind.cluster_atoms[0] * kind.cluster_atoms[1]));
    return kind.singles_perturbed ? share + model->perturbed_share * (1.0 - share) : share;
}

/* The chance that two atoms, now at each r of a table, were beyond the radius. Motion across their axis counts too. */
static void chance_of_absence(const Table *table, double variance_nm2, double radius_nm, double chance[N_DEPTHS])
{
    const double scale = 1.0 / sqrt(2.0 * variance_nm2);
    for (int k = 0; k < N_DEPTHS; k++) {
        const double x = (radius_nm - table->r_nm[k] - variance_nm2 / table->r_nm[k]) * scale;
        chance[k] = x < 6.0 ? 0.5 * erfc(x) : 0.0;
    }
}

typedef struct {
    double work, virial; /* kJ/mol */
} Amount;

static Amount amount_of(const Table *table, const double chance[N_DEPTHS])
{
    Amount sum = {0};
    for (int k = 0; k < N_DEPTHS; k++) {
        sum.work += chance[k] * table->work[k];
        sum.virial += chance[k] * table->virial[k];
    }
    return sum;
}

static void add_amount(Amount *sum, double weight, Amount amount)
{
    sum->work += weight * amount.work;
    sum->virial += weight * amount.virial;
}

/* What a list of single atoms lacks at one moment, for each atom. */
typedef struct {
    Amount lj, coulomb, gross_coulomb;
} Missing;

static Missing missing_at(const LossModel *model, ListKind kind, double age_steps, double radius_nm)
{
    const AtomMotion *motion = &model->motion;
    const double time_ps = age_steps * model->params->dt_ps;
    const double free_path_nm = kind.in_free_flight ? INFINITY : motion->free_path_nm;
    const double of_box = radius_nm * radius_nm * strain_variance(model, time_ps);
    double variance[MAX_MOTION_CLASSES];
    for (int a = 0; a < motion->n_classes; a++)
        variance[a] = displacement_variance(motion->classes[a], free_path_nm, time_ps);

    const Table *charges = &model->tables[kind.mdp_ewald ? MDP_COULOMB : CHOSEN_COULOMB];
    const Table *dispersion = &model->tables[DISPERSION], *repulsion = &model->tables[REPULSION];
    Missing sum = {0};
    for (int a = 0; a < motion->n_classes; a++)
        for (int b = 0; b <= a; b++) {
            const Coefficients c = model->pairs[a][b];
            const double weight = (a == b ? 0.5 : 1.0) * motion->density_per_nm3;
            double chance[N_DEPTHS];
            chance_of_absence(dispersion, variance[a] + variance[b] + of_box, radius_nm, chance);
            add_amount(&sum.lj, weight * c.c6, amount_of(dispersion, chance));
            add_amount(&sum.lj, weight * c.c12, amount_of(repulsion, chance));
            if (charges->r_nm[0] != dispersion->r_nm[0])
                chance_of_absence(charges, variance[a] + variance[b] + of_box, radius_nm, chance);
            const Amount unit_charges = amount_of(charges, chance);
            add_amount(&sum.coulomb, weight * c.charges, unit_charges);
            add_amount(&sum.gross_coulomb, weight * c.gross_charges, unit_charges);
        }
    return sum;
}

static double uncancelled(ListKind kind, double net, double gross)
{
    return fabs(net) + kind.uncancelled * (fabs(gross) - fabs(net));
}

ListLoss list_loss(const LossModel *model, ListKind kind, int64_t life, double radius_nm)
{
    if (life <= 1)
        return (ListLoss){0};
    /* The forces of a step act until half a step after it. */
    const double steps = (double)life, last_age = steps - 0.5, exposed = exposed_share(model, kind, radius_nm);
    const double per_ps = exposed / (steps * model->params->dt_ps);
    const Missing last = missing_at(model, kind, last_age, radius_nm);
    ListLoss loss = {.lj_drift = per_ps * fabs(last.lj.work),
                     .coulomb_drift = per_ps * uncancelled(kind, last.coulomb.work, last.gross_coulomb.work),
                     .gross_coulomb_drift = per_ps * fabs(last.gross_coulomb.work)};

    /* Gauss-Legendre on three points, for the mean over the ages. */
    const double nodes[] = {0.1127016654, 0.5, 0.8872983346}, weights[] = {5.0 / 18, 8.0 / 18, 5.0 / 18};
    const double to_bar = exposed * last_age / steps * model->motion.density_per_nm3 / 3.0 * BAR_PER_KJ_MOL_NM3;
    for (size_t k = 0; k < COUNT(nodes); k++) {
        const Missing then = missing_at(model, kind, nodes[k] * last_age, radius_nm);
        loss.lj_bar += weights[k] * to_bar * fabs(then.lj.virial);
        loss.coulomb_bar += weights[k] * to_bar * uncancelled(kind, then.coulomb.virial, then.gross_coulomb.virial);
    }
    return loss;
}
