/* A step of each kind of update group equals leap-frog with SHAKE, iterated to the end in double. */
#include "base/memory.h"
#include "physics/leapfrog.h"
#include "tests/physics/lone_group.h"
#include "tests/support/expect.h"

typedef struct {
    Exact moved[MAX_GROUP_ATOMS];
    double virial[N_TENSOR];
} Step;

static size_t list_constraints(const System *system, Constraint *list)
{
    for (size_t c = 0; c < system->n_constraints; c++)
        list[c] = system->constraints[c];
    if (system->n_settles == 0)
        return system->n_constraints;
    list[0] = (Constraint){{0, 1}, system->settles[0].oh_nm, 0.0};
    list[1] = (Constraint){{0, 2}, system->settles[0].oh_nm, 0.0};
    list[2] = (Constraint){{1, 2}, system->settles[0].hh_nm, 0.0};
    return 3;
}

static Exact new_arm(const Vec3 *r, const Exact *moved, int i, int j)
{
    return plus(minus(exact(r[j]), exact(r[i])), 1.0, minus(moved[j], moved[i]));
}

static Step shake(const System *system, double dt_ps, const Vec3 *r, const Vec3 *f, const Vec3 *v)
{
    Step step = {0};
    const double *mass = system->mass_u;
    for (int k = 0; k < system->n_atoms; k++)
        if (mass[k] > 0.0)
            step.moved[k] = times(dt_ps, plus(exact(v[k]), dt_ps / mass[k], exact(f[k])));
    Constraint list[MAX_ARMS];
    const size_t n = list_constraints(system, list);
    for (size_t turn = 0; turn < 200 * n; turn++) {
        const int i = list[turn % n].atoms[0], j = list[turn % n].atoms[1];
        const Exact old = minus(exact(r[j]), exact(r[i])), arm = new_arm(r, step.moved, i, j);
        const double g = (pow(list[turn % n].length_nm, 2) - dot(arm, arm)) /
                         (2.0 * dot(arm, old) * (1.0 / mass[i] + 1.0 / mass[j]));
        step.moved[j] = plus(step.moved[j], g / mass[j], old);
        step.moved[i] = plus(step.moved[i], -g / mass[i], old);
        const double lever = system->n_settles > 0 ? 1.0 : list[turn % n].length_nm / length(old);
        for (int c = 0; c < N_TENSOR; c++)
            step.virial[c] -= 0.5 * lever * g / (dt_ps * dt_ps) * old.x[tensor_row[c]] * old.x[tensor_column[c]];
    }
    return step;
}

static Exact site_of(const VirtualSite *site, Exact oxygen, Exact first, Exact second)
{
    return plus(plus(times(1.0 - site->a - site->b, oxygen), site->a, first), site->b, second);
}

static void check_site(const LoneGroup *group, const Vec3 *r, const Vec3 *moved)
{
    const VirtualSite *site = group->model->input.system.sites;
    Exact x[WATER_SITE + 1];
    for (int k = 0; k <= WATER_SITE; k++)
        x[k] = plus(exact(r[k]), 1.0, exact(moved[k]));
    EXPECT_NEAR(length(minus(x[WATER_SITE], site_of(site, x[0], x[1], x[2]))), 0.0, 2e-8, "the site's new place");

    /* A force on the site does the same work once it is spread. */
    const Exact push = gaussian(group->model);
    Vec3 f[MAX_GROUP_ATOMS] = {[WATER_SITE] = rounded(push)};
    spread_site_force(&group->type, f);
    double work = 0.0;
    for (int k = 0; k <= WATER_SITE; k++)
        work += dot(exact(f[k]), x[k]);
    EXPECT_NEAR(work, dot(push, x[WATER_SITE]), 1e-7, "the work of a spread force");
    EXPECT(vec_dot(f[WATER_SITE], f[WATER_SITE]) == 0.0f, "the site keeps no force");
}

/* `stretch` stands for a barostat, or for the rounding of a structure file. */
static void check_step(const GroupSample *sample, float dt_ps, float stretch, uint64_t seed)
{
    const LoneGroup group = lone_group(sample, 3.0, seed);
    const System *system = &group.model->input.system;
    Vec3 r[MAX_GROUP_ATOMS], v[MAX_GROUP_ATOMS], f[MAX_GROUP_ATOMS] = {0}, moved[MAX_GROUP_ATOMS];
    lone_group_places(&group, r);
    lone_group_heat(&group, 400.0, v);
    for (int k = 0; k < system->n_atoms; k++) {
        r[k] = vec_scale(stretch, r[k]);
        f[k] = rounded(times(system->mass_u[k] > 0.0 ? 200.0 : 0.0, gaussian(group.model)));
    }
    const Step wanted = shake(system, dt_ps, r, f, v);
    float virial[N_TENSOR] = {0};
    EXPECT(leapfrog(&group.type, dt_ps, r, f, v, moved, virial), "%s at %g ps", sample->name, dt_ps);

    const double allowed_nm = 4e-8;
    Exact got[MAX_GROUP_ATOMS];
    for (int k = 0; k < system->n_atoms && system->mass_u[k] > 0.0; k++) {
        got[k] = exact(moved[k]);
        EXPECT_NEAR(length(minus(got[k], wanted.moved[k])), 0.0, allowed_nm, "%s, atom %d", sample->name, k);
        EXPECT_NEAR(length(plus(wanted.moved[k], -dt_ps, exact(v[k]))), 0.0, allowed_nm, "%s, velocity", sample->name);
    }
    Constraint list[MAX_ARMS];
    for (size_t c = list_constraints(system, list); c-- > 0;)
        EXPECT_NEAR(length(new_arm(r, got, list[c].atoms[0], list[c].atoms[1])) / list[c].length_nm, 1.0, 3e-7,
                    "%s at %g ps", sample->name, dt_ps);
    for (int c = 0; c < N_TENSOR; c++)
        EXPECT_NEAR(virial[c], wanted.virial[c], allowed_nm * 0.1 * sample->arm_u / (dt_ps * dt_ps), "%s, virial %d",
                    sample->name, c);
    if (has_site(&group.type))
        check_site(&group, r, moved);
    model_destroy(group.model);
}

static void check_failure(const GroupSample *sample, float push)
{
    const LoneGroup group = lone_group(sample, 3.0, 1);
    Vec3 r[MAX_GROUP_ATOMS], v[MAX_GROUP_ATOMS] = {0}, f[MAX_GROUP_ATOMS] = {0}, moved[MAX_GROUP_ATOMS];
    lone_group_places(&group, r);
    f[1] = vec_scale(push * (float)sample->arm_u,
                     rounded(unit(cross(exact(r[1]), plus(exact(r[2]), 1e-3, gaussian(group.model))))));
    float virial[N_TENSOR] = {0};
    EXPECT(!leapfrog(&group.type, 0.002f, r, f, v, moved, virial), "%s under a sideways force of %g", sample->name,
           push);
    model_destroy(group.model);
}

int main(void)
{
    static const float steps_ps[] = {0.0005f, 0.002f, 0.004f, 0.005f}, stretches[] = {1.0f, 1.0002f, 0.98f};
    for (size_t s = 0; s < n_group_samples; s++) {
        for (uint64_t seed = 0; seed < 600; seed++)
            check_step(&group_samples[s], steps_ps[seed % COUNT(steps_ps)], stretches[seed % COUNT(stretches)], seed);
        check_failure(&group_samples[s], 1e5f);
        check_failure(&group_samples[s], 1e30f);
        check_failure(&group_samples[s], NAN);
    }
    return test_result();
}
