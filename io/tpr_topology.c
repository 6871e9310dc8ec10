/* The topology in a .tpr file. */
#include "io/tpr_topology.h"
#include "base/memory.h"
#include "io/input_limits.h"
#include "io/top_constraints.h"
#include "io/top_exclusions.h"
#include "io/top_sites.h"
#include "io/top_state_b.h"
#include "io/tpr_functions.h"

#include <stdlib.h>
#include <string.h>

enum { PARTICLE_CODE_SHELL = 2, PARTICLE_CODE_SITE = 4, N_PARTICLE_CODES = 5 };

/* The fewest bytes that an item can take. */
enum { SYMBOL_BYTES = 8, ATOM_BYTES = 44, RESIDUE_BYTES = 9, MOLECULE_BYTES = 400, BLOCK_BYTES = 20 };

typedef struct {
    TprCursor *in;
    TprSymbols symbols;
    TprParameterTable parameters;
    Topology *topology;
} Reader;

static int32_t add_symbol(Reader *reader, Dictionary *dictionary)
{
    const TprString name = tpr_symbol(reader->in, reader->symbols);
    return dictionary_add(dictionary, name.letters, (size_t)name.n);
}

/* Leaves the index of the residue in place of its number. */
static void read_atom(Reader *reader, Molecule *molecule, Atom *atom, size_t n_residues)
{
    TprCursor *in = reader->in;
    atom->origin = in->origin;
    atom->type = atom->type_b = ABSENT;
    atom->mass_u = tpr_real(in);
    atom->charge_e = tpr_real(in);
    atom->mass_b_u = tpr_real(in);
    atom->charge_b_e = tpr_real(in);
    atom->lj_type = (int32_t)tpr_unsigned(in, sizeof(uint16_t));
    atom->lj_type_b = (int32_t)tpr_unsigned(in, sizeof(uint16_t));
    tpr_expect(in, (size_t)MAX(atom->lj_type, atom->lj_type_b) < reader->topology->n_lj_types, "an atom has no type");
    const int32_t particle = tpr_index(in, N_PARTICLE_CODES);
    atom->particle = particle == PARTICLE_CODE_SITE ? PARTICLE_SITE : PARTICLE_ATOM;
    if (particle == PARTICLE_CODE_SHELL)
        molecule_mark_unsupported(molecule, "shell particle (ptype S in [ atomtypes ])", false, in->origin);
    atom->label.residue_number = tpr_index(in, n_residues);
    tpr_skip(in, 1, 0); /* the atomic number */
}

static void read_atoms(Reader *reader, Molecule *molecule)
{
    TprCursor *in = reader->in;
    Dictionary *labels = &reader->topology->labels;
    const size_t n = molecule->n_atoms = tpr_count(in, ATOM_BYTES), n_residues = tpr_count(in, RESIDUE_BYTES);
    Atom *atoms = molecule->atoms = NEW(Atom, n);
    for (size_t i = 0; i < n; i++)
        read_atom(reader, molecule, &atoms[i], n_residues);
    for (size_t i = 0; i < n; i++)
        atoms[i].label.name = add_symbol(reader, labels);
    tpr_skip(in, 2 * n, 0); /* the names of the types */
    AtomLabel *residues = NEW(AtomLabel, n_residues);
    for (size_t r = 0; r < n_residues; r++) {
        residues[r].residue_name = add_symbol(reader, labels);
        residues[r].residue_number = tpr_int(in);
        tpr_take(in, 1, 1); /* the insertion code */
    }
    for (size_t i = 0; i < n && !in->fault; i++) {
        const AtomLabel residue = residues[atoms[i].label.residue_number];
        atoms[i].label = (AtomLabel){atoms[i].label.name, residue.residue_name, residue.residue_number};
    }
    free(residues);
}

/* Where each atom's partners start, then the partners. Every pair stands twice. */
static void read_exclusions(TprCursor *in, Molecule *molecule)
{
    const size_t n_lists = tpr_count(in, TPR_INT_BYTES), n_partners = tpr_count(in, TPR_INT_BYTES);
    tpr_expect(in, n_lists == molecule->n_atoms, "atoms lack exclusions");
    size_t *start = NEW(size_t, n_lists + 1);
    for (size_t i = 0; i <= n_lists; i++) {
        start[i] = (size_t)tpr_index(in, n_partners + 1);
        tpr_expect(in, i == 0 ? start[i] == 0 : start[i] >= start[i - 1], "exclusions are out of order");
    }
    tpr_expect(in, start[n_lists] == n_partners, "exclusions belong to no atom");
    for (int32_t i = 0; (size_t)i < n_lists && !in->fault; i++)
        for (size_t k = start[i]; k < start[i + 1]; k++) {
            const int32_t j = tpr_index(in, n_lists);
            if (j > i)
                atom_pairs_add(&molecule->stated_exclusions, i, j);
        }
    free(start);
}

