/* Forces, energies and virial of the pairs equal a sum over all atoms and images, in boxes from the smallest that is
 * legal to one of 200 nm, on every instruction set. */
#include "base/memory.h"
#include "physics/units.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    Box box;
    double cutoff_nm, rlist_nm;
    int n_atoms, n_types;
    double blob_nm; /* the atoms lie in a cube of this edge around the box's corner; 0 for everywhere */
} Case;

static const Case cases[] = {
    {"smallest cube", {1.81, 0, 1.81, 0, 0, 1.81}, 0.9, 1.2, 250, 3, 0},
    {"smallest dodecahedron", {1.81, 0, 1.81, 0.905, 0.905, 1.28}, 0.9, 1.0, 200, 12, 0},
    {"flat and skewed", {2.0, -1.0, 1.9, 1.0, -0.95, 1.3}, 0.9, 0.9, 200, 20, 0},
    {"long", {1.9, 0.5, 2.0, -0.9, 0.3, 9.0}, 0.9, 1.0, 650, 40, 0},
    {"long cut-off", {11.0, 0, 11.0, 0, 0, 11.0}, 5.0, 5.0, 850, MAX_MODEL_TYPES - 1, 3.0},
    {"far from the origin", {200.0, 0, 200.0, 70.0, 0, 200.0}, 0.9, 1.0, 300, 3, 2.0},
    {"gas", {9.0, 0, 9.0, 0, 0, 9.0}, 1.2, 1.6, 150, 2, 0},
    {"four atoms", {3.0, 0, 3.0, 0, 0, 3.0}, 1.0, 1.0, 4, 1, 0.6},
};

/* The cut-off is below each height of these boxes, so one shift each way from the nearest fractions is enough. */
enum { N_IMAGES = 3 * 3 * 3, MOLECULE_ATOMS = 7 };
static const double epsilon_rf = 30.0, nearest_nm = 0.17;

/* p - q + the shift `image`; returns its length. */
static double distance_nm(Box box, Position p, Position q, int image, double d[3])
{
    const int shift[3] = {image % 3 - 1, image / 3 % 3 - 1, image / 9 - 1};
    const double a = (int32_t)(p.a - q.a) / UNITS_PER_BOX + shift[0],
                 b = (int32_t)(p.b - q.b) / UNITS_PER_BOX + shift[1],
                 c = (int32_t)(p.c - q.c) / UNITS_PER_BOX + shift[2];
    d[0] = a * box.ax + b * box.bx + c * box.cx;
    d[1] = b * box.by + c * box.cy;
    d[2] = c * box.cz;
    return sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
}

/* Not too near another atom, nor so near the cut-off that rounding decides. */
static bool has_room(const Model *model, const Case *c, const double x[3])
{
    const Position p = position_from_nm(c->box, x);
    for (int32_t i = 0; i < model->input.system.n_atoms; i++) {
        for (int image = 0; image < N_IMAGES; image++) {
            double d[3];
            const double r = distance_nm(c->box, p, model->input.state.position[i], image, d);
            if (r < nearest_nm || fabs(r / c->cutoff_nm - 1.0) < 2e-6)
                return false;
        }
    }
    return true;
}

static Model *model_of(const Case *c)
{
    Model *model = model_create(c->box);
    Params *params = &model->input.params;
    params->coulomb = COULOMB_REACTION_FIELD;
    params->epsilon_rf = epsilon_rf;
    params->rcoulomb_nm = params->rvdw_nm = c->cutoff_nm;
    params->rlist_nm = c->rlist_nm;
    params->buffer_tolerance = -1;
    params->lj_shift = false;
    for (int t = 0; t < c->n_types; t++)
        model_add_type(model, 0.12 + 0.08 * model_random(model), 0.2 + model_random(model));

    const double edges[3] = {c->box.ax, c->box.by, c->box.cz};
    for (int32_t i = 0; i < c->n_atoms; i++) {
        Atom atom = {.charge_e = i % 5 == 4 ? 0.0 : model_random(model) - 0.5,
                     .type = i % 3 == 2 ? NO_LJ : 1 + (int32_t)(model_random(model) * c->n_types),
                     .joins_molecule = i % MOLECULE_ATOMS > 0};
        do
            for (int d = 0; d < 3; d++)
                atom.x_nm[d] = (model_random(model) - 0.5) * (c->blob_nm > 0.0 ? c->blob_nm : edges[d]);
        while (!has_room(model, c, atom.x_nm));
        model_add_atom(model, atom);
        for (int32_t j = i - i % MOLECULE_ATOMS; j < i; j += 2)
            model_exclude(model, i, j);
    }
    return model;
}

typedef struct {
    double (*force)[3];
    double *force_scale; /* the root of the summed squares of an atom's pair forces */
    double coulomb, lj, virial[N_TENSOR];
    double coulomb_scale, lj_scale, virial_scale;
} Reference;

