/* An entry in the list of the pairs of perturbed atoms: who belongs there, and what it adds. Units as in pair.h. */
#pragma once
#include "physics/image.h"
#include "physics/lambda.h"
#include "physics/soft_core.h"

/* An atom in states A and B. A list fills in the slot, and whether it is excluded from the atom whose partner it is. */
typedef struct __attribute__((aligned(16))) {
    float charge[2];
    uint16_t lj_type[2];
    uint32_t slot : 30, is_perturbed : 1, is_excluded : 1;
} Partner;

/* The arrays are the host's or the device's. */
typedef struct {
    int32_t n_perturbed, n_lj_types;
    const int32_t *perturbed; /* ids */
    const Partner *of_id;
    const LennardJones *lj;
    const int64_t *exclusion_start; /* as in System */
    const int32_t *excluded;
    /* Perturbed atom p takes the excluded pairs with screened[screened_start[p] .. screened_start[p + 1]), however far
     * away those are. */
    const int64_t *screened_start;
    const int32_t *screened;
} PerturbedTables;

FORMULA PerturbedPair pair_of_partners(const PerturbedTables *tables, Partner i, Partner j)
{
    const PerturbedPair pair = {{i.charge[0] * j.charge[0], i.charge[1] * j.charge[1]},
                                {tables->lj[i.lj_type[0] * tables->n_lj_types + j.lj_type[0]],
                                 tables->lj[i.lj_type[1] * tables->n_lj_types + j.lj_type[1]]}};
    return pair;
}

FORMULA bool excludes(const PerturbedTables *tables, int32_t id, int32_t other)
{
    int64_t low = tables->exclusion_start[id], high = tables->exclusion_start[id + 1] - 1;
    if (low > high || other < tables->excluded[low] || other > tables->excluded[high])
        return false;
    while (low < high) {
        const int64_t middle = (low + high) / 2;
        if (tables->excluded[middle] < other)
            low = middle + 1;
        else
            high = middle;
    }
    return tables->excluded[low] == other;
}

/* Whether a perturbed atom lists another that is within reach. A rank has each pair with an atom at home, once. */
FORMULA bool lists_partner(const PerturbedTables *tables, int32_t id, bool at_home, int32_t other, bool other_at_home)
{
    const Partner j = tables->of_id[other];
    if (at_home ? j.is_perturbed && other_at_home && other <= id : j.is_perturbed || !other_at_home)
        return false;
    const PerturbedPair p = pair_of_partners(tables, tables->of_id[id], j);
    const bool interacts = p.qq[0] != 0.0f || p.qq[1] != 0.0f || is_active(p.lj[0]) || is_active(p.lj[1]);
    return interacts && !excludes(tables, id, other);
}

FORMULA Partner partner_in_slot(const PerturbedTables *tables, int32_t id, int32_t slot, bool is_excluded)
{
    Partner partner = tables->of_id[id];
    partner.slot = (uint32_t)slot;
    partner.is_excluded = is_excluded;
    return partner;
}

/* A position_difference within these bounds has no other image within the distance. */
FORMULA Vec3 sure_units(Vec3 height_nm, float distance_nm)
{
    const Vec3 across = vec3(reciprocal(height_nm.x), reciprocal(height_nm.y), reciprocal(height_nm.z));
    return vec_scale((float)UNITS_PER_BOX, vec_add_scaled(vec3(0.999f, 0.999f, 0.999f), -distance_nm, across));
}

FORMULA bool may_have_nearer_image(Vec3 units, Vec3 sure)
{
    return (fabsf(units.x) > sure.x) | (fabsf(units.y) > sure.y) | (fabsf(units.z) > sure.z);
}

typedef struct {
    float coulomb, vdw;
} PairLambdas;

FORMULA PairLambdas pair_lambdas(const Lambdas *lambdas)
{
    const PairLambdas both = {(float)lambdas->of[LAMBDA_COULOMB], (float)lambdas->of[LAMBDA_VDW]};
    return both;
}

typedef struct {
    SoftTerm coulomb, screening, lj;
} PerturbedParts;

/* Of a pair that is excluded, or else within the cut-off. */
FORMULA PerturbedParts perturbed_parts(const SoftCore *core, const PerturbedPair *pair, PairLambdas lambdas, float u,
                                       bool excluded)
{
    PerturbedParts parts = {{0.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.0f}};
    if (excluded || core->pair.degree > 0)
        parts.screening = perturbed_screening(core, pair, lambdas.coulomb, u, excluded);
    if (!excluded) {
        parts.coulomb = soft_coulomb(core, pair, lambdas.coulomb, u);
        parts.lj = soft_lennard_jones(core, pair, lambdas.vdw, u);
    }
    return parts;
}

FORMULA float force_over_r_of(const PerturbedParts *parts)
{
    return parts->coulomb.force_over_r + parts->screening.force_over_r + parts->lj.force_over_r;
}

/* For LambdaSums; each has Coulomb, then Lennard-Jones. */
typedef struct {
    float linear[2], curved[2];
} PairSlopes;

FORMULA PairSlopes slopes_of(const SoftCore *core, const PerturbedPair *pair, const PerturbedParts *parts)
{
    const bool coulomb_bends = softness_of(pair, core->coulomb_softness) > 0.0f;
    const bool lj_bends = softness_of(pair, core->lj_softness) > 0.0f;
    const PairSlopes slopes = {
        {parts->screening.slope + (coulomb_bends ? 0.0f : parts->coulomb.slope), lj_bends ? 0.0f : parts->lj.slope},
        {coulomb_bends ? parts->coulomb.slope : 0.0f, lj_bends ? parts->lj.slope : 0.0f}};
    return slopes;
}

/* How the curved parts of a pair that is not excluded change from one state to another. */
FORMULA float foreign_change(const SoftCore *core, const PerturbedPair *pair, const PerturbedParts *parts,
                             PairLambdas from, PairLambdas to, float u)
{
    float change = 0.0f;
    if (to.coulomb != from.coulomb && softness_of(pair, core->coulomb_softness) > 0.0f)
        change += soft_coulomb(core, pair, to.coulomb, u).energy - parts->coulomb.energy;
    if (to.vdw != from.vdw && softness_of(pair, core->lj_softness) > 0.0f)
        change += soft_lennard_jones(core, pair, to.vdw, u).energy - parts->lj.energy;
    return change;
}
