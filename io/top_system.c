/* Writes out every copy of every molecule as one System. */
#include "io/top_system.h"
#include "base/memory.h"
#include "base/printable.h"
#include "io/input_limits.h"
#include "model/perturbed_atoms.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Terms, constraints, sites and exclusions. A protein has a few tens for each atom. */
enum { INTERACTIONS_IN_ANY_CASE = 10000000, MAX_INTERACTIONS_AN_ATOM = 500 };

/* What all copies of a molecule share: the System's number for each atom's type and each term's values. */
typedef struct {
    const Molecule *molecule;
    size_t n_copies;
    int32_t *lj_type; /* in state A, then in B, for each atom */
    int32_t *values[N_TERM_KINDS], *values_b[N_TERM_KINDS];
    bool is_perturbed[N_TERM_KINDS];
    AtomPairs bonds;
} Pattern;

/* In the order of their first use, which a .tpr file keeps too. The last holds the terms between molecules. */
typedef struct {
    Pattern *items;
    size_t n;
    Pattern **of_molecule;
} Patterns;

Status topology_add_block(Topology *topology, MoleculeBlock block, Origin origin, Error *err)
{
    Molecule *molecule = &topology->molecules[block.molecule];
    if (molecule->n_atoms == 0) {
        error_cause(err, molecule->origin, "molecule type %s has no atoms", molecule->name);
        error_cure(err, "list them in [ atoms ], after this line");
        return BAD_INPUT;
    }
    const int64_t n_atoms = topology->n_atoms + block.n_copies * (int64_t)molecule->n_atoms;
    if (block.n_copies < 0) {
        error_cause(err, origin, "the system cannot hold %d copies of %s", block.n_copies, molecule->name);
        error_cure(err, "give 0 or more copies");
        return BAD_INPUT;
    }
    TRY(limit_atoms(n_atoms, origin, err));
    block.first_atom = (int32_t)topology->n_atoms;
    molecule->n_copies += block.n_copies;
    topology->n_atoms = n_atoms;
    RESERVE(topology->blocks, topology->block_capacity, topology->n_blocks + 1);
    topology->blocks[topology->n_blocks++] = block;
    return OK;
}

static const MoleculeBlock *block_of(const Topology *topology, int32_t atom)
{
    size_t low = 0; /* becomes the last block that starts at or before the atom */
    for (size_t high = topology->n_blocks; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(topology->blocks[middle].first_atom <= atom ? &low : &high) = middle;
    }
    return &topology->blocks[low];
}

const Molecule *topology_molecule(const Topology *topology, int32_t atom)
{
    return &topology->molecules[block_of(topology, atom)->molecule];
}

const Atom *topology_atom(const Topology *topology, int32_t atom)
{
    const MoleculeBlock *block = block_of(topology, atom);
    const Molecule *molecule = &topology->molecules[block->molecule];
    return &molecule->atoms[(size_t)(atom - block->first_atom) % molecule->n_atoms];
}

const Atom *atom_of_term(const Topology *topology, const Molecule *molecule, int32_t atom)
{
    return molecule == &topology->intermolecular ? topology_atom(topology, atom) : &molecule->atoms[atom];
}

static int by_atoms(const void *left, const void *right)
{
    const AtomPair *a = left, *b = right;
    return a->i != b->i ? a->i - b->i : a->j - b->j;
}

static AtomPairs distinct_bonds(const Molecule *molecule)
{
    AtomPairs bonds = molecule_chemical_bonds(molecule, true);
    if (bonds.n == 0)
        return bonds;
    for (AtomPair *bond = bonds.items; bond < bonds.items + bonds.n; bond++)
        *bond = (AtomPair){MIN(bond->i, bond->j), MAX(bond->i, bond->j)};
    qsort(bonds.items, bonds.n, sizeof *bonds.items, by_atoms);
    size_t n = 1;
    for (size_t b = 1; b < bonds.n; b++)
        if (by_atoms(&bonds.items[b], &bonds.items[n - 1]) != 0)
            bonds.items[n++] = bonds.items[b];
    bonds.n = n;
    return bonds;
}

