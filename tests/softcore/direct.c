#include "tests/softcore/direct.h"

#include "base/memory.h"
#include "physics/units.h"
#include "tests/mesh/ewald.h"

#include <stdlib.h>

struct DirectMesh {
    Ewald of_state[2];
};

static PerturbedAtom both_states(const System *system, int32_t i)
{
    for (size_t p = 0; p < system->n_perturbed; p++)
        if (system->perturbed[p].atom == i)
            return system->perturbed[p];
    return (PerturbedAtom){.lj_type = {system->lj_type[i], system->lj_type[i]},
                           .charge_e = {system->charge_e[i], system->charge_e[i]}};
}

DirectMesh *direct_mesh_create(const Model *model)
{
    if (model->input.params.coulomb != COULOMB_PME)
        return NULL;
    DirectMesh *mesh = NEW(DirectMesh, 1);
    Model *plain = NEW(Model, 1);
    *plain = *model;
    System *system = &plain->input.system;
    system->charge_e = NEW(double, system->n_atoms);
    for (int state = 0; state < 2; state++) {
        for (int32_t i = 0; i < system->n_atoms; i++)
            system->charge_e[i] = both_states(&model->input.system, i).charge_e[state];
        mesh->of_state[state] = ewald_sum(plain, 2.5);
    }
    free(system->charge_e);
    free(plain);
    return mesh;
}

void direct_mesh_destroy(DirectMesh *mesh)
{
    for (int state = 0; mesh && state < 2; state++)
        free(mesh->of_state[state].force);
    free(mesh);
}

/* One state of a pair. */
typedef struct {
    double qq_e2, c6, c12;
    double coulomb_weight, lj_weight;
    bool is_soft, is_excluded, is_perturbed;
} OneState;

static double beutler_nm(const SoftCoreSettings *core, OneState s, double weight, double r)
{
    const double least = core->softens_coulomb ? pow(core->least_sigma_nm, 6) : 0.0;
    const double sigma6 = s.c6 > 0.0 && s.c12 > 0.0 ? fmax(s.c12 / s.c6, least) : pow(core->sigma_nm, 6);
    return pow(core->alpha * sigma6 * pow(1.0 - weight, core->power) + pow(r, 6), 1.0 / 6);
}

static double field_of(const Params *params, double r)
{
    const double rc = params->rcoulomb_nm, outside = params->epsilon_rf;
    const double k = params->coulomb == COULOMB_CUT ? 0.0 : (outside - 1.0) / (2.0 * outside + 1.0) / pow(rc, 3);
    return k * r * r - (1.0 / rc + k * rc * rc);
}

/* With PME, what Ewald's sum lacks. */
static double coulomb_of(const Params *params, OneState s, double r)
{
    const SoftCoreSettings *core = &params->alchemy.soft_core;
    const double rc = params->rcoulomb_nm;
    const bool has_mesh = params->coulomb == COULOMB_PME;
    if (s.is_excluded)
        return has_mesh ? 0.0 : r < rc ? field_of(params, r) : s.is_perturbed ? -1.0 / r : 0.0;
    const bool is_beutler = s.is_soft && core->kind == SOFT_CORE_BEUTLER && core->softens_coulomb;
    const double seen = is_beutler ? beutler_nm(core, s, s.coulomb_weight, r) : r;
    if ((has_mesh ? r : seen) >= rc)
        return 0.0;
    double bare = 1.0 / seen;
    if (s.is_soft && core->kind == SOFT_CORE_GAPSYS) {
        const double q = fmin(core->gapsys_coulomb * pow(1.0 - s.coulomb_weight, 1.0 / 6) * (1.0 + fabs(s.qq_e2)), rc);
        bare = r < q ? r * r / pow(q, 3) - 3.0 * r / (q * q) + 3.0 / q : bare;
    }
    return has_mesh ? bare - 1.0 / r : bare + field_of(params, seen);
}

