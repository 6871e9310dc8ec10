/* The thermal motion of atoms over the life of a pair list. */
#include "model/atom_motion.h"

#include "base/memory.h"
#include "model/crowding.h"
#include "model/site_speed.h"
#include "physics/units.h"

#include <stdlib.h>
#include <string.h>

/* Both are fitted so that the losses predicted for TIP3P, the most mobile of the common waters, are those counted on
 * its trajectories for lives of 10 to 20 fs, and about twice those for 40 to 200 fs. A liquid packs 0.45 or more. */
#define MOST_PACKING 0.4
#define CAGING 1.5

static double density_seen_by_atoms(const Setup *setup, const State *state)
{
    enum { MOST_CELLS = 128 };
    const int32_t n_atoms = setup->system->n_atoms;
    double heights[3];
    box_heights(state->globals.box, heights);
    int32_t n[3];
    for (int d = 0; d < 3; d++)
        n[d] = (int32_t)fmin(fmax(heights[d] / setup->pair.cutoff_nm, 1.0), MOST_CELLS);
    const double n_pairs = count_pairs_in_cells(state->position, n_atoms, n);
    return fmax(n_atoms, 2.0 * n_pairs / n_atoms * (double)(n[0] * n[1] * n[2])) / box_volume(state->globals.box);
}

/* Where the Lennard-Jones energy of two atoms of a type has risen to kT. */
static double diameter_nm(const System *system, int32_t type, double kt)
{
    const size_t at = (size_t)type * (size_t)(system->n_lj_types + 1);
    const double c6 = system->c6[at], c12 = system->c12[at];
    return c12 > 0.0 ? pow(2.0 * c12 / (c6 + sqrt(c6 * c6 + 4.0 * c12 * kt)), 1.0 / 6.0) : 0.0;
}

/* Enskog's theory of hard spheres, with the contact value of Carnahan and Starling (J. Chem. Phys. 51, 635). */
static void find_collisions(AtomMotion *motion, const System *system, double kt)
{
    const double density_per_nm3 = motion->density_per_nm3;
    double *share = NEW(double, system->n_lj_types), area = 0.0, packing = 0.0;
    for (int32_t i = 0; i < system->n_atoms; i++)
        share[system->lj_type[i]] += 1.0 / system->n_atoms;
    for (int32_t type = 0; type < system->n_lj_types; type++) {
        const double d = diameter_nm(system, type, kt);
        area += share[type] * density_per_nm3 * PI * d * d;
        packing += share[type] * density_per_nm3 * PI * d * d * d / 6.0;
    }
    free(share);
    motion->free_path_nm = INFINITY;
    if (!(area > 0.0))
        return;
    const double counted = fmin(packing, MOST_PACKING), contact = (1.0 - 0.5 * counted) / pow(1.0 - counted, 3.0);
    motion->free_path_nm = 1.5 / (sqrt(2.0) * area * (counted / packing) * contact);
    motion->core_nm = 6.0 * packing / area;
}

/* A perturbed atom counts with the lesser of its masses. */
static double *least_masses_u(const System *system)
{
    double *mass_u = NEW(double, system->n_atoms);
    memcpy(mass_u, system->mass_u, (size_t)system->n_atoms * sizeof *mass_u);
    for (size_t p = 0; p < system->n_perturbed; p++)
        mass_u[system->perturbed[p].atom] = fmin(system->perturbed[p].mass_u[0], system->perturbed[p].mass_u[1]);
    return mass_u;
}

/* By equipartition. The degrees of freedom that the constraints leave within the group are spread evenly over its
 * atoms' directions, which is exact for two atoms. A virtual site turns at the group's mean rate. */
static void group_motion(const Setup *setup, const State *state, const Lattice *lattice, const double *mass_u,
                         int32_t group, double kt, MotionClass *motion)
{
    const UpdateGroups *groups = &setup->groups;
    const int32_t *atoms = groups->atoms + groups->start[group], n = groups->start[group + 1] - groups->start[group];
    Vec3 place[MAX_GROUP_ATOMS], moment = vec3(0.0f, 0.0f, 0.0f);
    double total_u = 0.0, inertia = 0.0;
    for (int a = 0; a < n; a++) {
        place[a] = separation(lattice, state->position[atoms[a]], state->position[atoms[0]]);
        moment = vec_add_scaled(moment, (float)mass_u[atoms[a]], place[a]);
        total_u += mass_u[atoms[a]];
    }
    const double free_share = groups->types[groups->type[group]].shape == GROUP_WATER ? 0.5 : 2.0 / 3.0;
    double turning = 0.0;
    for (int a = 0; a < n; a++) {
        const double m = mass_u[atoms[a]];
        const Vec3 arm = vec_add_scaled(place[a], (float)(-1.0 / total_u), moment);
        motion[a] = (MotionClass){.travel_nm2_ps2 = kt / total_u,
                                  .turn_nm2_ps2 = m > 0.0 ? free_share * kt * (1.0 / m - 1.0 / total_u) : 0.0,
                                  .arm_nm = sqrtf(vec_dot(arm, arm))};
        inertia += m * vec_dot(arm, arm);
        turning += m * motion[a].turn_nm2_ps2;
    }
    for (int a = 0; a < n; a++)
        if (mass_u[atoms[a]] == 0.0 && inertia > 0.0)
            motion[a].turn_nm2_ps2 = turning / inertia * motion[a].arm_nm * motion[a].arm_nm;
}