static Pattern *add_pattern(Patterns *patterns, const Molecule *molecule, size_t n_copies)
{
    Pattern *pattern = &patterns->items[patterns->n++];
    *pattern = (Pattern){.molecule = molecule,
                         .n_copies = n_copies,
                         .lj_type = NEW(int32_t, 2 * molecule->n_atoms),
                         .bonds = distinct_bonds(molecule)};
    for (int kind = 0; kind < N_TERM_KINDS; kind++) {
        pattern->values[kind] = NEW(int32_t, molecule->lists[kind].n);
        pattern->values_b[kind] = NEW(int32_t, molecule->lists[kind].n);
    }
    return pattern;
}

static Patterns patterns_of(const Topology *topology)
{
    Patterns patterns = {NEW(Pattern, topology->n_molecules + 1), 0, NEW(Pattern *, topology->n_molecules)};
    for (size_t b = 0; b < topology->n_blocks; b++) {
        const size_t m = topology->blocks[b].molecule;
        if (topology->blocks[b].n_copies > 0 && !patterns.of_molecule[m])
            patterns.of_molecule[m] =
                add_pattern(&patterns, &topology->molecules[m], (size_t)topology->molecules[m].n_copies);
    }
    add_pattern(&patterns, &topology->intermolecular, 1);
    return patterns;
}

static void patterns_destroy(Patterns patterns)
{
    for (Pattern *pattern = patterns.items; pattern < patterns.items + patterns.n; pattern++) {
        free(pattern->lj_type);
        free(pattern->bonds.items);
        for (int kind = 0; kind < N_TERM_KINDS; kind++) {
            free(pattern->values[kind]);
            free(pattern->values_b[kind]);
        }
    }
    free(patterns.items);
    free(patterns.of_molecule);
}

static int32_t key_as_int(const Dictionary *dictionary, size_t number)
{
    int32_t key;
    memcpy(&key, dictionary->keys[number].bytes, sizeof key);
    return key;
}

/* `types` lists the topology's types in use. Those with equal rows become one, and `merged` tells which. */
static void fill_lj_matrix(System *system, const Topology *topology, const Dictionary *types, int32_t *merged)
{
    const size_t n = types->n;
    Dictionary rows = {0};
    double *row = NEW(double, 2 * n);
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n; j++) {
            const size_t pair = (size_t)key_as_int(types, i) * topology->n_lj_types + (size_t)key_as_int(types, j);
            row[2 * j] = topology->c6[pair];
            row[2 * j + 1] = topology->c12[pair];
        }
        merged[i] = dictionary_add(&rows, row, 2 * n * sizeof *row);
    }
    system->n_lj_types = (int32_t)rows.n;
    system->c6 = NEW(double, rows.n *rows.n);
    system->c12 = NEW(double, rows.n *rows.n);
    for (size_t i = 0; i < rows.n; i++) {
        memcpy(row, rows.keys[i].bytes, rows.keys[i].n_bytes);
        for (size_t j = 0; j < n; j++) {
            system->c6[i * rows.n + (size_t)merged[j]] = row[2 * j];
            system->c12[i * rows.n + (size_t)merged[j]] = row[2 * j + 1];
        }
    }
    free(row);
    dictionary_destroy(&rows);
}

static void share_lj_types(System *system, const Topology *topology, Patterns patterns)
{
    Dictionary types = {0};
    for (Pattern *pattern = patterns.items; pattern < patterns.items + patterns.n; pattern++)
        for (size_t i = 0; i < pattern->molecule->n_atoms; i++) {
            const Atom *atom = &pattern->molecule->atoms[i];
            pattern->lj_type[2 * i] = dictionary_add(&types, &atom->lj_type, sizeof atom->lj_type);
            pattern->lj_type[2 * i + 1] = dictionary_add(&types, &atom->lj_type_b, sizeof atom->lj_type_b);
        }
    int32_t *merged = NEW(int32_t, types.n);
    fill_lj_matrix(system, topology, &types, merged);
    for (Pattern *pattern = patterns.items; pattern < patterns.items + patterns.n; pattern++)
        for (size_t i = 0; i < 2 * pattern->molecule->n_atoms; i++)
            pattern->lj_type[i] = merged[pattern->lj_type[i]];
    free(merged);
    dictionary_destroy(&types);
}

static void copy_cmaps(System *system, const Cmap *maps, const Dictionary *in_use)
{
    system->cmaps = NEW(Cmap, in_use->n);
    system->n_cmaps = in_use->n;
    for (size_t i = 0; i < in_use->n; i++) {
        const Cmap map = maps[key_as_int(in_use, i)];
        const size_t n_points = (size_t)map.n * (size_t)map.n;
        system->cmaps[i] = (Cmap){map.n, memcpy(NEW(double, n_points), map.energy, n_points * sizeof(double))};
    }
}

