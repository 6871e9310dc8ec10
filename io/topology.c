/* Reads a .top file into a System, by the same stages as grompp. */
#include "io/topology.h"
#include "base/memory.h"
#include "io/top_constraints.h"
#include "io/top_decoupling.h"
#include "io/top_exclusions.h"
#include "io/top_lennard_jones.h"
#include "io/top_masses.h"
#include "io/top_morse.h"
#include "io/top_sections.h"
#include "io/top_site_geometry.h"
#include "io/top_sites.h"
#include "io/top_state_b.h"

#include <stdlib.h>

static Status complete_molecule(Molecule *molecule, const ForceField *force_field, const TopologyOptions *options,
                                const WellDepths *morse, Remarks *remarks, Error *err)
{
    TRY(find_exclusions(molecule, err));
    TRY(convert_to_constraints(molecule, options->constraints, err));
    if (morse)
        convert_to_morse(molecule, force_field, morse);
    TRY(derive_site_values(molecule, force_field, err));
    remove_constant_terms(molecule, remarks);
    TRY(check_sites(molecule, err));
    TRY(check_rigid_masses(molecule, err));
    if (!options->free_energy)
        drop_state_b(molecule);
    TRY(check_perturbed_terms(molecule, err));
    if (is_decoupled(molecule, &options->decoupling))
        TRY(decouple(molecule, &options->decoupling, force_field, err));
    return check_constraints(molecule, remarks, err);
}

static Status complete_molecules(Statement *statement, const TopologyOptions *options, FileList *files,
                                 Remarks *remarks, Error *err)
{
    Topology *topology = &statement->topology;
    WellDepths depths = {0};
    const Status status = options->morse ? well_depths_read(&depths, options->morse_origin, files, err) : OK;
    for (size_t m = 0; m < topology->n_molecules && status == OK; m++) {
        Molecule *molecule = &topology->molecules[m];
        if (molecule->n_copies == 0)
            continue;
        report_unsupported(molecule, "molecule type ", remarks);
        if (molecule->n_unsupported == 0 && !molecule->lacks_lines)
            remarks_survive(remarks,
                            complete_molecule(molecule, &statement->force_field, options,
                                              options->morse ? &depths : NULL, remarks, err),
                            err);
    }
    report_unsupported(&topology->intermolecular, "", remarks);
    if (!options->free_energy)
        drop_state_b(&topology->intermolecular);
    remarks_survive(remarks, check_perturbed_terms(&topology->intermolecular, err), err);
    well_depths_destroy(&depths);
    return status;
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

static void warn_of_dihedrals(const Topology *topology, Remarks *remarks)
{
    for (size_t m = 0; m < topology->n_molecules; m++)
        if (topology->molecules[m].n_copies > 0 && warn_of_moving_zero(&topology->molecules[m], remarks))
            return;
    warn_of_moving_zero(&topology->intermolecular, remarks);
}

static Status read_stages(System *system, Statement *statement, Preprocessor *preprocessor,
                          const TopologyOptions *options, FileList *files, Remarks *remarks, Error *err)
{
    Topology *topology = &statement->topology;
    const size_t n_problems_before = remarks_count(remarks, PROBLEM);
    if (options->decoupling.molecule_type)
        add_decoupled_type(&statement->force_field);
    TRY(read_sections(statement, options, preprocessor, remarks, err));
    if (!statement->lacks_molecules)
        remarks_survive(remarks, check_atom_count(topology, options, err), err);
    if (!statement->lacks_molecules && options->decoupling.molecule_type)
        remarks_survive(remarks, check_decoupling(topology, &options->decoupling, err), err);
    TRY(complete_molecules(statement, options, files, remarks, err));
    warn_of_gromos(preprocessor, options->path, remarks);
    if (remarks_count(remarks, PROBLEM) > n_problems_before)
        return remarks_verdict(remarks, err);
    warn_of_dihedrals(topology, remarks);
    TRY(repartition_masses(topology->molecules, topology->n_molecules, options->mass_repartition_factor,
                           options->mass_repartition_origin, remarks, err));
    check_time_step(topology->molecules, topology->n_molecules, options->dt_ps, options->dt_origin, remarks);
    TRY(tabulate_lennard_jones(topology, &statement->force_field, err));
    topology->cmaps = cmap_take_maps(&statement->force_field.cmaps);
    topology->n_cmaps = statement->force_field.cmaps.n;
    system->title = copy_string(statement->title ? statement->title : "");
    if (options->most_atoms > 0 && topology->n_atoms > options->most_atoms)
        return OK;
    return write_out_system(system, topology, (Origin){options->path, 0}, err);
}

Status topology_read(System *system, TopologyOptions options, FileList *files, Remarks *remarks, Error *err)
{
    *system = (System){0};
    if (!options.free_energy || !options.decoupling.molecule_type || options.decoupling.molecule_type[0] == '\0')
        options.decoupling = (Decoupling){0};
    Statement statement = {0};
    Preprocessor *preprocessor;
    Status status = preprocessor_open(&preprocessor, &options, files, remarks, err);
    if (status == OK)
        status = read_stages(system, &statement, preprocessor, &options, files, remarks, err);
    preprocessor_destroy(preprocessor);
    topology_destroy(&statement.topology);
    force_field_destroy(&statement.force_field);
    free(statement.title);
    return status;
}
