/* Finds the partners of perturbed atoms, in cells that follow the box vectors and so wrap as positions do. */
#include "cpu/perturbed_pair_list.h"

#include "base/memory.h"
#include "physics/territory.h"

#include <assert.h>
#include <stdlib.h>

enum { CELLS_A_RADIUS = 2, SIFTED_AT_ONCE = 64 };

#define ROUNDING_NM 1e-5

/* In the order of their cells. */
typedef struct {
    uint32_t *a, *b, *c; /* of their positions */
    int32_t *slot;
    int32_t *listed_below; /* a perturbed atom at home lists this one only if its own id is lower than this */
} Candidates;

typedef struct {
    const PerturbedTables *tables;
    const Atoms *atoms;
    Lattice lattice;
    float radius_squared;
    Vec3 sure_units;
    int32_t n[3];
    int32_t *start, *listed_below; /* by cell; the latter is the greatest among its candidates */
    Candidates candidates;
} Search;

Vec3 sure_units_in(Box box, double distance_nm)
{
    double heights[3];
    box_heights(box, heights);
    return sure_units(vec3((float)heights[0], (float)heights[1], (float)heights[2]), (float)distance_nm);
}

static int32_t cell_of(const Search *search, Position p)
{
    const int32_t *n = search->n;
    return (part_along(p, 0, n[0]) * n[1] + part_along(p, 1, n[1])) * n[2] + part_along(p, 2, n[2]);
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
    search->listed_below = NEW(int32_t, n_cells);
    const int32_t n = atoms->n_paired;
    const Candidates all = search->candidates =
        (Candidates){NEW(uint32_t, n), NEW(uint32_t, n), NEW(uint32_t, n), NEW(int32_t, n), NEW(int32_t, n)};
    for (int32_t slot = 0; slot < atoms->n_paired; slot++)
        search->start[cell_of(search, atoms->position[slot])]++;
    for (int32_t cell = 0; cell < n_cells; cell++)
        search->start[cell + 1] += search->start[cell];
    for (int32_t slot = atoms->n_paired - 1; slot >= 0; slot--) {
        const int32_t id = atoms->id[slot];
        const bool takes_turns = slot < atoms->n_home && search->tables->of_id[id].is_perturbed;
        const int32_t cell = cell_of(search, atoms->position[slot]), listed_below = takes_turns ? id : INT32_MAX;
        const int32_t k = --search->start[cell];
        all.a[k] = atoms->position[slot].a;
        all.b[k] = atoms->position[slot].b;
        all.c[k] = atoms->position[slot].c;
        all.slot[k] = slot;
        all.listed_below[k] = listed_below;
        search->listed_below[cell] = MAX(search->listed_below[cell], listed_below);
    }
}

typedef enum { ROW_EXCLUDED, ROW_CHARGES, ROW_LJ, N_ROW_KINDS } RowKind;

/* The rows of one atom that are being filled. */
typedef struct {
    PerturbedList *list;
    int32_t id, slot;
    PerturbedRow rows[N_ROW_KINDS];
} OpenRows;

static void note_slot(PerturbedList *list, int32_t slot)
{
    if (list->is_listed[slot])
        return;
    list->is_listed[slot] = true;
    RESERVE(list->slots, list->slot_capacity, list->n_slots + 1);
    list->slots[list->n_slots++] = slot;
}

static void close_row(OpenRows *open, RowKind kind)
{
    PerturbedRow *row = &open->rows[kind];
    PerturbedList *list = open->list;
    if (row->n == 0)
        return;
    row->own_slot = open->slot;
    row->is_excluded = kind == ROW_EXCLUDED;
    for (int k = 0; k < ROW_PARTNERS; k++) {
        row->slot[k] = k < row->n ? row->slot[k] : open->slot;
        note_slot(list, row->slot[k]);
    }
    note_slot(list, open->slot);
    RESERVE(list->rows, list->row_capacity, list->n_rows + 1);
    list->rows[list->n_rows++] = *row;
    *row = (PerturbedRow){0};
}

static void add_pair(OpenRows *open, const PerturbedTables *tables, int32_t id, int32_t slot, bool is_excluded)
{
    const PerturbedPair pair = pair_of_partners(tables, tables->of_id[open->id], tables->of_id[id]);
    const RowKind kind = is_excluded                                      ? ROW_EXCLUDED
                         : is_active(pair.lj[0]) || is_active(pair.lj[1]) ? ROW_LJ
                                                                          : ROW_CHARGES;
    PerturbedRow *row = &open->rows[kind];
    for (int state = 0; state < 2; state++) {
        row->qq[state][row->n] = pair.qq[state];
        row->c6[state][row->n] = pair.lj[state].c6;
        row->c12[state][row->n] = pair.lj[state].c12;
        row->has_charges[state] |= pair.qq[state] != 0.0f;
        row->has_lj[state] |= is_active(pair.lj[state]);
    }
    row->slot[row->n++] = slot;
    if (row->n == ROW_PARTNERS)
        close_row(open, kind);
}

static void try_partner(const Search *search, int32_t slot, OpenRows *open)
{
    const Atoms *atoms = search->atoms;
    const Vec3 units = position_difference(atoms->position[slot], atoms->position[open->slot]);
    Vec3 d = transform(search->lattice.to_nm, units);
    if (may_have_nearer_image(units, search->sure_units) && vec_dot(d, d) >= search->radius_squared)
        d = nearest_image(search->lattice.to_nm, d);
    if (vec_dot(d, d) < search->radius_squared &&
        lists_partner(search->tables, open->id, open->slot < atoms->n_home, atoms->id[slot], slot < atoms->n_home))
        add_pair(open, search->tables, atoms->id[slot], slot, false);
}

