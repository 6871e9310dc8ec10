#include "model/term_reach.h"

#include "model/atom_name.h"
#include "physics/image.h"

#define MOST_STRAIN_KJ_MOL 100.0 /* that a sound run puts into one bond */

/* The length from which a term of two atoms pulls. */
static double rest_length_nm(TermKind kind, const double *v)
{
    const bool has_one = kind == TERM_BOND || kind == TERM_HARMONIC || kind == TERM_GROMOS_BOND || kind == TERM_MORSE ||
                         kind == TERM_CUBIC_BOND || kind == TERM_BOND_RESTRAINT;
    return has_one ? v[0] : 0.0;
}

/* Of a term whose path from atom to atom now has this length. Some kinds join atoms that nothing holds together. */
static double reach_of_term_nm(TermKind kind, const double *v, double path_nm)
{
    const double length_nm = fmax(path_nm, rest_length_nm(kind, v));
    switch (kind) {
    case TERM_BOND:
    case TERM_HARMONIC:
        return length_nm + (v[1] > 0.0 ? sqrt(2.0 * MOST_STRAIN_KJ_MOL / v[1]) : v[1] < 0.0 ? INFINITY : 0.0);
    case TERM_PAIR: /* from cis to trans */
        return 2.0 * length_nm;
    case TERM_MORSE:
    case TERM_FENE:
    case TERM_BOND_RESTRAINT:
    case TERM_PLAIN_PAIR:
    case TERM_Z_ANGLE_RESTRAINT:
    case TERM_DIHEDRAL_RESTRAINT:
        return INFINITY;
    default:
        return 1.3 * length_nm;
    }
}

static Status check_bond(const System *system, const Lattice *lattice, TermKind kind, const int32_t *atoms,
                         const double *v, Vec3 d, Error *err)
{
    const float length_nm = sqrtf(vec_dot(d, d));
    if (kind == TERM_FENE && length_nm >= v[0]) {
        error_cause(err, NO_ORIGIN, "%s and %s start %.4f nm apart, but their FENE bond ends at %g nm",
                    atom_name(system, atoms[0]).text, atom_name(system, atoms[1]).text, length_nm, v[0]);
        error_cure(err, "check that the structure and its box belong to the topology");
        return BAD_INPUT;
    }
    const double rest_nm = rest_length_nm(kind, v);
    if (rest_nm <= length_nm || length_nm == 0.0f)
        return OK;
    const Vec3 at_rest = nearest_image(lattice->to_nm, vec_scale((float)rest_nm / length_nm, d));
    if (sqrtf(vec_dot(at_rest, at_rest)) > 0.9999 * rest_nm)
        return OK;
    error_cause(err, NO_ORIGIN,
                "the bond of %s and %s has a length of %g nm, which is more than half of the box in its direction; "
                "it would act on the wrong periodic image",
                atom_name(system, atoms[0]).text, atom_name(system, atoms[1]).text, rest_nm);
    error_cure(err, "use a larger box, or check that the length is in nm");
    return BAD_INPUT;
}

Status find_term_reach(const TermSource *source, const State *state, TermKind kind, double *reach_nm, Error *err)
{
    const System *system = source->system;
    const Lattice lattice = lattice_of(state->globals.box);
    const TermList *list = &system->terms[kind];
    const int arity = term_arity(kind);
    *reach_nm = 0.0;
    for (size_t t = 0; arity > 1 && t < list->n; t++) {
        const int32_t *atoms = list->atoms + t * (size_t)arity;
        double v[MAX_BLENDED_VALUES], path_nm = 0.0;
        term_first_values(source, kind, t, v);
        for (int k = 1; k < arity; k++) {
            const Vec3 d = nearest_separation(&lattice, state->position[atoms[k]], state->position[atoms[k - 1]]);
            path_nm += sqrtf(vec_dot(d, d));
            if (arity == 2)
                TRY(check_bond(system, &lattice, kind, atoms, system->term_values[list->values[t]].value, d, err));
            if (arity == 2 && list->values_b)
                TRY(check_bond(system, &lattice, kind, atoms, system->term_values[list->values_b[t]].value, d, err));
        }
        *reach_nm = fmax(*reach_nm, reach_of_term_nm(kind, v, path_nm));
    }
    return OK;
}