static void read_molecules(Reader *reader)
{
    TprCursor *in = reader->in;
    Topology *topology = reader->topology;
    const size_t n = tpr_count(in, MOLECULE_BYTES);
    topology->molecules = NEW(Molecule, n);
    while (topology->n_molecules < n && !in->fault) {
        Molecule *molecule = &topology->molecules[topology->n_molecules++];
        molecule->name = dictionary_name(&topology->molecule_names, add_symbol(reader, &topology->molecule_names));
        molecule->labels = &topology->labels;
        molecule->origin = in->origin;
        read_atoms(reader, molecule);
        tpr_read_interactions(in, &reader->parameters, topology, molecule);
        tpr_skip(in, tpr_count(in, TPR_INT_BYTES) + 1, 0); /* charge groups */
        read_exclusions(in, molecule);
    }
}

/* Returns whether the file has them. */
static bool read_places(TprCursor *in, AtomRange block, int32_t n_atoms, bool needed, double (**places)[3])
{
    const size_t n = tpr_count(in, 3 * in->real_bytes);
    tpr_expect(in, n == (size_t)block.n || (n == 0 && !needed), "restrained atoms lack their places");
    if (n == 0 || in->fault)
        return false;
    if (!*places)
        *places = allocate((size_t)n_atoms, sizeof **places);
    for (int32_t i = 0; i < block.n; i++)
        tpr_vector(in, (*places)[block.first + i]);
    return true;
}

static void read_references(TprCursor *in, const Molecule *molecule, AtomRange block, int32_t n_atoms, System *system,
                            AtomRanges *restrained)
{
    const bool needed = molecule->lists[TERM_POSITION_RESTRAINT].n + molecule->lists[TERM_FLAT_BOTTOMED].n > 0;
    const bool has_a = read_places(in, block, n_atoms, needed, &system->reference_nm);
    if (has_a)
        restrained->items[restrained->n++] = block;
    read_places(in, block, n_atoms, has_a, &system->reference_b_nm);
}

static Status read_blocks(Reader *reader, int32_t n_atoms, System *system, AtomRanges *restrained, Error *err)
{
    TprCursor *in = reader->in;
    Topology *topology = reader->topology;
    const size_t n = tpr_count(in, BLOCK_BYTES);
    restrained->items = NEW(AtomRange, n);
    for (size_t b = 0; b < n; b++) {
        MoleculeBlock block = {.molecule = (size_t)tpr_index(in, topology->n_molecules)};
        block.n_copies = tpr_index(in, (size_t)n_atoms + 1);
        tpr_skip(in, 1, 0); /* the atoms in a molecule, again */
        if (in->fault)
            return OK;
        const Molecule *molecule = &topology->molecules[block.molecule];
        const int64_t first = topology->n_atoms, size = block.n_copies * (int64_t)molecule->n_atoms;
        if (!tpr_expect(in, first + size <= n_atoms, "the molecules have more atoms than the system"))
            return OK;
        TRY(topology_add_block(topology, block, in->origin, err));
        read_references(in, molecule, (AtomRange){(int32_t)first, (int32_t)size}, n_atoms, system, restrained);
    }
    tpr_expect(in, tpr_int(in) == n_atoms && topology->n_atoms == n_atoms, "atoms belong to no molecule");
    return OK;
}

static void read_intermolecular(Reader *reader)
{
    Molecule *between = &reader->topology->intermolecular;
    between->name = "[ intermolecular_interactions ]";
    if (tpr_bool(reader->in))
        tpr_read_interactions(reader->in, &reader->parameters, reader->topology, between);
    for (int kind = N_TERM_KINDS; kind < N_KINDS; kind++)
        tpr_expect(reader->in, between->lists[kind].n == 0, "a constraint or a site joins molecules");
}

