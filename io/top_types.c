/* The parameters that a force field gives to tuples of atom types. */
#include "io/top_types.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MULTIPLE_PROPER_FUNCTION = 9, MAX_BLOCK_LINES = 100 };

static bool same_tuple(TypeTuple a, TypeTuple b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static TypeTuple reverse_of(TypeTuple tuple)
{
    TypeTuple reversed = tuple;
    for (int k = 0; k < tuple.n; k++)
        reversed.types[k] = tuple.types[tuple.n - 1 - k];
    return reversed;
}

/* The same for both directions. */
static TypeTuple key_of(TypeTuple tuple)
{
    for (int k = 0, last = tuple.n - 1; k < last; k++, last--)
        if (tuple.types[k] != tuple.types[last])
            return tuple.types[k] < tuple.types[last] ? tuple : reverse_of(tuple);
    return tuple;
}

/* A bit for each place. */
static unsigned wildcards_of(TypeTuple tuple)
{
    unsigned places = 0;
    for (int k = 0; k < tuple.n; k++)
        places |= (unsigned)(tuple.types[k] == ANY_TYPE) << k;
    return places;
}

static size_t count_equal_lines(const TypeTable *table, const TypeBlock *block, TwoStates values)
{
    const TwoStates *lines = &table->lines[block->first_line];
    size_t count = 0;
    for (size_t i = 0; i < block->n_lines; i++)
        count += same_values(lines[i].a, values.a) && same_values(lines[i].b, values.b);
    return count;
}

static void append_line(TypeTable *table, TypeBlock *block, TwoStates values)
{
    RESERVE(table->lines, table->line_capacity, table->n_lines + 1);
    table->lines[table->n_lines++] = values;
    block->n_lines++;
}

static Status extend_block(TypeTable *table, TypeBlock *block, TwoStates values, const Line *line, Error *err)
{
    if (block->n_lines == MAX_BLOCK_LINES) {
        error_cause(err, line->origin, "one dihedral type has more than %d lines", MAX_BLOCK_LINES);
        error_cure(err, "give one line for each multiplicity");
        return BAD_INPUT;
    }
    if (count_equal_lines(table, block, values) > 0) {
        Error *warning = remarks_add(line->remarks, WARNING);
        error_cause(warning, line->origin, "this dihedral type repeats a line just above it, so the term counts twice");
        error_cure(warning, "remove one of the lines, unless twice is what you mean");
    }
    append_line(table, block, values);
    return OK;
}

Status types_add(TypeTable *table, TypeTuple tuple, const Form *form, TwoStates values, const Line *line, Error *err)
{
    const TypeTuple key = key_of(tuple);
    const size_t n_before = table->tuples.n;
    const size_t number = (size_t)dictionary_add(&table->tuples, &key, sizeof key);
    RESERVE(table->blocks, table->block_capacity, table->tuples.n);
    TypeBlock *block = &table->blocks[number];
    if (number == n_before) {
        table->wildcard_patterns |= 1U << wildcards_of(tuple) | 1U << wildcards_of(reverse_of(tuple));
        *block = (TypeBlock){.as_written = tuple, .first_line = table->n_lines, .origin = line->origin};
        append_line(table, block, values);
        return OK;
    }
    const bool adds_up = form->kind == TERM_PROPER && form->function == MULTIPLE_PROPER_FUNCTION;
    if (adds_up && number + 1 == n_before && same_tuple(tuple, block->as_written))
        return extend_block(table, block, values, line, err);
    if (count_equal_lines(table, block, values) == block->n_lines)
        return OK;
    if (adds_up) {
        error_cause(err, line->origin, "this dihedral type already has a different block of lines at %s:%d",
                    block->origin.file, block->origin.line);
        error_cure(err, "keep one block, with its lines adjacent and its atom types in one direction");
        return BAD_INPUT;
    }
    Error *warning = remarks_add(line->remarks, WARNING);
    error_cause(warning, line->origin, "this line replaces the parameters that %s:%d gave to the same %s",
                block->origin.file, block->origin.line, form->name);
    error_cure(warning, "remove one of the two%s",
               form->kind == TERM_PROPER ? ", or use function 9 on adjacent lines to add terms up" : "");
    for (size_t i = 0; i < block->n_lines; i++)
        table->lines[block->first_line + i] = values;
    block->origin = line->origin;
    return OK;
}

TypeMatch types_find(const TypeTable *table, TypeTuple tuple)
{
    TypeMatch best = {0};
    int64_t best_rank = INT64_MAX;
    const unsigned n_masks = tuple.n == MAX_TUPLE ? 1U << MAX_TUPLE : 1;
    for (unsigned wildcards = 0; wildcards < n_masks; wildcards++) {
        TypeTuple pattern = tuple;
        for (int k = 0; k < tuple.n; k++)
            if (wildcards >> k & 1)
                pattern.types[k] = ANY_TYPE;
        if (!(table->wildcard_patterns >> wildcards_of(pattern) & 1))
            continue;
        const TypeTuple key = key_of(pattern);
        const int64_t number = dictionary_find(&table->tuples, &key, sizeof key);
        if (number == ABSENT)
            continue;
        const TypeBlock *block = &table->blocks[number];
        const int64_t rank = ((int64_t)__builtin_popcount(wildcards) << 32) + 2 * number +
                             !same_tuple(pattern, block->as_written); /* forwards before backwards */
        if (rank < best_rank) {
            best_rank = rank;
            best = (TypeMatch){&table->lines[block->first_line], block->n_lines, pattern};
        }
        if (wildcards == 0)
            break;
    }
    return best;
}

void types_destroy(TypeTable *table)
{
    dictionary_destroy(&table->tuples);
    free(table->blocks);
    free(table->lines);
    *table = (TypeTable){0};
}