/* r^-n as modified, or its parabola if r is inside `radius`. */
static double power_law(const Params *params, int n, double r, double radius)
{
    const double rc = params->rvdw_nm, width = rc - params->rvdw_switch_nm, t = fmax(r - params->rvdw_switch_nm, 0.0);
    double value = pow(r, -n);
    if (r < radius)
        value = pow(radius, -n) - n * pow(radius, -n - 1) * (r - radius) +
                0.5 * n * (n + 1) * pow(radius, -n - 2) * pow(r - radius, 2);
    if (params->lj_form == LJ_CUT)
        return value - pow(rc, -n);
    if (params->lj_form == LJ_POTENTIAL_SWITCH)
        return value * (1.0 - 10.0 * pow(t / width, 3) + 15.0 * pow(t / width, 4) - 6.0 * pow(t / width, 5));
    const double a = -n * ((n + 4) * rc - (n + 1) * params->rvdw_switch_nm) / (pow(rc, n + 2) * pow(width, 2));
    const double b = n * ((n + 3) * rc - (n + 1) * params->rvdw_switch_nm) / (pow(rc, n + 2) * pow(width, 3));
    return value - pow(rc, -n) - a / 3.0 * (pow(t, 3) - pow(width, 3)) - b / 4.0 * (pow(t, 4) - pow(width, 4));
}

static double lj_of(const Params *params, OneState s, double r)
{
    const SoftCoreSettings *core = &params->alchemy.soft_core;
    if (s.is_excluded || s.c12 == 0.0)
        return 0.0;
    const double seen = s.is_soft && core->kind == SOFT_CORE_BEUTLER ? beutler_nm(core, s, s.lj_weight, r) : r;
    const double radius = s.is_soft && core->kind == SOFT_CORE_GAPSYS
                              ? core->gapsys_lj * pow(26.0 / 7 * s.c12 / s.c6 * (1.0 - s.lj_weight), 1.0 / 6)
                              : 0.0;
    return seen < params->rvdw_nm
               ? s.c12 * power_law(params, 12, seen, radius) - s.c6 * power_law(params, 6, seen, radius)
               : 0.0;
}

/* Returns their sum. */
static double energies_at(const Params *params, const OneState states[2], double r, double energy[2])
{
    energy[0] = energy[1] = 0.0;
    for (const OneState *s = states; s < states + 2; s++) {
        if (s->qq_e2 != 0.0)
            energy[0] += s->coulomb_weight * COULOMB_KJ_NM_MOL_E2 * s->qq_e2 * coulomb_of(params, *s, r);
        energy[1] += s->lj_weight * lj_of(params, *s, r);
    }
    return energy[0] + energy[1];
}

static double nearest_nm(Box box, Position to, Position from, double nearest[3])
{
    const double s[3] = {(int32_t)(to.a - from.a) / UNITS_PER_BOX, (int32_t)(to.b - from.b) / UNITS_PER_BOX,
                         (int32_t)(to.c - from.c) / UNITS_PER_BOX};
    double least = INFINITY;
    for (int image = 0; image < 8; image++) {
        const double a = s[0] - (image & 1 ? copysign(1.0, s[0]) : 0.0),
                     b = s[1] - (image & 2 ? copysign(1.0, s[1]) : 0.0),
                     c = s[2] - (image & 4 ? copysign(1.0, s[2]) : 0.0);
        const double x[3] = {a * box.ax + b * box.bx + c * box.cx, b * box.by + c * box.cy, c * box.cz};
        const double square = x[0] * x[0] + x[1] * x[1] + x[2] * x[2];
        for (int d = 0; d < 3 && square < least; d++)
            nearest[d] = x[d];
        least = fmin(least, square);
    }
    return sqrt(least);
}

static void add_force(Direct *sum, int32_t i, int32_t j, const double x[3], double force_over_r, double gross_over_r,
                      double r)
{
    static const int first[N_TENSOR] = {0, 1, 2, 0, 0, 1}, second[N_TENSOR] = {0, 1, 2, 1, 2, 2};
    for (int d = 0; d < 3; d++) {
        sum->force[i][d] += force_over_r * x[d];
        sum->force[j][d] -= force_over_r * x[d];
    }
    for (int c = 0; c < N_TENSOR; c++)
        sum->virial[c] -= 0.5 * force_over_r * x[first[c]] * x[second[c]];
    sum->gross_force[i] += gross_over_r * r;
    sum->gross_force[j] += gross_over_r * r;
    sum->gross_virial += gross_over_r * r * r;
}

