/* Orders the atoms of dihedrals as Amber's LEaP does. */
#include "io/top_leap.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name; /* of the matched type; a wildcard's is empty, and sorts first */
    int32_t type, atom;
} Corner;

static int by_name_then_atom(const void *left, const void *right)
{
    const Corner *a = left, *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name ? by_name : a->atom - b->atom;
}

static bool reads_backwards(const Corner c[4])
{
    const int outer = strcmp(c[0].name, c[3].name);
    return outer > 0 || (outer == 0 && strcmp(c[1].name, c[2].name) > 0);
}

/* Tells whether neither the improper's types nor its atom numbers are those of an earlier first, and then notes it. */
static bool claim_first(LeapHistory *history, TermKind kind, const Corner c[4])
{
    const int32_t types[] = {kind, c[0].type, c[1].type, c[2].type, c[3].type};
    const int32_t atoms[] = {kind, c[0].atom, c[1].atom, c[2].atom, c[3].atom};
    if (dictionary_find(&history->types, types, sizeof types) != ABSENT ||
        dictionary_find(&history->atoms, atoms, sizeof atoms) != ABSENT)
        return false;
    dictionary_add(&history->types, types, sizeof types);
    dictionary_add(&history->atoms, atoms, sizeof atoms);
    return true;
}

void leap_reorder(LeapHistory *history, const ForceField *force_field, TermKind kind, TypeMatch match, int32_t atoms[4])
{
    Corner written[4], c[4];
    for (int k = 0; k < 4; k++) {
        const int32_t type = match.tuple.types[k];
        written[k] =
            (Corner){type == ANY_TYPE ? "" : dictionary_name(&force_field->bonded_type_names, type), type, atoms[k]};
    }
    const bool reverse = match.values[0].a.value[1] != 0 && reads_backwards(written); /* not without a force constant */
    for (int k = 0; k < 4; k++)
        c[k] = written[reverse ? 3 - k : k];
    if ((kind == TERM_IMPROPER || kind == TERM_PERIODIC_IMPROPER) && !claim_first(history, kind, c)) {
        Corner outer[] = {c[0], c[1], c[3]}; /* the third atom is the centre */
        qsort(outer, 3, sizeof *outer, by_name_then_atom);
        c[0] = outer[0];
        c[1] = outer[1];
        c[3] = outer[2];
    }
    for (int k = 0; k < 4; k++)
        atoms[k] = c[k].atom;
}

void leap_history_destroy(LeapHistory *history)
{
    dictionary_destroy(&history->types);
    dictionary_destroy(&history->atoms);
}
