/* The mdp's `morse = yes`: springs become Morse bonds. */
#include "io/top_morse.h"
#include "base/memory.h"
#include "io/top_search.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static const double UNLISTED_DEPTH_KJ_MOL = 400;

Status well_depths_read(WellDepths *depths, Origin asked_at, FileList *files, Error *err)
{
    const char *path = find_data_file("edissoc.dat", files);
    if (!path) {
        error_cause(err, asked_at,
                    "morse = yes needs GROMACS's edissoc.dat, which is neither here nor among the force fields");
        error_cure(err, "copy it into the current folder, or set GMXLIB to GROMACS's folder share/gromacs/top");
        return BAD_INPUT;
    }
    TRY(text_read(&depths->text, path, asked_at, err));
    for (char *line; (line = text_next_line(&depths->text));) {
        char *words[3];
        double depth;
        const size_t n_words = split_words(without_comment(line), words, COUNT(words));
        if (n_words == 0)
            continue;
        if (n_words != COUNT(words) || !parse_double(words[2], &depth) || depth < 0) {
            error_cause(err, depths->text.origin, "this is not the depth of a well");
            error_cure(err, "give two atom types and their bond's dissociation energy in kJ/mol");
            return BAD_INPUT;
        }
        RESERVE(depths->items, depths->capacity, depths->n + 1);
        depths->items[depths->n++] = (WellDepth){{words[0], words[1]}, depth};
    }
    return OK;
}

void well_depths_destroy(WellDepths *depths)
{
    text_destroy(&depths->text);
    free(depths->items);
}

/* The letters that two names begin with in common; their end counts as one. */
static int likeness(const char *a, const char *b)
{
    int n = 0;
    while (a[n] && toupper((unsigned char)a[n]) == toupper((unsigned char)b[n]))
        n++;
    return n + (!a[n] && !b[n]);
}

/* Of the same two types, or else of the last line that is more like them than those before. A line is turned round
 * only if it is no gain as it stands. */
static double depth_of(const WellDepths *depths, const char *const types[2])
{
    double depth = UNLISTED_DEPTH_KJ_MOL;
    int best_first = 0, best_second = 0;
    for (size_t i = 0; i < depths->n; i++) {
        const WellDepth *line = &depths->items[i];
        for (int way = 0; way < 2; way++)
            if (strcasecmp(line->types[0], types[way]) == 0 && strcasecmp(line->types[1], types[1 - way]) == 0)
                return line->depth_kj_mol;
        for (int way = 0; way < 2; way++) {
            const int first = likeness(line->types[0], types[way]), second = likeness(line->types[1], types[1 - way]);
            if (first < best_first || second < best_second || first + second == best_first + best_second)
                continue;
            if (first > 0 && second > 0) {
                depth = line->depth_kj_mol;
                best_first = first;
                best_second = second;
            }
            break;
        }
    }
    return depth;
}

static TermValues morse_of(TermValues spring, double depth_kj_mol)
{
    return (TermValues){{spring.value[0], depth_kj_mol, sqrt(spring.value[1] / (2 * depth_kj_mol))}};
}

void convert_to_morse(Molecule *molecule, const ForceField *force_field, const WellDepths *depths)
{
    for (size_t k = 0; k < COUNT(SIZED_BONDS); k++) {
        if (SIZED_BONDS[k] == TERM_MORSE)
            continue;
        Interactions *bonds = &molecule->lists[SIZED_BONDS[k]];
        size_t n_kept = 0;
        for (size_t i = 0; i < bonds->n; i++) {
            Interaction bond = bonds->items[i];
            const char *const types[] = {
                dictionary_name(&force_field->type_names, molecule->atoms[bond.atoms[0]].type),
                dictionary_name(&force_field->type_names, molecule->atoms[bond.atoms[1]].type)};
            const double depth = depth_of(depths, types);
            if (depth == 0 || bond.values.value[1] < 0 || bond.values_b.value[1] < 0) {
                bonds->items[n_kept++] = bond;
                continue;
            }
            bond.values = morse_of(bond.values, depth);
            bond.values_b = morse_of(bond.values_b, depth);
            interactions_add(&molecule->lists[TERM_MORSE], bond);
        }
        bonds->n = n_kept;
    }
}
