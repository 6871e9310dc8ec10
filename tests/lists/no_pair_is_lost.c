/* At every step of a list's life, each pair within the cut-off acts exactly once.
 *
 * Molecules are so heavy that they fly straight at one speed, and the buffers are just those that this speed needs, so
 * no pair may be missed. With a plain Coulomb cut-off, the weakest pair is far above the rounding of a force. */
#include "base/memory.h"
#include "physics/units.h"
#include "tests/support/expect.h"
#include "tests/support/probe.h"

#define CUTOFF_NM 0.7
#define HEAVY 1e9
#define LEAST_CHARGE_E 0.4

static const struct {
    const char *name;
    Box box;
    double filled; /* of the third box vector */
    int n_molecules;
    int64_t first_step, n_steps;
    int search, prune;
} cases[] = {
    {"liquid", {2.0, 0.0, 2.1, 0.0, 0.0, 2.2}, 1.0, 380, 0, 24, 20, 4},
    {"skewed liquid, from an odd step", {2.2, 1.1, 2.0, -1.1, 1.0, 1.9}, 1.0, 300, 5, 24, 13, 3},
    {"smallest box, no pruning", {1.41, 0.0, 1.41, 0.0, 0.0, 1.41}, 1.0, 110, 0, 16, 7, 7},
    {"gas, long life", {5.0, 0.0, 5.0, 1.0, 2.0, 5.0}, 1.0, 150, 0, 104, 101, 7},
    {"slab in vacuum", {2.0, 0.0, 2.0, 0.0, 0.0, 9.0}, 0.1, 150, 0, 40, 37, 5},
};

static Vec3 random_velocity(Model *model, double speed)
{
    const double z = 2.0 * model_random(model) - 1.0, phi = 2.0 * PI * model_random(model), s = sqrt(1.0 - z * z);
    return vec3((float)(speed * s * cos(phi)), (float)(speed * s * sin(phi)), (float)(speed * z));
}

/* Waters and ions. Lennard-Jones is too weak to count, but sorts the atoms into the lists' classes. */
static Model *flying_molecules(size_t c, double speed)
{
    Model *model = model_create(cases[c].box);
    System *system = &model->input.system;
    model->input.params.rcoulomb_nm = model->input.params.rvdw_nm = CUTOFF_NM;
    model->input.params.first_step = model->input.state.step = cases[c].first_step;
    const WaterKind kind = c % 2 ? FOUR_SITE_WATER : THREE_SITE_WATER;
    const int32_t faint = model->water_type[kind] = model_add_type(model, 0.004, 1e-3);
    const Box box = cases[c].box;
    for (int m = 0; m < cases[c].n_molecules; m++) {
        const double u = model_random(model), v = model_random(model), w = cases[c].filled * model_random(model);
        const Atom ion = {.x_nm = {u * box.ax + v * box.bx + w * box.cx, v * box.by + w * box.cy, w * box.cz},
                          .charge_e = m % 2 ? LEAST_CHARGE_E : -LEAST_CHARGE_E,
                          .type = m % 5 ? faint : NO_LJ};
        const int32_t first = m % 3 ? model_add_water(model, kind, ion.x_nm) : model_add_atom(model, ion);
        const Vec3 velocity = random_velocity(model, speed);
        for (int32_t i = first; i < system->n_atoms; i++) {
            system->mass_u[i] *= HEAVY;
            model->input.state.velocity[i] = system->mass_u[i] > 0.0 ? velocity : vec3(0.0f, 0.0f, 0.0f);
        }
    }
    return model;
}

typedef struct {
    double force[3], doubt; /* from rounding, and from pairs that lie on the cut-off */
} Expected;

static Expected sum_over_all_atoms(const System *system, const Snapshot *seen, int32_t i)
{
    const Lattice lattice = lattice_of(seen->box);
    Expected sum = {0};
    int64_t next_excluded = system->exclusion_start[i];
    for (int32_t j = 0; j < system->n_atoms; j++) {
        const bool is_excluded = next_excluded < system->exclusion_start[i + 1] && system->excluded[next_excluded] == j;
        next_excluded += is_excluded;
        const Vec3 d = separation(&lattice, seen->position[i], seen->position[j]);
        if (j == i || is_excluded || vec_dot(d, d) > 1.01 * CUTOFF_NM * CUTOFF_NM)
            continue;
        const double r = sqrt((double)vec_dot(d, d));
        const double force = COULOMB_KJ_NM_MOL_E2 * system->charge_e[i] * system->charge_e[j] / (r * r);
        sum.doubt += fabs(force) * (fabs(r - CUTOFF_NM) < 3e-6 ? 1.0 : 1e-6 + 4e-6 / r) + (r < 0.01 ? INFINITY : 0.0);
        if (r < CUTOFF_NM) {
            sum.force[0] += force * d.x / r;
            sum.force[1] += force * d.y / r;
            sum.force[2] += force * d.z / r;
        }
    }
    return sum;
}