/* In a chain of constraints, a hydrogen turns about its heavy partner. Other atoms count as free, which is safe. */
static void tether_light_atoms(const Setup *setup, const double *mass_u, double kt, MotionClass *of_atom)
{
    const System *system = setup->system;
    const UpdateGroups *groups = &setup->groups;
    for (const Constraint *c = system->constraints; c < system->constraints + system->n_constraints; c++) {
        for (int end = 0; end < 2; end++) {
            const int32_t atom = c->atoms[end];
            const double m = mass_u[atom], total_u = m + mass_u[c->atoms[!end]];
            if (shape_of_atom(groups, atom) == GROUP_CHAINED && total_u > 3.0 * m &&
                c->length_nm < (of_atom[atom].arm_nm > 0.0 ? of_atom[atom].arm_nm : INFINITY))
                of_atom[atom] = (MotionClass){kt / total_u, 2.0 / 3.0 * kt * (1.0 / m - 1.0 / total_u), c->length_nm};
        }
    }
}

static MotionClass molecules_motion(const System *system, const double *mass_u, double kt)
{
    MotionClass mean = {0};
    for (int32_t m = 0; m < system->n_molecules; m++) {
        double total_u = 0.0;
        for (int32_t atom = system->molecule_start[m]; atom < system->molecule_start[m + 1]; atom++)
            total_u += mass_u[atom];
        mean.travel_nm2_ps2 += total_u > 0.0 ? kt / total_u / system->n_molecules : 0.0;
    }
    return mean;
}

/* Classes are a factor of two wide in the mass that a free atom of the same speed would have, from 1 u up. */
static int class_key(MotionClass motion, double kt)
{
    const int octave = ilogb(kt / (motion.travel_nm2_ps2 + motion.turn_nm2_ps2));
    return 2 * MIN(MAX(octave, 0), MAX_MOTION_CLASSES / 2 - 1) + (motion.turn_nm2_ps2 > motion.travel_nm2_ps2);
}

typedef struct {
    int number_of_key[MAX_MOTION_CLASSES]; /* from 1 */
    double count[MAX_MOTION_CLASSES];
} Tally;

static void classify(AtomMotion *all, Tally *tally, int32_t atom, MotionClass motion, double kt)
{
    int *number = &tally->number_of_key[class_key(motion, kt)];
    if (*number == 0)
        *number = ++all->n_classes;
    all->class_of_atom[atom] = (uint8_t)(*number - 1);
    MotionClass *mean = &all->classes[*number - 1];
    const double weight = 1.0 / ++tally->count[*number - 1];
    mean->travel_nm2_ps2 += weight * (motion.travel_nm2_ps2 - mean->travel_nm2_ps2);
    mean->turn_nm2_ps2 += weight * (motion.turn_nm2_ps2 - mean->turn_nm2_ps2);
    mean->arm_nm += weight * (motion.arm_nm - mean->arm_nm);
}

AtomMotion atom_motion_create(const Setup *setup, const State *state, double temperature_k)
{
    const UpdateGroups *groups = &setup->groups;
    const double kt = BOLTZMANN_KJ_MOL_K * temperature_k;
    const Lattice lattice = lattice_of(state->globals.box);
    AtomMotion all = {.class_of_atom = NEW(uint8_t, setup->system->n_atoms),
                      .density_per_nm3 = density_seen_by_atoms(setup, state)};
    find_collisions(&all, setup->system, kt);

    double *mass_u = least_masses_u(setup->system);
    MotionClass *of_atom = NEW(MotionClass, setup->system->n_atoms);
    for (int32_t group = 0; group < groups->n; group++) {
        if (groups->types[groups->type[group]].shape == GROUP_SITE)
            continue;
        MotionClass motion[MAX_GROUP_ATOMS] = {0};
        group_motion(setup, state, &lattice, mass_u, group, kt, motion);
        for (int32_t k = groups->start[group], a = 0; k < groups->start[group + 1]; k++, a++)
            of_atom[groups->atoms[k]] = motion[a];
    }
    tether_light_atoms(setup, mass_u, kt, of_atom);
    all.molecules = molecules_motion(setup->system, mass_u, kt);
    free(mass_u);
    for (int32_t s = 0; s < setup->sites.n; s++)
        of_atom[setup->sites.rules[s].site] = motion_of_site(&setup->sites, s, state, of_atom);
    Tally tally = {0};
    for (int32_t atom = 0; atom < setup->system->n_atoms; atom++)
        classify(&all, &tally, atom, of_atom[atom], kt);
    free(of_atom);
    return all;
}

void atom_motion_destroy(AtomMotion *motion)
{
    free(motion->class_of_atom);
}

/* Free flight at first, and diffusion after a free path or two. */
static double flight_variance(double velocity_variance, double free_path_nm, double time_ps)
{
    const double paths = sqrt(8.0 / PI * velocity_variance) * time_ps / free_path_nm;
    return velocity_variance * time_ps * time_ps / hypot(1.0, 0.5 * paths);
}

double displacement_variance(MotionClass motion, double free_path_nm, double time_ps)
{
    /* Turning takes an atom no further than to a random point of its sphere, and neighbours keep it to a part of that.
     */
    const double most = 2.0 / 3.0 * motion.arm_nm * motion.arm_nm / (1.0 + CAGING * motion.arm_nm / free_path_nm);
    const double turned = flight_variance(motion.turn_nm2_ps2, free_path_nm, time_ps);
    return flight_variance(motion.travel_nm2_ps2, free_path_nm, time_ps) +
           (most > 0.0 ? -most * expm1(-turned / most) : 0.0);
}