static void add_pair(Reference *sum, const System *system, int32_t i, int32_t j, double rc, double r, const double d[3])
{
    const double k_rf = (epsilon_rf - 1.0) / (2.0 * epsilon_rf + 1.0) / (rc * rc * rc),
                 c_rf = 1.0 / rc + k_rf * rc * rc;
    const double qq = COULOMB_KJ_NM_MOL_E2 * system->charge_e[i] * system->charge_e[j];
    const double inv_r = system_excludes(system, i, j) ? 0.0 : 1.0 / r;
    const int32_t types = system->lj_type[i] * system->n_lj_types + system->lj_type[j];
    const double repulsion = system->c12[types] * pow(inv_r, 12), dispersion = system->c6[types] * pow(inv_r, 6);
    const double over_r = qq * (pow(inv_r, 3) - 2.0 * k_rf) + (12.0 * repulsion - 6.0 * dispersion) * inv_r * inv_r;
    const double size = fabs(qq) / (r * r) + (12.0 * repulsion + 6.0 * dispersion) / r;
    sum->coulomb += qq * (inv_r + k_rf * r * r - c_rf);
    sum->lj += repulsion - dispersion;
    sum->coulomb_scale = hypot(sum->coulomb_scale, qq / r);
    sum->lj_scale = hypot(sum->lj_scale, repulsion + dispersion);
    sum->virial_scale = hypot(sum->virial_scale, size * r);
    sum->force_scale[i] = hypot(sum->force_scale[i], size);
    sum->force_scale[j] = hypot(sum->force_scale[j], size);
    for (int k = 0; k < 3; k++) {
        sum->force[i][k] += over_r * d[k];
        sum->force[j][k] -= over_r * d[k];
    }
    const double outer[N_TENSOR] = {d[0] * d[0], d[1] * d[1], d[2] * d[2], d[0] * d[1], d[0] * d[2], d[1] * d[2]};
    for (int k = 0; k < N_TENSOR; k++)
        sum->virial[k] -= 0.5 * over_r * outer[k];
}

static Reference reference_of(const Model *model, const Case *c)
{
    const Position *position = model->input.state.position;
    Reference sum = {.force = allocate((size_t)c->n_atoms, sizeof *sum.force), .force_scale = NEW(double, c->n_atoms)};
    for (int32_t i = 0; i < c->n_atoms; i++) {
        for (int32_t j = 0; j < i; j++) {
            for (int image = 0; image < N_IMAGES; image++) {
                double d[3];
                const double r = distance_nm(c->box, position[i], position[j], image, d);
                if (r < c->cutoff_nm)
                    add_pair(&sum, &model->input.system, i, j, c->cutoff_nm, r, d);
            }
        }
    }
    return sum;
}

static void compare(Probe *probe, const Case *c, const Reference *wanted, int wants)
{
    const double rounding = 2e-5;
    probe_restart(probe);
    const Snapshot *seen = probe_advance(probe, 1, wants);
    for (int32_t i = 0; i < c->n_atoms; i++) {
        const float got[3] = {seen->force[i].x, seen->force[i].y, seen->force[i].z};
        for (int k = 0; k < 3; k++)
            EXPECT_NEAR(got[k], wanted->force[i][k], rounding * wanted->force_scale[i], "%s, atom %d", c->name, i);
    }
    if (!(wants & WANT_ENERGIES))
        return;
    const Observables *o = &seen->observables;
    EXPECT_NEAR(o->energy[ENERGY_COULOMB] - probe->setup.coupling.constants.self_energy, wanted->coulomb,
                rounding * wanted->coulomb_scale, "%s", c->name);
    EXPECT_NEAR(o->energy[ENERGY_LJ], wanted->lj, rounding * wanted->lj_scale, "%s", c->name);
    for (int k = 0; k < N_TENSOR; k++)
        EXPECT_NEAR(o->virial[k], wanted->virial[k], rounding * wanted->virial_scale, "%s, component %d", c->name, k);
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    const char *const instruction_sets[] = {"portable", "avx2", "avx512"};
    for (const Case *c = cases; c < cases + COUNT(cases); c++) {
        Model *model = model_of(c);
        const Reference wanted = reference_of(model, c);
        for (size_t s = 0; s < COUNT(instruction_sets); s++) {
            setenv("TARN_SIMD", instruction_sets[s], 1);
            rig.n_threads = 3 - (int)s;
            Probe *probe;
            Error err;
            const Status status = probe_try_open(&probe, &rig, model, &err);
            EXPECT(status == OK || (s > 0 && strstr(err.cause, "TARN_SIMD")), "%s: %s", c->name, err.cause);
            if (status == OK) {
                compare(probe, c, &wanted, WANT_FORCES);
                compare(probe, c, &wanted, WANT_FORCES | WANT_ENERGIES);
            }
            probe_close(probe);
        }
        free(wanted.force);
        free(wanted.force_scale);
        model_destroy(model);
    }
    rig_stop(&rig);
    return test_result();
}