static void add_share(Expected *to, double weight, Expected from)
{
    for (int d = 0; d < 3; d++)
        to->force[d] += weight * from.force[d];
    to->doubt += from.doubt;
}

typedef struct {
    double n_judged, n_wrong, n_too_doubtful;
} Misses;

/* Each rank judges every n-th atom. */
static void judge(const Rig *rig, const System *system, const Snapshot *seen, Misses *tally)
{
    const double weakest = COULOMB_KJ_NM_MOL_E2 * pow(LEAST_CHARGE_E / CUTOFF_NM, 2.0);
    for (int32_t i = ranks_index(rig->ranks); i < system->n_atoms; i += ranks_count(rig->ranks)) {
        if (system->mass_u[i] == 0.0)
            continue;
        Expected sum = sum_over_all_atoms(system, seen, i);
        for (size_t s = 0; s < system->n_sites; s++) {
            const VirtualSite *site = &system->sites[s];
            const double weights[] = {1.0 - site->a - site->b, site->a, site->b};
            for (int p = 0; p < 3; p++)
                if (site->parents[p] == i)
                    add_share(&sum, weights[p], sum_over_all_atoms(system, seen, site->site));
        }
        const Vec3 f = seen->force[i];
        const double error = hypot(hypot(f.x - sum.force[0], f.y - sum.force[1]), f.z - sum.force[2]);
        tally->n_judged++;
        tally->n_too_doubtful += sum.doubt > 0.5 * weakest;
        tally->n_wrong += !(error <= sum.doubt + 0.02 * weakest);
    }
}

/* With `part` of the buffers that the motion needs. */
static Misses run_case(Rig rig, size_t c, double outer_part, double inner_part)
{
    const double outer_buffer_nm = 0.25, closing_nm_a_step = outer_buffer_nm / cases[c].search;
    const double inner_buffer_nm = fmin(inner_part * closing_nm_a_step * cases[c].prune, outer_part * outer_buffer_nm);
    const ListPlan list = {.search_interval = cases[c].search,
                           .prune_interval = cases[c].prune,
                           .outer_nm = CUTOFF_NM + outer_part * outer_buffer_nm,
                           .inner_nm = CUTOFF_NM + inner_buffer_nm};
    rig.list = &list;
    Model *model = flying_molecules(c, 0.5 * closing_nm_a_step / 0.001);
    Probe *probe = probe_open(&rig, model);
    Misses tally = {0};
    for (int64_t step = 0; step < cases[c].n_steps; step++) {
        const int wants = WANT_POSITIONS | WANT_FORCES | (step % 3 == 0 ? WANT_ENERGIES : 0);
        judge(&rig, &model->input.system, probe_advance(probe, 1, wants), &tally);
    }
    ranks_sum_doubles(rig.ranks, (double *)&tally, sizeof tally / sizeof(double));
    probe_close(probe);
    model_destroy(model);
    return tally;
}

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    for (size_t c = 0; c < COUNT(cases); c++) {
        const Misses tally = run_case(rig, c, 1.0, 1.0);
        EXPECT(tally.n_wrong == 0, "%s: %g of %g forces are wrong", cases[c].name, tally.n_wrong, tally.n_judged);
        EXPECT(tally.n_too_doubtful < 0.02 * tally.n_judged, "%s: a lost pair could hide in %g of %g forces",
               cases[c].name, tally.n_too_doubtful, tally.n_judged);
    }
    /* The planted faults: either buffer too thin. */
    const size_t slab = COUNT(cases) - 1;
    EXPECT(run_case(rig, slab, 0.6, 1.0).n_wrong > 0, "a thin outer list went unseen");
    EXPECT(run_case(rig, slab, 1.0, 0.5).n_wrong > 0, "a thin inner list went unseen");
    rig_stop(&rig);
    return test_result();
}
