/* The pairs of a molecule's atoms that do not see each other. */
#include "io/top_exclusions.h"
#include "base/memory.h"

#include <stdlib.h>

/* Atom i's partners are partner[start[i] .. start[i + 1]). */
typedef struct {
    size_t *start;
    int32_t *partner;
} Graph;

static Graph graph_of(AtomPairs pairs, size_t n_atoms)
{
    const Graph graph = {NEW(size_t, n_atoms + 1), NEW(int32_t, 2 * pairs.n)};
    for (size_t p = 0; p < pairs.n; p++) {
        graph.start[pairs.items[p].i]++;
        graph.start[pairs.items[p].j]++;
    }
    for (size_t i = 0; i < n_atoms; i++)
        graph.start[i + 1] += graph.start[i];
    for (size_t p = 0; p < pairs.n; p++) {
        graph.partner[--graph.start[pairs.items[p].i]] = pairs.items[p].j;
        graph.partner[--graph.start[pairs.items[p].j]] = pairs.items[p].i;
    }
    return graph;
}

/* A breadth-first search from found[0]. */
typedef struct {
    int32_t *found;
    size_t n_found;
    int32_t *reached_by; /* 1 + the atom whose search came here last */
} Search;

static void reach(Search *search, int32_t atom)
{
    if (search->reached_by[atom] != search->found[0] + 1) {
        search->reached_by[atom] = search->found[0] + 1;
        search->found[search->n_found++] = atom;
    }
}

static void reach_partners(Search *search, Graph graph, int32_t atom)
{
    for (size_t p = graph.start[atom]; p < graph.start[atom + 1]; p++)
        reach(search, graph.partner[p]);
}

static void search_from(Search *search, int32_t atom, Graph bonds, int32_t n_bonds_away, Graph stated)
{
    search->found[0] = atom;
    search->n_found = 0;
    reach(search, atom);
    size_t next = 0;
    for (int32_t distance = 0; distance < n_bonds_away && next < search->n_found; distance++)
        for (const size_t end = search->n_found; next < end; next++)
            reach_partners(search, bonds, search->found[next]);
    reach_partners(search, stated, atom);
}

static int ascending(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static Status fill(Molecule *molecule, Search search, Graph bonds, Graph stated, Error *err)
{
    size_t n = 0, capacity = 0;
    free(molecule->exclusion_start);
    free(molecule->excluded);
    molecule->excluded = NULL;
    molecule->exclusion_start = NEW(int64_t, molecule->n_atoms + 1);
    for (size_t i = 0; i < molecule->n_atoms; i++) {
        search_from(&search, (int32_t)i, bonds, molecule->nrexcl, stated);
        if (search.n_found - 1 > MAX_EXCLUSIONS_AN_ATOM) {
            error_cause(err, molecule->origin, "atom %zu of %s excludes %zu others, and the limit is %d", i + 1,
                        molecule->name, search.n_found - 1, MAX_EXCLUSIONS_AN_ATOM);
            error_cure(err, "check nrexcl, which is %d here and 3 in most force fields", molecule->nrexcl);
            return BAD_INPUT;
        }
        qsort(search.found + 1, search.n_found - 1, sizeof *search.found, ascending);
        RESERVE(molecule->excluded, capacity, n + search.n_found);
        for (size_t k = 1; k < search.n_found; k++)
            molecule->excluded[n++] = search.found[k];
        molecule->exclusion_start[i + 1] = (int64_t)n;
    }
    return OK;
}

Status find_exclusions(Molecule *molecule, Error *err)
{
    const size_t n_atoms = molecule->n_atoms;
    const AtomPairs chemical_bonds = molecule_chemical_bonds(molecule, false);
    const Graph bonds = graph_of(chemical_bonds, n_atoms), stated = graph_of(molecule->stated_exclusions, n_atoms);
    const Search search = {.found = NEW(int32_t, n_atoms), .reached_by = NEW(int32_t, n_atoms)};
    const Status status = fill(molecule, search, bonds, stated, err);
    free(search.found);
    free(search.reached_by);
    free(stated.start);
    free(stated.partner);
    free(bonds.start);
    free(bonds.partner);
    free(chemical_bonds.items);
    return status;
}
