/* The list of the pairs of perturbed atoms. A pair stands once, and acts through its nearest image. */
#pragma once
#include "cpu/atoms.h"
#include "cpu/perturbed_row.h"
#include "cpu/threads.h"

typedef struct {
    PerturbedRow *rows;
    int32_t *slots; /* all that stand in the rows, each once */
    Vec3 *force;    /* by slot; zero between steps */
    bool *is_listed;
    size_t n_rows, n_slots, row_capacity, slot_capacity, n_allocated;
} PerturbedList;

/* Each share lists the pairs of some of the perturbed atoms. */
void perturbed_lists_search(PerturbedList *lists, int n_shares, const PerturbedTables *tables, const Atoms *atoms,
                            Box box, double radius_nm);
void perturbed_list_destroy(PerturbedList *list);

/* sure_units, in this box. */
Vec3 sure_units_in(Box box, double distance_nm);
