#include "model/chain_plan.h"

#include "base/disjoint_sets.h"
#include "model/atom_name.h"
#include "physics/drive.h"

#include <stdlib.h>

void chain_number_ends(ChainAtom *atoms, int32_t n_atoms, ChainBond *bonds, int32_t n_bonds)
{
    for (int32_t a = 0; a < n_atoms; a++)
        atoms[a].n_ends = 0;
    for (int32_t b = 0; b < n_bonds; b++)
        for (int end = 0; end < 2; end++)
            bonds[b].ends[end] = atoms[bonds[b].atoms[end]].n_ends++;
    for (int32_t a = 0, n_ends = 0; a < n_atoms; n_ends += atoms[a++].n_ends)
        atoms[a].first_end = n_ends;
    for (int32_t b = 0; b < n_bonds; b++)
        for (int end = 0; end < 2; end++)
            bonds[b].ends[end] += atoms[bonds[b].atoms[end]].first_end;
}

Constraint ascending_constraint(int32_t i, int32_t j, double length_nm)
{
    return (Constraint){{MIN(i, j), MAX(i, j)}, length_nm, 0.0};
}

int constraints_by_atoms(const void *a, const void *b)
{
    const int32_t *x = ((const Constraint *)a)->atoms, *y = ((const Constraint *)b)->atoms;
    return x[0] != y[0] ? x[0] - y[0] : x[1] - y[1];
}

/* Sorted. A line of [ settles ] makes three. */
static Constraint *list_constraints(const System *system, const bool *is_taken, int32_t *n)
{
    Constraint *list = NEW(Constraint, system->n_constraints + 3 * system->n_settles);
    for (size_t c = 0; c < system->n_constraints; c++) {
        const Constraint *given = &system->constraints[c];
        if (is_taken[given->atoms[0]])
            list[(*n)++] = ascending_constraint(given->atoms[0], given->atoms[1], given->length_nm);
    }
    for (size_t s = 0; s < system->n_settles; s++) {
        const Settle water = system->settles[s];
        if (!is_taken[water.oxygen])
            continue;
        list[(*n)++] = ascending_constraint(water.oxygen, water.oxygen + 1, water.oh_nm);
        list[(*n)++] = ascending_constraint(water.oxygen, water.oxygen + 2, water.oh_nm);
        list[(*n)++] = ascending_constraint(water.oxygen + 1, water.oxygen + 2, water.hh_nm);
    }
    qsort(list, (size_t)*n, sizeof *list, constraints_by_atoms);
    return list;
}

typedef struct {
    int32_t chain, index; /* of an atom, and within that chain */
} Seat;

/* Makes the spans, and gives each chained atom its seat. */
static void count_chains(Chains *chains, const System *system, const bool *is_taken, const Constraint *list,
                         Seat *seats)
{
    int32_t *sets = sets_create(system->n_atoms);
    for (int32_t c = 0; c < chains->n_bonds; c++)
        sets_join(sets, list[c].atoms[0], list[c].atoms[1]);
    chains->spans = NEW(ChainSpan, chains->n_bonds);
    for (int32_t id = 0; id < system->n_atoms; id++) {
        if (!is_taken[id])
            continue;
        const int32_t first = sets_find(sets, id), chain = first == id ? chains->n++ : seats[first].chain;
        seats[id] = (Seat){chain, chains->spans[chain].n_atoms++};
    }
    free(sets);
    chains->spans = shrink(chains->spans, (size_t)chains->n, sizeof *chains->spans);
    for (int32_t c = 0; c < chains->n_bonds; c++)
        chains->spans[seats[list[c].atoms[0]].chain].n_bonds++;
    for (int32_t chain = 0, n_bonds = 0; chain < chains->n; chain++) {
        ChainSpan *span = &chains->spans[chain];
        span->first_atom = chains->n_atoms;
        span->first_bond = n_bonds;
        chains->n_atoms += span->n_atoms;
        n_bonds += span->n_bonds;
    }
}

static void fill_atoms(Chains *chains, const System *system, const bool *is_taken, const Seat *seats)
{
    chains->ids = NEW(int32_t, chains->n_atoms);
    chains->atoms = NEW(ChainAtom, chains->n_atoms);
    for (int32_t id = 0; id < system->n_atoms; id++) {
        if (!is_taken[id])
            continue;
        const int32_t a = chains->spans[seats[id].chain].first_atom + seats[id].index;
        const bool fixed = system->frozen && system->frozen[id] == FROZEN_WHOLLY;
        chains->ids[a] = id;
        chains->atoms[a].mass = (float)system->mass_u[id];
        chains->atoms[a].inverse_mass = fixed ? 0.0f : (float)(1.0 / system->mass_u[id]);
    }
}

void chains_weigh_bonds(Chains *chains)
{
    for (const ChainSpan *span = chains->spans; span < chains->spans + chains->n; span++) {
        const ChainAtom *atoms = chains->atoms + span->first_atom;
        for (int32_t b = 0; b < span->n_bonds; b++) {
            ChainBond *bond = &chains->bonds[span->first_bond + b];
            const float mobility = atoms[bond->atoms[0]].inverse_mass + atoms[bond->atoms[1]].inverse_mass;
            bond->weight = mobility > 0.0f ? inverse_sqrt(mobility) : 0.0f;
        }
    }
}

