/* The Lennard-Jones parameters of two atom types. */
#include "io/top_lennard_jones.h"

TermValues lj_of_types(const ForceField *force_field, int32_t type_i, int32_t type_j)
{
    const TypeMatch stated = types_find(&force_field->tables[KIND_NONBONDED], (TypeTuple){2, {type_i, type_j}});
    if (stated.n > 0)
        return stated.values[0];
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
        *values = stated.values[0];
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
