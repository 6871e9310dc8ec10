/* The Lennard-Jones parameters of two atom types. */
#include "io/top_lennard_jones.h"
#include "base/memory.h"

TermValues lj_of_types(const ForceField *force_field, int32_t type_i, int32_t type_j)
{
    const TypeMatch stated = types_find(&force_field->tables[KIND_NONBONDED], (TypeTuple){2, {type_i, type_j}});
    if (stated.n > 0)
        return stated.values[0].a;
    const double *a = force_field->types[type_i].lj, *b = force_field->types[type_j].lj;
    if (force_field->rule == RULE_C6_C12)
        return (TermValues){{sqrt(a[0] * b[0]), sqrt(a[1] * b[1])}};
    const double sigma =
        force_field->rule == RULE_ARITHMETIC_SIGMA ? 0.5 * (fabs(a[0]) + fabs(b[0])) : sqrt(fabs(a[0] * b[0]));
    return (TermValues){{a[0] < 0 || b[0] < 0 ? -sigma : sigma, sqrt(a[1] * b[1])}};
}

bool lj_of_14_pair(const ForceField *force_field, int32_t type_i, int32_t type_j, TermValues *values)
{
    const TypeMatch stated = types_find(&force_field->tables[TERM_PAIR], (TypeTuple){2, {type_i, type_j}});
    if (stated.n > 0) {
        *values = stated.values[0].a;
        return true;
    }
    *values = lj_of_types(force_field, type_i, type_j);
    if (force_field->rule == RULE_C6_C12)
        values->value[0] *= force_field->fudge_lj;
    values->value[1] *= force_field->fudge_lj;
    return force_field->generates_pairs;
}

TermValues lj_coefficients(CombinationRule rule, TermValues values)
{
    if (rule == RULE_C6_C12)
        return values;
    const double sigma = values.value[0], epsilon = values.value[1];
    const double sigma3 = sigma * sigma * sigma, sigma6 = sigma3 * sigma3;
    /* A negative sigma is the format's way to ask for repulsion alone. */
    return (TermValues){{sigma < 0 ? 0 : 4 * epsilon * sigma6, 4 * epsilon * sigma6 * sigma6}};
}

/* The soft core acts on any perturbed atom, so it matters which types grompp takes for one. */
static bool are_one_type(const ForceField *force_field, int32_t first, int32_t second)
{
    if (force_field->types[first].atomic_number != force_field->types[second].atomic_number)
        return false;
    for (int32_t other = 0; (size_t)other < force_field->type_names.n; other++)
        if (!same_values(lj_of_types(force_field, first, other), lj_of_types(force_field, second, other)))
            return false;
    return true;
}

static Status number_types_in_use(Topology *topology, const ForceField *force_field, Dictionary *in_use, int32_t *types,
                                  Error *err)
{
    for (size_t m = 0; m < topology->n_molecules; m++)
        for (size_t i = 0; i < topology->molecules[m].n_atoms && topology->molecules[m].n_copies > 0; i++) {
            Atom *atom = &topology->molecules[m].atoms[i];
            if (atom->type_b != atom->type && are_one_type(force_field, atom->type, atom->type_b))
                atom->type_b = atom->type;
            atom->lj_type = dictionary_add(in_use, &atom->type, sizeof atom->type);
            atom->lj_type_b = dictionary_add(in_use, &atom->type_b, sizeof atom->type_b);
            if (in_use->n > MAX_TYPES_IN_USE) {
                error_cause(err, atom->origin, "the system uses more than %d atom types", MAX_TYPES_IN_USE);
                error_cure(err, "let atoms with the same Lennard-Jones parameters share a type");
                return BAD_INPUT;
            }
            types[atom->lj_type] = atom->type;
            types[atom->lj_type_b] = atom->type_b;
        }
    return OK;
}

Status tabulate_lennard_jones(Topology *topology, const ForceField *force_field, Error *err)
{
    Dictionary in_use = {0};
    int32_t types[MAX_TYPES_IN_USE] = {0};
    const Status status = number_types_in_use(topology, force_field, &in_use, types, err);
    const size_t n = topology->n_lj_types = in_use.n;
    dictionary_destroy(&in_use);
    TRY(status);
    topology->c6 = NEW(double, n *n);
    topology->c12 = NEW(double, n *n);
    for (size_t k = 0; k < n * n; k++) {
        const int32_t a = types[k / n], b = types[k % n];
        const TermValues lj = lj_coefficients(force_field->rule, lj_of_types(force_field, a, b));
        topology->c6[k] = lj.value[0];
        topology->c12[k] = lj.value[1];
        if (!isfinite((float)lj.value[0]) || !isfinite((float)lj.value[1])) {
            error_cause(err, force_field->types[a].origin, "atom types %s and %s combine to C6 = %g and C12 = %g",
                        dictionary_name(&force_field->type_names, a), dictionary_name(&force_field->type_names, b),
                        lj.value[0], lj.value[1]);
            error_cure(err, "check the signs and units of their Lennard-Jones values against the combination rule");
            return BAD_INPUT;
        }
    }
    return OK;
}