static bool is_perturbed_term(const Topology *topology, const Molecule *molecule, const Interaction *term)
{
    for (int k = 0; k < 2 && term->follows_atoms; k++)
        if (is_perturbed(atom_of_term(topology, molecule, term->atoms[k])))
            return true;
    return !same_values(term->values, term->values_b);
}

typedef struct {
    TermValues values;
    int32_t kind, is_of_state_b;
} ValuesKey;

/* Terms of one kind with equal values share an entry, but not across the states. */
static void share_term_values(System *system, const Topology *topology, Patterns patterns)
{
    Dictionary distinct = {0}, maps = {0};
    for (Pattern *pattern = patterns.items; pattern < patterns.items + patterns.n; pattern++)
        for (int kind = 0; kind < N_TERM_KINDS; kind++)
            for (size_t i = 0; i < pattern->molecule->lists[kind].n; i++) {
                const Interaction *term = &pattern->molecule->lists[kind].items[i];
                ValuesKey key = {term->values, kind, false};
                if (kind == TERM_CMAP)
                    key.values.value[0] =
                        dictionary_add(&maps, &(int32_t){(int32_t)key.values.value[0]}, sizeof(int32_t));
                pattern->values[kind][i] = pattern->values_b[kind][i] = dictionary_add(&distinct, &key, sizeof key);
                if (!is_perturbed_term(topology, pattern->molecule, term))
                    continue;
                key = (ValuesKey){term->values_b, kind, true};
                pattern->values_b[kind][i] = dictionary_add(&distinct, &key, sizeof key);
                pattern->is_perturbed[kind] = true;
            }
    system->term_values = NEW(TermValues, distinct.n);
    system->n_term_values = distinct.n;
    for (size_t i = 0; i < distinct.n; i++)
        memcpy(&system->term_values[i], distinct.keys[i].bytes, sizeof(TermValues));
    copy_cmaps(system, topology->cmaps, &maps);
    dictionary_destroy(&distinct);
    dictionary_destroy(&maps);
}

static void allocate_state_b(System *system, const size_t *counts, Patterns patterns)
{
    size_t n_perturbed = 0;
    for (const Pattern *pattern = patterns.items; pattern < patterns.items + patterns.n; pattern++) {
        for (size_t i = 0; i < pattern->molecule->n_atoms; i++)
            n_perturbed += pattern->n_copies * is_perturbed(&pattern->molecule->atoms[i]);
        for (int kind = 0; kind < N_TERM_KINDS; kind++)
            if (pattern->is_perturbed[kind] && !system->terms[kind].values_b)
                system->terms[kind].values_b = NEW(int32_t, counts[kind]);
    }
    system->perturbed = NEW(PerturbedAtom, n_perturbed);
}

static void allocate_lists(System *system, int64_t n_atoms, Patterns patterns)
{
    size_t counts[N_KINDS] = {0}, n_excluded = 0, n_molecules = 0, n_bonds = 0;
    for (const Pattern *pattern = patterns.items; pattern < patterns.items + patterns.n; pattern++) {
        const Molecule *molecule = pattern->molecule;
        for (int kind = 0; kind < N_KINDS; kind++)
            counts[MIN(kind, KIND_SITE)] += pattern->n_copies * molecule->lists[kind].n;
        if (molecule->n_atoms == 0)
            continue;
        n_excluded += pattern->n_copies * (size_t)molecule->exclusion_start[molecule->n_atoms];
        n_bonds += pattern->n_copies * pattern->bonds.n;
        n_molecules += pattern->n_copies;
    }
    system->charge_e = NEW(double, n_atoms);
    system->mass_u = NEW(double, n_atoms);
    system->lj_type = NEW(int32_t, n_atoms);
    system->labels = NEW(AtomLabel, n_atoms);
    system->exclusion_start = NEW(int64_t, n_atoms + 1);
    system->excluded = NEW(int32_t, n_excluded);
    system->lists_restraints = NEW(bool, n_molecules);
    system->molecule_start = NEW(int32_t, n_molecules + 1);
    for (int kind = 0; kind < N_TERM_KINDS; kind++) {
        system->terms[kind].atoms = NEW(int32_t, counts[kind] * (size_t)kind_arity(kind));
        system->terms[kind].values = NEW(int32_t, counts[kind]);
    }
    system->constraints = NEW(Constraint, counts[KIND_CONSTRAINT] + counts[KIND_DISTANCE_CONSTRAINT]);
    system->settles = NEW(Settle, counts[KIND_SETTLE]);
    system->sites = NEW(VirtualSite, counts[KIND_SITE]);
    system->bonds = NEW(AtomPair, n_bonds);
    system->has_connections = counts[KIND_CONNECTION] > 0;
    allocate_state_b(system, counts, patterns);
}