FORMULA int32_t may_be_near(Triangle to_nm, Vec3 sure, float radius_squared, Position own, uint32_t a, uint32_t b,
                            uint32_t c)
{
    const Vec3 units = position_difference((Position){a, b, c}, own), d = transform(to_nm, units);
    return (vec_dot(d, d) < radius_squared) | may_have_nearer_image(units, sure);
}

/* Most candidates fail, and no branch could foresee which, so they are first sifted without one. */
static void search_cells(const Search *search, int32_t first_cell, int32_t end_cell, OpenRows *open)
{
    const Position own = search->atoms->position[open->slot];
    const int32_t id = open->slot < search->atoms->n_home ? open->id : -1;
    while (first_cell < end_cell && search->listed_below[first_cell] <= id)
        first_cell++;
    while (first_cell < end_cell && search->listed_below[end_cell - 1] <= id)
        end_cell--;
    const Candidates all = search->candidates;
    const Triangle to_nm = search->lattice.to_nm;
    const Vec3 sure = search->sure_units;
    for (int32_t first = search->start[first_cell], end = search->start[end_cell]; first < end;
         first += SIFTED_AT_ONCE) {
        const int32_t count = MIN(end - first, SIFTED_AT_ONCE);
        int32_t passes[SIFTED_AT_ONCE], sifted[SIFTED_AT_ONCE], n = 0;
        PRAGMA(omp simd)
        for (int32_t k = first; k < first + count; k++)
            passes[k - first] = may_be_near(to_nm, sure, search->radius_squared, own, all.a[k], all.b[k], all.c[k]) &
                                (id < all.listed_below[k]);
        for (int32_t i = 0; i < count; i++) {
            sifted[n] = all.slot[first + i];
            n += passes[i];
        }
        for (int32_t i = 0; i < n; i++)
            try_partner(search, sifted[i], open);
    }
}

static void search_around(const Search *search, OpenRows *open)
{
    const int32_t *n = search->n;
    int32_t first[3], count[3];
    for (int d = 0; d < 3; d++) {
        first[d] = part_along(search->atoms->position[open->slot], d, n[d]) + CELLS_A_RADIUS * (n[d] - 1);
        count[d] = MIN(2 * CELLS_A_RADIUS + 1, n[d]);
    }
    const int32_t first_c = first[2] % n[2], end_c = first_c + count[2];
    for (int32_t a = first[0]; a < first[0] + count[0]; a++)
        for (int32_t b = first[1]; b < first[1] + count[1]; b++) {
            const int32_t column = (a % n[0] * n[1] + b % n[1]) * n[2];
            search_cells(search, column + first_c, column + MIN(end_c, n[2]), open);
            search_cells(search, column, column + MAX(end_c - n[2], 0), open);
        }
}

static void list_pairs_of(const Search *search, int32_t p, PerturbedList *list)
{
    const PerturbedTables *tables = search->tables;
    const Atoms *atoms = search->atoms;
    const int32_t slot = atoms->slot_of_id[tables->perturbed[p]];
    if (slot == ABSENT || slot >= atoms->n_paired)
        return;
    OpenRows open = {.list = list, .id = tables->perturbed[p], .slot = slot};
    for (int64_t k = tables->screened_start[p]; slot < atoms->n_home && k < tables->screened_start[p + 1]; k++) {
        const int32_t id = tables->screened[k];
        assert(atoms->slot_of_id[id] != ABSENT);
        add_pair(&open, tables, id, atoms->slot_of_id[id], true);
    }
    search_around(search, &open);
    for (RowKind kind = 0; kind < N_ROW_KINDS; kind++)
        close_row(&open, kind);
}

static void empty_list(PerturbedList *list, size_t n_atoms)
{
    while (list->n_slots > 0)
        list->is_listed[list->slots[--list->n_slots]] = false;
    list->n_rows = 0;
    if (n_atoms <= list->n_allocated)
        return;
    free(list->force);
    free(list->is_listed);
    list->n_allocated = n_atoms + n_atoms / 8;
    list->force = NEW(Vec3, list->n_allocated);
    list->is_listed = NEW(bool, list->n_allocated);
}

void perturbed_lists_search(PerturbedList *lists, int n_shares, const PerturbedTables *tables, const Atoms *atoms,
                            Box box, double radius_nm)
{
    radius_nm += ROUNDING_NM;
    Search search = {.tables = tables,
                     .atoms = atoms,
                     .lattice = lattice_of(box),
                     .radius_squared = (float)(radius_nm * radius_nm),
                     .sure_units = sure_units_in(box, radius_nm)};
    sort_into_cells(&search, box, radius_nm);
    FOR_SHARES(share, n_shares, {
        PerturbedList list = lists[share];
        empty_list(&list, (size_t)atoms->n);
        for (int32_t p = share; p < tables->n_perturbed; p += n_shares)
            list_pairs_of(&search, p, &list);
        lists[share] = list;
    });
    free(search.start);
    free(search.listed_below);
    free(search.candidates.a);
    free(search.candidates.b);
    free(search.candidates.c);
    free(search.candidates.slot);
    free(search.candidates.listed_below);
}

void perturbed_list_destroy(PerturbedList *list)
{
    free(list->rows);
    free(list->slots);
    free(list->force);
    free(list->is_listed);
}
