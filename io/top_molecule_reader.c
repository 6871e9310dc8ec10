/* What the readers of a molecule's lines share. */
#include "io/top_molecule_reader.h"

bool is_intermolecular(MoleculeReader reader)
{
    return reader.molecule == &reader.topology->intermolecular;
}

Atom atom_at(MoleculeReader reader, int32_t atom)
{
    const Atom stated = *atom_of_term(reader.topology, reader.molecule, atom);
    const Decoupling *decoupling = &reader.options->decoupling;
    return is_intermolecular(reader) && is_decoupled(topology_molecule(reader.topology, atom), decoupling)
               ? decoupled_atom(stated, decoupling)
               : stated;
}

void report_once(MoleculeReader reader, Remarks *remarks, Severity severity, const Error *text)
{
    const size_t n_before = reader.reported->n;
    if ((size_t)dictionary_add_name(reader.reported, text->cause) == n_before)
        *remarks_add(remarks, severity) = *text;
}

void report_gap(MoleculeReader reader, Remarks *remarks, const Error *gap)
{
    reader.molecule->lacks_lines = true;
    report_once(reader, remarks, PROBLEM, gap);
}
