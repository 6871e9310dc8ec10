/* A small system with each kind of force, and its pair forces in double precision. */
#include "tests/forces/mixture.h"

#include "base/memory.h"
#include "model/screening.h"
#include "physics/units.h"

enum { CHAIN_ATOMS = 6 };

static void add_chain(Model *model, int32_t type, const double start_nm[3])
{
    const int32_t a = model->input.system.n_atoms;
    for (int k = 0; k < CHAIN_ATOMS; k++) {
        const Atom atom = {.x_nm = {start_nm[0] + 0.12 * k, start_nm[1] + 0.09 * (k % 2),
                                    start_nm[2] + (k < 2 ? 0.0 : 0.05 * model_random(model))},
                           .charge_e = k == 2 || k == 3 ? 0.0 : k % 2 - 0.5,
                           .type = type,
                           .joins_molecule = k > 0};
        model_add_atom(model, atom);
        for (int j = 0; j < k; j++)
            model_exclude(model, a + j, a + k);
    }
    model_add_constraint(model, a, a + 1, 0.15);
    for (int32_t i = a; i < a + CHAIN_ATOMS; i++) {
        if (i >= a + 2)
            model_add_term(model, TERM_BOND, (int32_t[]){i, i - 1}, (TermValues){{0.15, 1e5}});
        if (i >= a + 2)
            model_add_term(model, TERM_ANGLE, (int32_t[]){i, i - 1, i - 2}, (TermValues){{112.0, 400.0}});
        if (i >= a + 3)
            model_add_term(model, TERM_PROPER, (int32_t[]){i, i - 1, i - 2, i - 3}, (TermValues){{40.0, 8.0, 3}});
        if (i >= a + 3)
            model_add_term(model, TERM_PAIR, (int32_t[]){i, i - 3}, (TermValues){{2e-3, 4e-6, i % 3 - 0.8}});
    }
    model_add_term(model, TERM_PLAIN_PAIR, (int32_t[]){a, a + 4}, (TermValues){{3e-3, 5e-6, 0.3}});
}

Model *mixture(void)
{
    Model *model = model_create((Box){.ax = 2.4, .by = 1.7, .cz = 1.7});
    const int32_t type = model_add_type(model, 0.3, 0.5);
    for (int k = 0; k < 4; k++)
        add_chain(model, type, (double[]){0.6 * k + 0.2, 0.42 * k, 0.8 * (k % 2)});
    model_fill_with_water(model, FOUR_SITE_WATER, 0.42);
    Params *params = &model->input.params;
    params->coulomb = COULOMB_PME;
    params->pme_order = 6; /* so that the polynomial for erf must be a close one */
    params->rcoulomb_nm = 0.8;
    params->lj_form = LJ_FORCE_SWITCH;
    params->rvdw_switch_nm = 0.55;
    params->rvdw_nm = 0.7;
    params->generate_velocities = true;
    params->generate_k = 300.0;
    params->continuation = false;
    return model;
}

typedef struct {
    double energy, force;
} Radial;

static Radial unit_charges(const Params *p, double r, bool excluded)
{
    const double rc = p->rcoulomb_nm, bare = excluded ? 0.0 : 1.0 / r;
    if (p->coulomb == COULOMB_REACTION_FIELD) { /* of infinite epsilon-rf */
        const double k = 0.5 / (rc * rc * rc);
        return (Radial){bare + k * r * r - 1.5 / rc, bare * bare - 2.0 * k * r};
    }
    const double beta = ewald_beta(p->ewald_rtol) / rc, smeared = erf(beta * r) / r;
    return (Radial){bare - smeared - (excluded || !p->coulomb_shift ? 0.0 : p->ewald_rtol / rc),
                    bare * bare - (smeared - M_2_SQRTPI * beta * exp(-beta * beta * r * r)) / r};
}

