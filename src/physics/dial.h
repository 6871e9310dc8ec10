/* A number in the tables of the update that follows lambda. */
#pragma once
#include "physics/lambda.h"

#include <stddef.h>

typedef enum {
    TABLE_GROUP_TYPES,
    TABLE_HELD_LENGTHS,
    TABLE_COUPLING,
    TABLE_CHAIN_ATOMS, /* each table of atoms is followed by that of their bonds */
    TABLE_CHAIN_BONDS,
    TABLE_GAUGED_ATOMS,
    TABLE_GAUGED_BONDS,
    TABLE_PATCH_ATOMS,
    TABLE_PATCH_BONDS,
    TABLE_SEAMS,
    N_DIALLED_TABLES
} DialledTable;

/* NULL for a table that is not kept. */
typedef struct {
    void *start[N_DIALLED_TABLES];
} DialledTables;

/* All set a float, but DIAL_INVERSE_TOTAL a double. */
typedef enum {
    DIAL_LENGTH,
    DIAL_SQUARED_LENGTH,
    DIAL_MASS, /* from here on, they follow the masses' lambda */
    DIAL_INVERSE_MASS,
    DIAL_INVERSE_TOTAL,
    DIAL_BOND_WEIGHT /* as in ChainBond, from two masses; a frozen atom has 0 */
} DialForm;

typedef struct {
    double in_a, change;
} Blend;

typedef struct {
    DialledTable table;
    DialForm form;
    size_t offset; /* bytes */
    Blend value, second;
} Dial;

FORMULA double blend_at(Blend blend, double lambda)
{
    return blend.in_a + lambda * blend.change;
}

FORMULA double inverse_or_zero(double x)
{
    return x > 0.0 ? 1.0 / x : 0.0;
}

typedef struct {
    double of_masses, of_lengths;
} MotionLambdas;

/* A move has the masses of its step, and ends at the lengths of the next. */
FORMULA MotionLambdas lambdas_of_move(const LambdaPath *path, int64_t step)
{
    const MotionLambdas lambdas = {lambda_at(path, LAMBDA_MASS, step), lambda_at(path, LAMBDA_BONDED, step + 1)};
    return lambdas;
}

FORMULA void turn_dial(const Dial *dial, const DialledTables *tables, MotionLambdas lambdas)
{
    if (!tables->start[dial->table])
        return;
    void *target = (char *)tables->start[dial->table] + dial->offset;
    const double value = blend_at(dial->value, dial->form < DIAL_MASS ? lambdas.of_lengths : lambdas.of_masses);
    if (dial->form == DIAL_INVERSE_TOTAL)
        *(double *)target = inverse_or_zero(value);
    else if (dial->form == DIAL_INVERSE_MASS)
        *(float *)target = (float)inverse_or_zero(value);
    else if (dial->form == DIAL_BOND_WEIGHT)
        *(float *)target =
            (float)(1.0 / sqrt(inverse_or_zero(value) + inverse_or_zero(blend_at(dial->second, lambdas.of_masses))));
    else
        *(float *)target = (float)(dial->form == DIAL_SQUARED_LENGTH ? value * value : value);
}