/* Each point holds the energy and three derivatives. */
static void read_cmaps(TprCursor *in, Topology *topology)
{
    const size_t n_maps = tpr_count(in, 4 * in->real_bytes), n = tpr_count(in, n_maps > 0);
    TprCursor ahead = *in;
    if (n_maps == 0 ||
        !tpr_expect(in, n >= MIN_CMAP_POINTS && n <= MAX_CMAP_POINTS, "a map has too few or too many points") ||
        !tpr_expect(in, tpr_take(&ahead, n * n, n_maps * 4 * in->real_bytes), "a map is cut"))
        return;
    topology->cmaps = NEW(Cmap, n_maps);
    while (topology->n_cmaps < n_maps) {
        const Cmap map = topology->cmaps[topology->n_cmaps++] = (Cmap){(int)n, NEW(double, n *n)};
        for (size_t i = 0; i < n * n; i++) {
            map.energy[i] = tpr_real(in);
            tpr_skip(in, 0, 3);
        }
    }
}

static void check_cmap_terms(TprCursor *in, const Molecule *molecule, size_t n_maps)
{
    const Interactions *terms = &molecule->lists[TERM_CMAP];
    for (size_t i = 0; i < terms->n; i++) {
        const double map = terms->items[i].values.value[0];
        tpr_expect(in, map >= 0 && map < (double)n_maps, "a CMAP term has no map");
    }
}

static Status read_parts(Reader *reader, int32_t n_atoms, System *system, AtomRanges *restrained, TprGroups *groups,
                         Remarks *remarks, Error *err)
{
    TprCursor *in = reader->in;
    Topology *topology = reader->topology;
    in->part = "topology";
    reader->symbols.n = tpr_count(in, SYMBOL_BYTES);
    reader->symbols.items = NEW(TprString, reader->symbols.n);
    for (size_t i = 0; i < reader->symbols.n; i++) {
        reader->symbols.items[i] = tpr_string(in);
        tpr_expect(in, reader->symbols.items[i].n <= MAX_NAME_BYTES, "a name is too long");
    }
    const TprString title = tpr_symbol(in, reader->symbols);
    system->title = memcpy(NEW(char, (size_t)title.n + 1), title.letters, (size_t)title.n);
    tpr_read_parameters(in, &reader->parameters, topology, remarks);
    read_molecules(reader);
    TRY(read_blocks(reader, n_atoms, system, restrained, err));
    read_intermolecular(reader);
    if (in->version < TPR_ATOMIC_NUMBERS_DROPPED)
        tpr_skip(in, tpr_count(in, TPR_INT_BYTES), 0);
    read_cmaps(in, topology);
    for (size_t m = 0; m < topology->n_molecules; m++)
        check_cmap_terms(in, &topology->molecules[m], topology->n_cmaps);
    check_cmap_terms(in, &topology->intermolecular, topology->n_cmaps);
    tpr_read_groups(in, reader->symbols, n_atoms, groups);
    /* Atoms that another method computes. Only settings that tarn refuses put any here. */
    if (in->version >= TPR_EXCLUSION_GROUP)
        tpr_skip(in, (size_t)tpr_int64(in), 0);
    return tpr_status(in, err);
}

static Status complete_molecule(Molecule *molecule, Remarks *remarks, Error *err)
{
    TRY(find_exclusions(molecule, err));
    TRY(check_sites(molecule, err));
    TRY(check_rigid_masses(molecule, err));
    TRY(check_perturbed_terms(molecule, err));
    return check_constraints(molecule, remarks, err);
}

void tpr_write_out(System *system, Topology *topology, bool free_energy, Origin origin, Remarks *remarks)
{
    Error failure, *err = &failure;
    if (!free_energy) {
        free(system->reference_b_nm);
        system->reference_b_nm = NULL;
        for (size_t m = 0; m < topology->n_molecules; m++)
            drop_state_b(&topology->molecules[m]);
        drop_state_b(&topology->intermolecular);
    }
    for (Molecule *molecule = topology->molecules; molecule < topology->molecules + topology->n_molecules; molecule++) {
        if (molecule->n_copies == 0)
            continue;
        report_unsupported(molecule, "molecule type ", remarks);
        if (molecule->n_unsupported == 0)
            remarks_survive(remarks, complete_molecule(molecule, remarks, err), err);
    }
    report_unsupported(&topology->intermolecular, "", remarks);
    remarks_survive(remarks, check_perturbed_terms(&topology->intermolecular, err), err);
    if (remarks_count(remarks, PROBLEM) == 0)
        remarks_survive(remarks, write_out_system(system, topology, origin, err), err);
}

Status tpr_read_molecules(TprCursor *in, int32_t n_atoms, Topology *topology, System *system, AtomRanges *restrained,
                          TprGroups *groups, Remarks *remarks, Error *err)
{
    Reader reader = {.in = in, .topology = topology};
    const Status status = read_parts(&reader, n_atoms, system, restrained, groups, remarks, err);
    free(reader.symbols.items);
    free(reader.parameters.items);
    return status;
}