static void append_interaction(System *system, int kind, const Interaction *from, int32_t first_atom)
{
    const size_t arity = (size_t)kind_arity(kind);
    int32_t a[MAX_TERM_ATOMS] = {0};
    for (size_t k = 0; k < arity; k++)
        a[k] = first_atom + from->atoms[k];
    const double *value = from->values.value;
    if (kind < N_TERM_KINDS) {
        memcpy(system->terms[kind].atoms + arity * system->terms[kind].n++, a, arity * sizeof *a);
    } else if (kind == KIND_CONSTRAINT || kind == KIND_DISTANCE_CONSTRAINT) {
        const double change_nm = same_values(from->values, from->values_b) ? 0.0 : from->values_b.value[0] - value[0];
        system->constraints[system->n_constraints++] = (Constraint){{a[0], a[1]}, value[0], change_nm};
    } else if (kind == KIND_SETTLE) {
        system->settles[system->n_settles++] = (Settle){a[0], value[0], value[1]};
    } else if (is_site_kind(kind)) {
        system->sites[system->n_sites++] =
            (VirtualSite){a[0], {a[1], a[2], a[3], a[4]}, value[0], value[1], value[2], (SiteKind)(kind - KIND_SITE)};
    }
}

static void append_interactions(System *system, const Pattern *pattern, int32_t first_atom)
{
    for (int kind = 0; kind < N_KINDS; kind++)
        for (size_t i = 0; i < pattern->molecule->lists[kind].n; i++) {
            if (kind < N_TERM_KINDS)
                system->terms[kind].values[system->terms[kind].n] = pattern->values[kind][i];
            if (kind < N_TERM_KINDS && system->terms[kind].values_b)
                system->terms[kind].values_b[system->terms[kind].n] = pattern->values_b[kind][i];
            append_interaction(system, kind, &pattern->molecule->lists[kind].items[i], first_atom);
        }
}

static void append_molecule(System *system, const Pattern *pattern)
{
    const Molecule *molecule = pattern->molecule;
    const int32_t first = system->n_atoms;
    const int64_t first_exclusion = system->exclusion_start[first];
    for (size_t i = 0; i < molecule->n_atoms; i++) {
        const int32_t atom = system->n_atoms++;
        const Atom *from = &molecule->atoms[i];
        const int32_t *lj_type = &pattern->lj_type[2 * i];
        system->charge_e[atom] = from->charge_e;
        system->mass_u[atom] = from->mass_u;
        system->labels[atom] = from->label;
        system->lj_type[atom] = lj_type[0];
        if (is_perturbed(from))
            system->perturbed[system->n_perturbed++] = (PerturbedAtom){
                atom, {lj_type[0], lj_type[1]}, {from->charge_e, from->charge_b_e}, {from->mass_u, from->mass_b_u}};
        system->exclusion_start[atom + 1] = first_exclusion + molecule->exclusion_start[i + 1];
    }
    for (int64_t e = 0; e < molecule->exclusion_start[molecule->n_atoms]; e++)
        system->excluded[first_exclusion + e] = first + molecule->excluded[e];
    for (size_t b = 0; b < pattern->bonds.n; b++)
        system->bonds[system->n_bonds++] =
            (AtomPair){first + pattern->bonds.items[b].i, first + pattern->bonds.items[b].j};
    append_interactions(system, pattern, first);
    system->lists_restraints[system->n_molecules] = molecule->lists_position_restraints;
    system->molecule_start[++system->n_molecules] = system->n_atoms;
}

static bool is_one_residue(const System *system, int32_t molecule)
{
    const AtomLabel first = system->labels[system->molecule_start[molecule]];
    for (int32_t i = system->molecule_start[molecule]; i < system->molecule_start[molecule + 1]; i++)
        if (system->labels[i].residue_number != first.residue_number ||
            system->labels[i].residue_name != first.residue_name)
            return false;
    return true;
}