static void add_pair(Direct *sum, const Input *input, Lambdas lambdas, const PerturbedAtom *atoms, int32_t i, int32_t j)
{
    const System *system = &input->system;
    double x[3] = {0};
    const double r = nearest_nm(input->state.globals.box, input->state.position[i], input->state.position[j], x);
    const bool is_excluded = i == j || system_excludes(system, i, j);
    if (r >= input->params.rcoulomb_nm && !is_excluded)
        return;
    OneState states[2];
    for (int s = 0; s < 2; s++) {
        const int32_t types = atoms[i].lj_type[s] * system->n_lj_types + atoms[j].lj_type[s];
        states[s] = (OneState){.qq_e2 = (i == j ? 0.5 : 1.0) * atoms[i].charge_e[s] * atoms[j].charge_e[s],
                               .c6 = system->c6[types],
                               .c12 = system->c12[types],
                               .coulomb_weight = s ? lambdas.of[LAMBDA_COULOMB] : 1.0 - lambdas.of[LAMBDA_COULOMB],
                               .lj_weight = s ? lambdas.of[LAMBDA_VDW] : 1.0 - lambdas.of[LAMBDA_VDW],
                               .is_excluded = is_excluded,
                               .is_perturbed = atoms[i].mass_u[0] + atoms[j].mass_u[0] > 0.0};
    }
    states[0].is_soft = states[1].is_soft = states[0].is_perturbed && (states[0].c12 == 0.0 || states[1].c12 == 0.0);
    double energy[2], nearer[2], farther[2];
    energies_at(&input->params, states, r, energy);
    const int a = system->energy_group ? system->energy_group[i] : 0,
              b = system->energy_group ? system->energy_group[j] : 0;
    for (int k = 0; k < 2; k++)
        sum->by_group[MIN(a, b)][MAX(a, b)][k] += energy[k];
    sum->coulomb += energy[0];
    sum->lj += energy[1];
    sum->gross += fabs(energy[0]) + fabs(energy[1]);
    if (!sum->force || r == 0.0)
        return;
    const double h = 1e-7 * r, per_change = 0.5 / (h * r);
    const double change =
        energies_at(&input->params, states, r - h, nearer) - energies_at(&input->params, states, r + h, farther);
    add_force(sum, i, j, x, per_change * change,
              per_change * (fabs(nearer[0] - farther[0]) + fabs(nearer[1] - farther[1])), r);
}

static void add_mesh(Direct *sum, const Ewald *ewald, double weight, int32_t n_atoms)
{
    sum->coulomb += weight * (ewald->short_range + ewald->reciprocal);
    for (int c = 0; c < N_TENSOR; c++)
        sum->virial[c] += weight * ewald->virial[c];
    for (int32_t i = 0; sum->force && i < n_atoms; i++)
        for (int d = 0; d < 3; d++)
            sum->force[i][d] += weight * ewald->force[i][d];
}

Direct direct_sum(const Model *model, const DirectMesh *mesh, Lambdas lambdas, bool with_forces)
{
    const int32_t n = model->input.system.n_atoms;
    Direct sum = {.force = with_forces ? allocate((size_t)n, sizeof *sum.force) : NULL,
                  .gross_force = with_forces ? NEW(double, n) : NULL};
    PerturbedAtom *atoms = NEW(PerturbedAtom, n);
    for (int32_t i = 0; i < n; i++) {
        atoms[i] = both_states(&model->input.system, i);
        for (int32_t j = 0; j <= i; j++)
            add_pair(&sum, &model->input, lambdas, atoms, i, j);
    }
    free(atoms);
    if (mesh) {
        add_mesh(&sum, &mesh->of_state[0], 1.0 - lambdas.of[LAMBDA_COULOMB], n);
        add_mesh(&sum, &mesh->of_state[1], lambdas.of[LAMBDA_COULOMB], n);
    }
    return sum;
}

void direct_destroy(Direct *direct)
{
    free(direct->force);
    free(direct->gross_force);
}
