/* The order in which to make molecules whole. */
#include "model/bond_tree.h"
#include "base/disjoint_sets.h"
#include "base/memory.h"

#include <stdlib.h>

/* A forest that grows by edges between different trees. */
typedef struct {
    int32_t *sets; /* the trees, each with its lowest atom as the root */
    int32_t *molecule;
    AtomPair *edges;
    size_t n_edges;
} Forest;

static void join(Forest *forest, int32_t i, int32_t j)
{
    if (sets_find(forest->sets, i) == sets_find(forest->sets, j) || forest->molecule[i] != forest->molecule[j])
        return;
    sets_join(forest->sets, i, j);
    forest->edges[forest->n_edges++] = (AtomPair){i, j};
}

static void grow(Forest *forest, const System *system)
{
    for (size_t b = 0; b < system->n_bonds; b++)
        join(forest, system->bonds[b].i, system->bonds[b].j);
    for (size_t s = 0; s < system->n_settles; s++)
        for (int32_t k = 1; k <= 2; k++)
            join(forest, system->settles[s].oxygen, system->settles[s].oxygen + k);
    for (size_t c = 0; c < system->n_constraints; c++)
        join(forest, system->constraints[c].atoms[0], system->constraints[c].atoms[1]);
    for (size_t s = 0; s < system->n_sites; s++)
        for (int p = 0; p < count_parents(system->sites[s].kind); p++)
            join(forest, system->sites[s].site, system->sites[s].parents[p]);
    for (int kind = 0; kind < N_TERM_KINDS; kind++) {
        const size_t arity = (size_t)term_arity((TermKind)kind);
        const int32_t *atoms = system->terms[kind].atoms;
        for (size_t k = 0; k < arity * system->terms[kind].n; k++)
            if (k % arity > 0)
                join(forest, atoms[k - 1], atoms[k]);
    }
}

/* Plucks leaves until only the roots are left; backwards, that is an order in which anchors come first. An atom's
 * neighbours are kept as their exclusive or, which for a leaf is its one neighbour. */
static BondTree pluck(const Forest *forest, int32_t n_atoms)
{
    int32_t *degree = NEW(int32_t, n_atoms), *neighbours = NEW(int32_t, n_atoms);
    for (const AtomPair *edge = forest->edges; edge < forest->edges + forest->n_edges; edge++) {
        degree[edge->i]++;
        degree[edge->j]++;
        neighbours[edge->i] ^= edge->j;
        neighbours[edge->j] ^= edge->i;
    }
    const BondTree tree = {NEW(Link, forest->n_edges), forest->n_edges};
    size_t n_left = tree.n;
    for (int32_t start = n_atoms - 1; start >= 0; start--)
        for (int32_t leaf = start; degree[leaf] == 1 && sets_find(forest->sets, leaf) != leaf;
             leaf = neighbours[leaf]) {
            const int32_t anchor = neighbours[leaf];
            tree.links[--n_left] = (Link){leaf, anchor};
            degree[leaf]--;
            degree[anchor]--;
            neighbours[anchor] ^= leaf;
        }
    free(degree);
    free(neighbours);
    return tree;
}

BondTree bond_tree_of(const System *system)
{
    const int32_t n = system->n_atoms;
    Forest forest = {sets_create(n), NEW(int32_t, n), NEW(AtomPair, n), 0};
    for (int32_t m = 0; m < system->n_molecules; m++)
        for (int32_t i = system->molecule_start[m]; i < system->molecule_start[m + 1]; i++)
            forest.molecule[i] = m;
    grow(&forest, system);
    const BondTree tree = pluck(&forest, n);
    free(forest.sets);
    free(forest.molecule);
    free(forest.edges);
    return tree;
}
