/* The parameters that a force field gives to tuples of atom types. A tuple matches in either direction. */
#pragma once
#include "base/dictionary.h"
#include "io/top_forms.h"

enum { ANY_TYPE = -1, MAX_TUPLE = 4 };

typedef struct {
    int32_t n;
    int32_t types[MAX_TUPLE]; /* zero past the first n */
} TypeTuple;

/* Only dihedrals of function 9 have more than one line in a block. */
typedef struct {
    TypeTuple as_written;
    size_t first_line, n_lines;
    Origin origin;
} TypeBlock;

/* Of one kind. A zeroed table is empty. */
typedef struct {
    Dictionary tuples;
    unsigned wildcard_patterns; /* a bit for each set of places at which some tuple has its wildcards */
    TypeBlock *blocks;          /* by the number of the tuple */
    size_t block_capacity;
    TwoStates *lines;
    size_t n_lines, line_capacity;
} TypeTable;

typedef struct {
    const TwoStates *values;
    size_t n;        /* 0 without a match */
    TypeTuple tuple; /* as it matched, in the direction of the question, with its wildcards */
} TypeMatch;

Status types_add(TypeTable *table, TypeTuple tuple, const Form *form, TwoStates values, const Line *line, Error *err);

/* Among dihedral types, the one with the fewest wildcards wins, and then the first. */
TypeMatch types_find(const TypeTable *table, TypeTuple tuple);

void types_destroy(TypeTable *table);
