/* Settles which of a molecule's distances are fixed. */
#include "io/top_constraints.h"
#include "base/memory.h"
#include "io/top_sizes.h"
#include "physics/units.h"

#include <ctype.h>

/* Leap-frog is unstable below about 4.4 steps a period. These are grompp's thresholds. */
enum { STEPS_A_PERIOD_TO_WARN = 5, STEPS_A_PERIOD_TO_NOTE = 10 };

static bool is_named(const Molecule *molecule, int32_t atom, char initial)
{
    return toupper((unsigned char)molecule_atom_name(molecule, atom)[0]) == initial;
}

static bool is_hydrogen(const Molecule *molecule, int32_t atom)
{
    return is_named(molecule, atom, 'H');
}

static void add_constraint(Molecule *molecule, int32_t i, int32_t j, const double length_nm[2], Origin origin)
{
    interactions_add(
        &molecule->lists[KIND_CONSTRAINT],
        (Interaction){.atoms = {i, j}, .values = {{length_nm[0]}}, .values_b = {{length_nm[1]}}, .origin = origin});
}

static void convert_bonds(Molecule *molecule, Interactions *bonds, ConstraintChoice choice)
{
    size_t n_kept = 0;
    for (size_t b = 0; b < bonds->n; b++) {
        const Interaction bond = bonds->items[b];
        const int32_t i = bond.atoms[0], j = bond.atoms[1];
        if (choice != CONSTRAIN_H_BONDS || is_hydrogen(molecule, i) || is_hydrogen(molecule, j))
            add_constraint(molecule, i, j, (double[]){bond.values.value[0], bond.values_b.value[0]}, bond.origin);
        else
            bonds->items[n_kept++] = bond;
    }
    bonds->n = n_kept;
}

/* One with two hydrogens, or with one at an oxygen. */
static bool is_hydrogen_angle(const Molecule *molecule, const int32_t *atoms)
{
    const int n = is_hydrogen(molecule, atoms[0]) + is_hydrogen(molecule, atoms[1]) + is_hydrogen(molecule, atoms[2]);
    return n > 1 || (n == 1 && is_named(molecule, atoms[1], 'O'));
}

static Status convert_angles(Molecule *molecule, int kind, const Sizes *legs, ConstraintChoice choice, Error *err)
{
    Interactions *angles = &molecule->lists[kind];
    size_t n_kept = 0;
    for (size_t n = 0; n < angles->n; n++) {
        const Interaction angle = angles->items[n];
        const int32_t *atoms = angle.atoms;
        const double a = size_of_bond(legs, atoms[0], atoms[1]), b = size_of_bond(legs, atoms[1], atoms[2]);
        if (!(a * b > 0) || (choice == CONSTRAIN_H_ANGLES && !is_hydrogen_angle(molecule, atoms))) {
            angles->items[n_kept++] = angle;
            continue;
        }
        if (kind == TERM_LINEAR_ANGLE) {
            error_cause(err, angle.origin, "the mdp's `constraints` cannot hold this linear angle of %s",
                        molecule->name);
            error_cure(err, "set constraints = all-bonds or h-bonds, or build the line from virtual sites");
            return BAD_INPUT;
        }
        const double across_nm = sqrt(a * a + b * b - 2 * a * b * cos(angle.values.value[0] * PI / 180));
        add_constraint(molecule, atoms[0], atoms[2], (double[]){across_nm, across_nm}, angle.origin); /* as in grompp */
    }
    angles->n = n_kept;
    return OK;
}

/* Where a pair has several bonds, grompp takes the last of the first function. */
static Status convert_all_angles(Molecule *molecule, ConstraintChoice choice, Error *err)
{
    Sizes legs = {0};
    sizes_add(&legs, &molecule->lists[KIND_CONSTRAINT], 2, LAST_WINS);
    for (size_t k = COUNT(SIZED_BONDS); k-- > 0;)
        sizes_add(&legs, &molecule->lists[SIZED_BONDS[k]], 2, LAST_WINS);
    Status status = OK;
    for (size_t k = 0; k < COUNT(SIZED_ANGLES) && status == OK; k++)
        status = convert_angles(molecule, SIZED_ANGLES[k], &legs, choice, err);
    sizes_destroy(&legs);
    return status;
}

Status convert_to_constraints(Molecule *molecule, ConstraintChoice choice, Error *err)
{
    if (choice == CONSTRAIN_H_ANGLES || choice == CONSTRAIN_ALL_ANGLES)
        TRY(convert_all_angles(molecule, choice, err));
    for (size_t k = 0; k < COUNT(SIZED_BONDS) && choice != CONSTRAIN_NONE; k++)
        convert_bonds(molecule, &molecule->lists[SIZED_BONDS[k]], choice);
    return OK;
}

static Status check_lengths(const Interactions *constraints, Error *err)
{
    for (size_t i = 0; i < constraints->n; i++) {
        const double length_nm = fmin(constraints->items[i].values.value[0], constraints->items[i].values_b.value[0]);
        if (length_nm > 0)
            continue;
        error_cause(err, constraints->items[i].origin, "a constraint of length %g nm%s is not supported", length_nm,
                    length_nm == 0 ? " (a flexible constraint)" : "");
        error_cure(err, "give it a positive length");
        return BAD_INPUT;
    }
    return OK;
}

