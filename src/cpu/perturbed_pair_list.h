/* The list of the pairs of perturbed atoms. A pair stands once, and acts through its nearest image. */
#pragma once
#include "cpu/atoms.h"
#include "cpu/threads.h"
#include "physics/perturbed_pair.h"

enum { MAX_ROW_PARTNERS = 256 };

/* A perturbed atom has as many rows as its partners need. */
typedef struct {
    Partner own;
    size_t first;
    int32_t n;
} PerturbedRow;

typedef struct {
    PerturbedRow *rows;
    Partner *partners;
    size_t n_rows, n_partners, row_capacity, partner_capacity;
} PerturbedList;

/* Each share lists the pairs of some of the perturbed atoms. */
void perturbed_lists_search(PerturbedList *lists, int n_shares, const PerturbedTables *tables, const Atoms *atoms,
                            Box box, double radius_nm);
void perturbed_list_destroy(PerturbedList *list);

bool box_is_thin_for(Box box, double distance_nm); /* is_thin_for */
