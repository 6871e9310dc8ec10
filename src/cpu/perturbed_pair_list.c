/* Finds the partners of perturbed atoms, in cells that follow the box vectors and so wrap as positions do. */
#include "cpu/perturbed_pair_list.h"

#include "base/memory.h"
#include "physics/territory.h"

#include <assert.h>
#include <stdlib.h>

enum { CELLS_A_RADIUS = 2 };

#define ROUNDING_NM 1e-5

typedef struct {
    const PerturbedTables *tables;
    const Atoms *atoms;
    Lattice lattice;
    float radius_squared;
    bool is_thin;
    int32_t n[3];
    int32_t *start, *slots; /* by cell */
} Search;

bool box_is_thin_for(Box box, double distance_nm)
{
    double heights[3];
    box_heights(box, heights);
    return is_thin_for(vec3((float)heights[0], (float)heights[1], (float)heights[2]), (float)distance_nm);
}

static int32_t cell_along(const Search *search, Position p, int d)
{
    return (int32_t)((uint64_t)coordinate(p, d) * (uint64_t)search->n[d] >> 32);
}

static int32_t cell_of(const Search *search, Position p)
{
    return (cell_along(search, p, 0) * search->n[1] + cell_along(search, p, 1)) * search->n[2] +
           cell_along(search, p, 2);
}

static void sort_into_cells(Search *search, Box box, double radius_nm)
{
    const Atoms *atoms = search->atoms;
    double heights[3];
    box_heights(box, heights);
    const double most = cbrt(atoms->n_paired) + 1.0; /* for a box that is nearly empty */
    for (int d = 0; d < 3; d++)
        search->n[d] = (int32_t)fmax(fmin(CELLS_A_RADIUS * heights[d] / radius_nm, most), 1.0);
    const int32_t n_cells = search->n[0] * search->n[1] * search->n[2];
    search->start = NEW(int32_t, n_cells + 1);
    search->slots = NEW(int32_t, atoms->n_paired);
    for (int32_t slot = 0; slot < atoms->n_paired; slot++)
        search->start[cell_of(search, atoms->position[slot])]++;
    for (int32_t cell = 0; cell < n_cells; cell++)
        search->start[cell + 1] += search->start[cell];
    for (int32_t slot = atoms->n_paired - 1; slot >= 0; slot--)
        search->slots[--search->start[cell_of(search, atoms->position[slot])]] = slot;
}

static void add_pair(PerturbedList *list, Partner own, Partner partner)
{
    const PerturbedRow *last = list->n_rows > 0 ? &list->rows[list->n_rows - 1] : NULL;
    if (!last || last->own.slot != own.slot || last->n == MAX_ROW_PARTNERS) {
        RESERVE(list->rows, list->row_capacity, list->n_rows + 1);
        list->rows[list->n_rows++] = (PerturbedRow){own, list->n_partners, 0};
    }
    RESERVE(list->partners, list->partner_capacity, list->n_partners + 1);
    list->partners[list->n_partners++] = partner;
    list->rows[list->n_rows - 1].n++;
}

static void search_cell(const Search *search, Partner own, int32_t cell, PerturbedList *list)
{
    const Atoms *atoms = search->atoms;
    const int32_t own_slot = (int32_t)own.slot;
    for (int32_t k = search->start[cell]; k < search->start[cell + 1]; k++) {
        const int32_t slot = search->slots[k];
        Vec3 d = separation(&search->lattice, atoms->position[slot], atoms->position[own_slot]);
        if (search->is_thin && vec_dot(d, d) >= search->radius_squared)
            d = nearest_image(search->lattice.to_nm, d);
        if (vec_dot(d, d) < search->radius_squared &&
            lists_partner(search->tables, atoms->id[own_slot], own_slot < atoms->n_home, atoms->id[slot],
                          slot < atoms->n_home))
            add_pair(list, own, partner_in_slot(search->tables, atoms->id[slot], slot, false));
    }
}

static void search_around(const Search *search, Partner own, PerturbedList *list)
{
    const int32_t *n = search->n;
    int32_t first[3], count[3];
    for (int d = 0; d < 3; d++) {
        first[d] = cell_along(search, search->atoms->position[own.slot], d) + CELLS_A_RADIUS * (n[d] - 1);
        count[d] = MIN(2 * CELLS_A_RADIUS + 1, n[d]);
    }
    for (int32_t a = first[0]; a < first[0] + count[0]; a++)
        for (int32_t b = first[1]; b < first[1] + count[1]; b++)
            for (int32_t c = first[2]; c < first[2] + count[2]; c++)
                search_cell(search, own, (a % n[0] * n[1] + b % n[1]) * n[2] + c % n[2], list);
}

static void list_pairs_of(const Search *search, int32_t p, PerturbedList *list)
{
    const PerturbedTables *tables = search->tables;
    const Atoms *atoms = search->atoms;
    const int32_t slot = atoms->slot_of_id[tables->perturbed[p]];
    if (slot == ABSENT || slot >= atoms->n_paired)
        return;
    const Partner own = partner_in_slot(tables, tables->perturbed[p], slot, false);
    for (int64_t k = tables->screened_start[p]; slot < atoms->n_home && k < tables->screened_start[p + 1]; k++) {
        const int32_t id = tables->screened[k];
        assert(atoms->slot_of_id[id] != ABSENT);
        add_pair(list, own, partner_in_slot(tables, id, atoms->slot_of_id[id], true));
    }
    search_around(search, own, list);
}

void perturbed_lists_search(PerturbedList *lists, int n_shares, const PerturbedTables *tables, const Atoms *atoms,
                            Box box, double radius_nm)
{
    radius_nm += ROUNDING_NM;
    Search search = {.tables = tables,
                     .atoms = atoms,
                     .lattice = lattice_of(box),
                     .radius_squared = (float)(radius_nm * radius_nm),
                     .is_thin = box_is_thin_for(box, radius_nm)};
    sort_into_cells(&search, box, radius_nm);
    ON_THREADS(n_shares)
    for (int share = 0; share < n_shares; share++) {
        PerturbedList list = lists[share];
        list.n_rows = list.n_partners = 0;
        for (int32_t p = share; p < tables->n_perturbed; p += n_shares)
            list_pairs_of(&search, p, &list);
        lists[share] = list;
    }
    free(search.start);
    free(search.slots);
}

void perturbed_list_destroy(PerturbedList *list)
{
    free(list->rows);
    free(list->partners);
}