/* As in GROMACS, molecules of one residue are counted on from the highest number in the others, which keep theirs. */
static void number_small_molecules(System *system)
{
    if (system->n_molecules == 1)
        return;
    int64_t last = 0;
    for (int32_t m = 0; m < system->n_molecules; m++)
        if (!is_one_residue(system, m))
            for (int32_t i = system->molecule_start[m]; i < system->molecule_start[m + 1]; i++)
                last = MAX(last, system->labels[i].residue_number);
    for (int32_t m = 0; m < system->n_molecules; m++) {
        if (!is_one_residue(system, m))
            continue;
        last++;
        for (int32_t i = system->molecule_start[m]; i < system->molecule_start[m + 1]; i++)
            system->labels[i].residue_number = (int32_t)MIN(last, INT32_MAX);
    }
}

static double count_interactions(const Molecule *molecule)
{
    double n = molecule->exclusion_start ? (double)molecule->exclusion_start[molecule->n_atoms] : 0.0;
    for (int kind = 0; kind < N_KINDS; kind++)
        n += (double)molecule->lists[kind].n;
    return n;
}

static Status limit_interactions(const Topology *topology, Origin origin, Error *err)
{
    double n = count_interactions(&topology->intermolecular);
    for (size_t m = 0; m < topology->n_molecules; m++)
        n += (double)topology->molecules[m].n_copies * count_interactions(&topology->molecules[m]);
    if (n <= INTERACTIONS_IN_ANY_CASE + MAX_INTERACTIONS_AN_ATOM * (double)topology->n_atoms)
        return OK;
    error_cause(err, origin, "the system has %.0f terms and exclusions, and the limit is %d plus %d for each atom", n,
                INTERACTIONS_IN_ANY_CASE, MAX_INTERACTIONS_AN_ATOM);
    error_cure(err, "check nrexcl, and look for sections that are repeated");
    return BAD_INPUT;
}

/* Numbers that each fit a float may combine to one that does not. */
static Status check_values(const Molecule *molecule, Error *err)
{
    for (const Interactions *list = molecule->lists; list < molecule->lists + N_KINDS; list++)
        for (size_t i = 0; i < list->n; i++)
            for (int k = 0; k < 2 * MAX_TERM_VALUES; k++) {
                const double value = (k % 2 ? list->items[i].values_b : list->items[i].values).value[k / 2];
                if (fabs(value) <= FLT_MAX)
                    continue;
                error_cause(err, list->items[i].origin,
                            "a parameter of a term of %s comes to %g, which is out of range", molecule->name, value);
                error_cure(err, "check the signs and units of the term's parameters, and of its atoms' types");
                return BAD_INPUT;
            }
    return OK;
}

Status write_out_system(System *system, const Topology *topology, Origin origin, Error *err)
{
    TRY(limit_interactions(topology, origin, err));
    for (size_t m = 0; m < topology->n_molecules; m++)
        if (topology->molecules[m].n_copies > 0)
            TRY(check_values(&topology->molecules[m], err));
    TRY(check_values(&topology->intermolecular, err));
    const Patterns patterns = patterns_of(topology);
    share_lj_types(system, topology, patterns);
    share_term_values(system, topology, patterns);
    system->names = NEW(char *, topology->labels.n);
    for (; system->n_names < topology->labels.n; system->n_names++)
        system->names[system->n_names] =
            make_printable(copy_string(dictionary_name(&topology->labels, (int32_t)system->n_names)));
    allocate_lists(system, topology->n_atoms, patterns);
    for (size_t b = 0; b < topology->n_blocks; b++)
        for (int32_t copy = 0; copy < topology->blocks[b].n_copies; copy++)
            append_molecule(system, patterns.of_molecule[topology->blocks[b].molecule]);
    append_interactions(system, &patterns.items[patterns.n - 1], 0);
    number_small_molecules(system);
    set_perturbed_atoms_aside(system);
    patterns_destroy(patterns);
    return OK;
}

void topology_destroy(Topology *topology)
{
    for (size_t m = 0; m < topology->n_molecules; m++)
        molecule_destroy(&topology->molecules[m]);
    molecule_destroy(&topology->intermolecular);
    free(topology->molecules);
    free(topology->blocks);
    dictionary_destroy(&topology->molecule_names);
    dictionary_destroy(&topology->labels);
    free(topology->c6);
    free(topology->c12);
    for (size_t i = 0; i < topology->n_cmaps; i++)
        free(topology->cmaps[i].energy);
    free(topology->cmaps);
    *topology = (Topology){0};
}