static void fill_bonds(Chains *chains, const Constraint *list, const Seat *seats)
{
    chains->bonds = NEW(ChainBond, chains->n_bonds);
    int32_t *n_filled = NEW(int32_t, chains->n);
    for (int32_t c = 0; c < chains->n_bonds; c++) {
        const Seat from = seats[list[c].atoms[0]], to = seats[list[c].atoms[1]];
        const ChainSpan span = chains->spans[from.chain];
        chains->bonds[span.first_bond + n_filled[from.chain]++] =
            (ChainBond){.atoms = {from.index, to.index}, .length_nm = (float)list[c].length_nm, .virial_share = 1.0f};
    }
    free(n_filled);
    chains_weigh_bonds(chains);
    for (const ChainSpan *span = chains->spans; span < chains->spans + chains->n; span++)
        chain_number_ends(chains->atoms + span->first_atom, span->n_atoms, chains->bonds + span->first_bond,
                          span->n_bonds);
}

static Status refuse_doubles(const System *system, const Constraint *list, int32_t n, Error *err)
{
    for (int32_t c = 1; c < n; c++)
        if (constraints_by_atoms(&list[c - 1], &list[c]) == 0) {
            error_cause(err, NO_ORIGIN, "%s is constrained twice to %s", atom_name(system, list[c].atoms[0]).text,
                        atom_name(system, list[c].atoms[1]).text);
            error_cure(err, "keep one of the constraints; [ settles ] count, and so do the bonds and angles that the "
                            "mdp's constraints turns into them");
            return BAD_INPUT;
        }
    return OK;
}

/* The degrees of freedom, and so the temperature, would be wrong even where the lengths agree. */
static Status refuse_surplus(const System *system, int32_t atom, int32_t n_atoms, int32_t n_bonds, Error *err)
{
    error_cause(err, NO_ORIGIN, "%s is one of %d atoms with %d constraints among them, so some are redundant",
                atom_name(system, atom).text, n_atoms, n_bonds);
    error_cure(err, "use constraints = all-bonds or h-bonds in place of all-angles or h-angles, or remove some of the "
                    "molecule's [ constraints ]");
    return BAD_INPUT;
}

static Status count_constraints(const Chains *chains, const System *system, const Params *params, Error *err)
{
    const int n_rigid_motions = params->periodic_molecules ? 3 : 6;
    for (const ChainSpan *span = chains->spans; span < chains->spans + chains->n; span++)
        if (span->n_bonds > MAX(1, 3 * (int64_t)span->n_atoms - n_rigid_motions))
            return refuse_surplus(system, chains->ids[span->first_atom], span->n_atoms, span->n_bonds, err);
    return OK;
}

enum { N_PARTNERS = 4, N_PARTNER_PAIRS = 6 };

typedef struct {
    int32_t n, first[N_PARTNERS];
} Partners;

static int count_pairs(const Partners *partners, const Constraint *list, int32_t n)
{
    int n_pairs = 0;
    for (int j = 0; j < N_PARTNERS; j++)
        for (int k = 0; k < j; k++) {
            const Constraint pair = ascending_constraint(partners->first[j], partners->first[k], 0.0);
            n_pairs += bsearch(&pair, list, (size_t)n, sizeof pair, constraints_by_atoms) != NULL;
        }
    return n_pairs;
}

/* Five atoms that are all constrained to each other, as all-angles leaves those at a four-bonded one. */
static Status find_cliques(const System *system, const Constraint *list, int32_t n, Error *err)
{
    Partners *partners = NEW(Partners, system->n_atoms);
    for (int32_t c = 0; c < n; c++)
        for (int end = 0; end < 2; end++) {
            Partners *of_atom = &partners[list[c].atoms[end]];
            if (of_atom->n < N_PARTNERS)
                of_atom->first[of_atom->n++] = list[c].atoms[!end];
        }
    Status status = OK;
    for (int32_t id = 0; id < system->n_atoms && status == OK; id++)
        if (partners[id].n == N_PARTNERS && count_pairs(&partners[id], list, n) == N_PARTNER_PAIRS)
            status = refuse_surplus(system, id, 1 + N_PARTNERS, N_PARTNERS + N_PARTNER_PAIRS, err);
    free(partners);
    return status;
}

static Status fill(Chains *chains, const System *system, const bool *is_taken, const Constraint *list, Error *err)
{
    TRY(refuse_doubles(system, list, chains->n_bonds, err));
    TRY(find_cliques(system, list, chains->n_bonds, err));
    Seat *seats = NEW(Seat, system->n_atoms);
    count_chains(chains, system, is_taken, list, seats);
    fill_atoms(chains, system, is_taken, seats);
    fill_bonds(chains, list, seats);
    free(seats);
    return OK;
}

Status chains_of_atoms(Chains *chains, const System *system, const bool *is_taken, Error *err)
{
    Constraint *list = list_constraints(system, is_taken, &chains->n_bonds);
    const Status status = chains->n_bonds > 0 ? fill(chains, system, is_taken, list, err) : OK;
    free(list);
    return status;
}

Status chain_plan(Chains *chains, const System *system, const Params *params, const UpdateGroups *groups, Error *err)
{
    bool *is_chained = NEW(bool, system->n_atoms);
    for (int32_t id = 0; id < system->n_atoms; id++)
        is_chained[id] = shape_of_atom(groups, id) == GROUP_CHAINED;
    const Status status = chains_of_atoms(chains, system, is_chained, err);
    free(is_chained);
    return status == OK ? count_constraints(chains, system, params, err) : status;
}

void chains_destroy(Chains *chains)
{
    free(chains->spans);
    free(chains->ids);
    free(chains->atoms);
    free(chains->bonds);
}
