/* Settles which of a molecule's distances are fixed. */
#include "io/top_constraints.h"
#include "physics/units.h"

#include <ctype.h>

/* Leap-frog is unstable below about 4.4 steps a period. These are grompp's thresholds. */
enum { STEPS_A_PERIOD_TO_WARN = 5, STEPS_A_PERIOD_TO_NOTE = 10 };

static bool is_hydrogen(const Molecule *molecule, int32_t atom)
{
    return toupper((unsigned char)molecule_atom_name(molecule, atom)[0]) == 'H';
}

void constrain_bonds(Molecule *molecule, ConstraintChoice choice)
{
    if (choice == CONSTRAIN_NONE)
        return;
    Interactions *bonds = &molecule->lists[TERM_BOND];
    size_t n_kept = 0;
    for (size_t i = 0; i < bonds->n; i++) {
        const Interaction bond = bonds->items[i];
        if (is_hydrogen(molecule, bond.atoms[0]) || is_hydrogen(molecule, bond.atoms[1]))
            interactions_add(&molecule->lists[KIND_CONSTRAINT], bond);
        else
            bonds->items[n_kept++] = bond;
    }
    bonds->n = n_kept;
}

static Status check_lengths(const Interactions *constraints, Error *err)
{
    for (size_t i = 0; i < constraints->n; i++) {
        const double length_nm = constraints->items[i].values.value[0];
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
    const size_t n_massive = molecule->n_atoms - lists[KIND_SITE].n;
    const size_t n_internal = n_massive < 2 ? 0 : n_massive == 2 ? 1 : 3 * n_massive - 6;
    if (n_constraints > n_internal) {
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, molecule->origin, "%s has %zu constraints, but only %zu internal degrees of freedom",
                    molecule->name, n_constraints, n_internal);
        error_cure(warning, "remove the constraints that the others imply");
    }
    return OK;
}

static double period_ps(const Molecule *molecule, const Interaction *bond)
{
    const double m_i = molecule->atoms[bond->atoms[0]].mass_u, m_j = molecule->atoms[bond->atoms[1]].mass_u;
    const double k = bond->values.value[1];
    return k > 0 && m_i > 0 && m_j > 0 ? 2 * PI * sqrt(m_i * m_j / ((m_i + m_j) * k)) : INFINITY;
}

void check_time_step(const Molecule *molecules, size_t n_molecules, double dt_ps, Origin dt_origin, Remarks *remarks)
{
    const Molecule *owner = NULL;
    const Interaction *fastest = NULL;
    double shortest_ps = STEPS_A_PERIOD_TO_NOTE * dt_ps;
    for (const Molecule *molecule = molecules; molecule < molecules + n_molecules; molecule++) {
        if (molecule->n_copies == 0)
            continue;
        Dictionary rigid_pairs = molecule_rigid_pairs(molecule, true);
        for (size_t i = 0; i < molecule->lists[TERM_BOND].n; i++) {
            const Interaction *bond = &molecule->lists[TERM_BOND].items[i];
            if (period_ps(molecule, bond) < shortest_ps &&
                !is_rigid_pair(&rigid_pairs, bond->atoms[0], bond->atoms[1])) {
                shortest_ps = period_ps(molecule, bond);
                fastest = bond;
                owner = molecule;
            }
        }
        dictionary_destroy(&rigid_pairs);
    }
    if (!fastest)
        return;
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
