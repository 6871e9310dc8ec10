/* What state B of a molecule may be. */
#include "io/top_state_b.h"
#include "base/memory.h"

void drop_state_b(Molecule *molecule)
{
    for (size_t i = 0; i < molecule->n_atoms; i++) {
        Atom *atom = &molecule->atoms[i];
        atom->type_b = atom->type;
        atom->lj_type_b = atom->lj_type;
        atom->charge_b_e = atom->charge_e;
        atom->mass_b_u = atom->mass_u;
    }
    for (const Interactions *list = molecule->lists; list < molecule->lists + N_KINDS; list++)
        for (size_t i = 0; i < list->n; i++)
            list->items[i].values_b = list->items[i].values;
}

Status check_rigid_masses(const Molecule *molecule, Error *err)
{
    for (size_t i = 0; i < molecule->n_atoms && molecule->lists[KIND_SETTLE].n > 0; i++) {
        if (molecule->atoms[i].mass_b_u == molecule->atoms[i].mass_u)
            continue;
        error_cause(err, molecule->atoms[i].origin, "atom %zu of %s has another mass in state B, which SETTLE forbids",
                    i + 1, molecule->name);
        error_cure(err, "give both states one mass, or replace [ settles ] with three [ constraints ]");
        return BAD_INPUT;
    }
    return OK;
}

Status check_perturbed_terms(const Molecule *molecule, Error *err)
{
    static const struct {
        TermKind kind;
        const char *name;
    } fixed[] = {{TERM_RESTRICTED_ANGLE, "restricted bending"},
                 {TERM_RESTRICTED_DIHEDRAL, "restricted dihedral"},
                 {TERM_BENDING_TORSION, "combined bending and torsion"}};
    for (size_t k = 0; k < COUNT(fixed); k++)
        for (size_t i = 0; i < molecule->lists[fixed[k].kind].n; i++) {
            const Interaction *term = &molecule->lists[fixed[k].kind].items[i];
            if (same_values(term->values, term->values_b))
                continue;
            error_cause(err, term->origin, "a %s of %s differs between states A and B, which is not supported",
                        fixed[k].name, molecule->name);
            error_cure(err, "give it the same parameters in both states, as gmx mdrun asks too");
            return BAD_INPUT;
        }
    return OK;
}

bool warn_of_moving_zero(const Molecule *molecule, Remarks *remarks)
{
    const double negligible_kj_mol = 0.01; /* grompp's */
    const Interactions *dihedrals = &molecule->lists[TERM_RYCKAERT_BELLEMANS];
    for (size_t i = 0; i < dihedrals->n; i++) {
        const Interaction *term = &dihedrals->items[i];
        double shift_kj_mol = 0;
        for (int k = 0; k < MAX_TERM_VALUES; k++)
            shift_kj_mol += term->values_b.value[k] - term->values.value[k];
        if (fabs(shift_kj_mol) <= negligible_kj_mol)
            continue;
        Error *warning = remarks_add(remarks, WARNING);
        error_cause(warning, term->origin,
                    "the sum of this Ryckaert-Bellemans dihedral's coefficients changes by %g kJ/mol from state A to "
                    "B, which offsets dH/dlambda",
                    shift_kj_mol);
        error_cure(warning, "choose C0 so that the sums agree, unless the offset cancels in your cycle");
        return true;
    }
    return false;
}