static Status check_triangles(const Interactions *settles, Error *err)
{
    for (size_t i = 0; i < settles->n; i++) {
        const double oh_nm = settles->items[i].values.value[0], hh_nm = settles->items[i].values.value[1];
        if (hh_nm > 0 && hh_nm < 2 * oh_nm)
            continue;
        error_cause(err, settles->items[i].origin, "no triangle has two sides of %g nm and one of %g nm", oh_nm, hh_nm);
        error_cure(err, "give the O-H distance, then the H-H distance");
        return BAD_INPUT;
    }
    return OK;
}

Status check_constraints(const Molecule *molecule, Remarks *remarks, Error *err)
{
    const Interactions *lists = molecule->lists;
    TRY(check_lengths(&lists[KIND_CONSTRAINT], err));
    TRY(check_lengths(&lists[KIND_DISTANCE_CONSTRAINT], err));
    TRY(check_triangles(&lists[KIND_SETTLE], err));
    const size_t n_constraints =
        lists[KIND_CONSTRAINT].n + lists[KIND_DISTANCE_CONSTRAINT].n + 3 * lists[KIND_SETTLE].n;
    size_t n_massive = 0;
    for (size_t i = 0; i < molecule->n_atoms; i++)
        n_massive += molecule->atoms[i].mass_u > 0;
    const size_t n_internal = n_massive < 2 ? 0 : n_massive == 2 ? 1 : 3 * n_massive - 6;
    if (n_constraints > n_internal) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, molecule->origin, "%s has %zu constraints, but only %zu internal degrees of freedom",
                    molecule->name, n_constraints, n_internal);
        error_cure(warning, "remove the constraints that the others imply");
    }
    return OK;
}

typedef struct {
    const Molecule *molecule;
    const Interaction *bond;
    double period_ps;
} Vibration;

static double period_ps(const Molecule *molecule, int kind, const Interaction *bond)
{
    const double m_i = molecule->atoms[bond->atoms[0]].mass_u, m_j = molecule->atoms[bond->atoms[1]].mass_u;
    const double *value = bond->values.value;
    const double k = kind == TERM_GROMOS_BOND ? 2 * value[1] * value[0] * value[0] : value[1];
    return k > 0 && m_i > 0 && m_j > 0 ? 2 * PI * sqrt(m_i * m_j / ((m_i + m_j) * k)) : INFINITY;
}

static void find_faster(const Molecule *molecule, Vibration *fastest)
{
    static const int springs[] = {TERM_BOND, TERM_GROMOS_BOND, TERM_HARMONIC};
    Sizes rigid = rigid_pairs(molecule, true);
    for (size_t k = 0; k < COUNT(springs); k++)
        for (size_t i = 0; i < molecule->lists[springs[k]].n; i++) {
            const Interaction *bond = &molecule->lists[springs[k]].items[i];
            const Vibration vibration = {molecule, bond, period_ps(molecule, springs[k], bond)};
            if (vibration.period_ps < fastest->period_ps && isnan(size_of_bond(&rigid, bond->atoms[0], bond->atoms[1])))
                *fastest = vibration;
        }
    sizes_destroy(&rigid);
}

void check_time_step(const Molecule *molecules, size_t n_molecules, double dt_ps, Origin dt_origin, Remarks *remarks)
{
    Vibration vibration = {.period_ps = STEPS_A_PERIOD_TO_NOTE * dt_ps};
    for (size_t m = 0; m < n_molecules; m++)
        if (molecules[m].n_copies > 0)
            find_faster(&molecules[m], &vibration);
    if (!vibration.bond)
        return;
    const Molecule *owner = vibration.molecule;
    const Interaction *fastest = vibration.bond;
    const double shortest_ps = vibration.period_ps;
    const bool unstable = shortest_ps < STEPS_A_PERIOD_TO_WARN * dt_ps;
    const int n_steps = unstable ? STEPS_A_PERIOD_TO_WARN : STEPS_A_PERIOD_TO_NOTE;
    const int32_t i = fastest->atoms[0], j = fastest->atoms[1];
    Error *remark = remarks_add(remarks, unstable ? WARNING : NOTE);
    error_cause(
        remark, dt_origin,
        "the bond between atoms %d (%s) and %d (%s) of %s, at %s:%d, vibrates with a period of %.2g ps, which is "
        "less than %d time steps of %g ps",
        i + 1, molecule_atom_name(owner, i), j + 1, molecule_atom_name(owner, j), owner->name, fastest->origin.file,
        fastest->origin.line, shortest_ps, n_steps, dt_ps);
    error_cure(remark, "%sshorten dt to below %.2g ps",
               is_hydrogen(owner, i) || is_hydrogen(owner, j) ? "set constraints = h-bonds and use rigid water, or "
                                                              : "",
               shortest_ps / n_steps);
}
