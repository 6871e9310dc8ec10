/* Reads a .top file into a System, by the same stages as grompp. */
#include "io/topology.h"
#include "base/memory.h"
#include "io/top_constraints.h"
#include "io/top_exclusions.h"
#include "io/top_masses.h"
#include "io/top_sections.h"
#include "io/top_sites.h"

#include <stdlib.h>

static Status check_supported(const Molecule *molecule, Remarks *remarks, Error *err)
{
    if (molecule->nmr_restraints.file)
        error_cause(remarks_add(remarks, NOTE), molecule->nmr_restraints,
                    "the distance or orientation restraints of %s are left out, since the mdp does not turn them on",
                    molecule->name);
    if (!molecule->unsupported.what)
        return OK;
    const bool is_section = molecule->unsupported.is_section;
    error_cause(err, molecule->unsupported.origin, "%s%s%s of molecule type %s is not supported",
                is_section ? "[ " : "the ", molecule->unsupported.what, is_section ? " ]" : "", molecule->name);
    error_cure(err,
               "run this system with gmx mdrun, or do without it (if a `define` in the mdp turns it on, remove that)");
    return BAD_INPUT;
}

static Status complete_molecule(Molecule *molecule, const ForceField *force_field, ConstraintChoice constraints,
                                Remarks *remarks, Error *err)
{
    TRY(check_supported(molecule, remarks, err));
    TRY(find_exclusions(molecule, err));
    constrain_bonds(molecule, constraints);
    TRY(resolve_sites(molecule, force_field, err));
    return check_constraints(molecule, remarks, err);
}

static Status check_atom_count(const Topology *topology, const TopologyOptions *options, Error *err)
{
    if (topology->n_atoms == 0) {
        error_cause(err, (Origin){options->path, 0}, "the topology lists no molecules");
        error_cure(err, "check that it is a whole .top file, which ends with [ system ] and [ molecules ]");
        return BAD_INPUT;
    }
    if (options->n_atoms != 0 && options->n_atoms != topology->n_atoms) {
        error_cause(err, options->n_atoms_origin, "the structure has %d atoms, but %s has %lld", options->n_atoms,
                    options->path, (long long)topology->n_atoms);
        error_cure(err, "make the counts under [ molecules ] match the structure");
        return BAD_INPUT;
    }
    return OK;
}

static void warn_of_gromos(const Preprocessor *preprocessor, const char *path, Remarks *remarks)
{
    if (!preprocessor_defines(preprocessor, "_FF_GROMOS96"))
        return;
    Error *warning = remarks_add(remarks, WARNING);
    error_cause(warning, (Origin){path, 0},
                "GROMOS force fields were fitted with a twin-range cut-off; with a single one, properties such as the "
                "density may differ from those intended");
    error_cure(warning, "check the properties that you need, or choose another force field");
}

static Status read_stages(System *system, Topology *topology, Preprocessor *preprocessor,
                          const TopologyOptions *options, Remarks *remarks, Error *err)
{
    TRY(read_sections(topology, &system->title, preprocessor, remarks, err));
    if (!system->title)
        system->title = copy_string("");
    TRY(check_atom_count(topology, options, err));
    for (size_t m = 0; m < topology->n_molecules; m++)
        if (topology->molecules[m].n_copies > 0)
            TRY(complete_molecule(&topology->molecules[m], &topology->force_field, options->constraints, remarks, err));
    TRY(repartition_masses(topology->molecules, topology->n_molecules, options->mass_repartition_factor,
                           options->mass_repartition_origin, remarks, err));
    check_time_step(topology->molecules, topology->n_molecules, options->dt_ps, options->dt_origin, remarks);
    warn_of_gromos(preprocessor, options->path, remarks);
    return write_out_system(system, topology, err);
}

static void topology_destroy(Topology *topology)
{
    for (size_t m = 0; m < topology->n_molecules; m++)
        molecule_destroy(&topology->molecules[m]);
    free(topology->molecules);
    free(topology->blocks);
    dictionary_destroy(&topology->molecule_names);
    dictionary_destroy(&topology->labels);
    force_field_destroy(&topology->force_field);
}

Status topology_read(System *system, TopologyOptions options, FileList *files, Remarks *remarks, Error *err)
{
    *system = (System){0};
    Topology topology = {0};
    Preprocessor *preprocessor;
    Status status = preprocessor_open(&preprocessor, &options, files, remarks, err);
    if (status == OK)
        status = read_stages(system, &topology, preprocessor, &options, remarks, err);
    preprocessor_destroy(preprocessor);
    topology_destroy(&topology);
    return status;
}