static Radial inverse_power(const Params *p, int n, double r)
{
    const double r1 = p->rvdw_switch_nm, rc = p->rvdw_nm, width = rc - r1, t = fmax(r - r1, 0.0);
    if (p->lj_form != LJ_FORCE_SWITCH)
        return (Radial){pow(r, -n) - (p->lj_form == LJ_CUT ? pow(rc, -n) : 0.0), n * pow(r, -n - 1)};
    const double a = -n * ((n + 4) * rc - (n + 1) * r1) / (pow(rc, n + 2) * width * width);
    const double b = n * ((n + 3) * rc - (n + 1) * r1) / (pow(rc, n + 2) * pow(width, 3));
    return (Radial){pow(r, -n) - pow(rc, -n) + a / 3 * (pow(width, 3) - pow(t, 3)) +
                        b / 4 * (pow(width, 4) - pow(t, 4)),
                    n * pow(r, -n - 1) + (a + b * t) * t * t};
}

static Radial lj_of(const Params *p, double c6, double c12, double r)
{
    const Radial six = inverse_power(p, 6, r), twelve = inverse_power(p, 12, r);
    const Radial lj = {c12 * twelve.energy - c6 * six.energy, c12 * twelve.force - c6 * six.force};
    if (p->lj_form != LJ_POTENTIAL_SWITCH)
        return lj;
    const double width = p->rvdw_nm - p->rvdw_switch_nm, t = fmax(r - p->rvdw_switch_nm, 0.0) / width;
    const double factor = 1.0 - t * t * t * (10.0 - 15.0 * t + 6.0 * t * t);
    return (Radial){lj.energy * factor, lj.force * factor + lj.energy * 30.0 * pow(t * (1.0 - t), 2) / width};
}

DirectPair direct_pair(const Model *model, const Position *position, int32_t i, int32_t j)
{
    const System *system = &model->input.system;
    const Params *p = &model->input.params;
    const Box box = model->input.state.globals.box;
    DirectPair pair = {.d_nm = {(int32_t)(position[i].a - position[j].a) * box.ax / UNITS_PER_BOX,
                                (int32_t)(position[i].b - position[j].b) * box.by / UNITS_PER_BOX,
                                (int32_t)(position[i].c - position[j].c) * box.cz / UNITS_PER_BOX}};
    const double r = fmax(hypot(pair.d_nm[0], hypot(pair.d_nm[1], pair.d_nm[2])), 1e-9);
    const bool excluded = i == j || system_excludes(system, i, j);
    if (r < p->rcoulomb_nm) {
        const double qq = COULOMB_KJ_NM_MOL_E2 * system->charge_e[i] * system->charge_e[j];
        const Radial unit = unit_charges(p, r, excluded);
        pair.coulomb = qq * unit.energy;
        pair.force_over_r = qq * unit.force / r;
    }
    if (r < p->rvdw_nm && !excluded) {
        const int32_t types = system->lj_type[i] * system->n_lj_types + system->lj_type[j];
        const Radial lj = lj_of(p, system->c6[types], system->c12[types], r);
        pair.lj = lj.energy;
        pair.force_over_r += lj.force / r;
    }
    return pair;
}

Vec3 *direct_pair_forces(const Model *model, const Setup *setup, const Position *position)
{
    const int32_t n_atoms = model->input.system.n_atoms;
    Vec3 *force = NEW(Vec3, n_atoms);
    for (int32_t i = 0; i < n_atoms; i++) {
        for (int32_t j = 0; j < i; j++) {
            const DirectPair pair = direct_pair(model, position, i, j);
            const Vec3 d = vec3((float)pair.d_nm[0], (float)pair.d_nm[1], (float)pair.d_nm[2]);
            force[i] = vec_add_scaled(force[i], (float)pair.force_over_r, d);
            force[j] = vec_add_scaled(force[j], -(float)pair.force_over_r, d);
        }
    }
    const UpdateGroups *groups = &setup->groups;
    for (int32_t g = 0; g < groups->n; g++)
        spread_site_force(&groups->types[groups->type[g]], force + groups->atoms[groups->start[g]]);
    return force;
}
