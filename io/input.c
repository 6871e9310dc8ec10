/* Reads a run from text, as grompp would. */
#include "io/input.h"
#include "base/memory.h"
#include "io/groups_default.h"
#include "io/input_checks.h"
#include "io/mdp_groups.h"
#include "io/mdp_params.h"
#include "io/top_search.h"
#include "io/topology.h"

#include <stdlib.h>

/* What is needed only while reading. */
typedef struct {
    Mdp mdp;
    Gro gro;
    ResidueTypes residue_types;
    Groups groups;
    FileList read;
} Sources;

static Status read_topology(Input *input, InputFiles files, Sources *sources, Remarks *remarks, Error *err)
{
    const Setting *defines = mdp_setting(&sources->mdp, "define"), *includes = mdp_setting(&sources->mdp, "include");
    const Setting *factor = mdp_setting(&sources->mdp, "mass-repartition-factor");
    const TopologyOptions options = {.path = files.topology,
                                     .defines = defines->text,
                                     .defines_origin = defines->origin,
                                     .includes = includes->text,
                                     .includes_origin = includes->origin,
                                     .constraints = input->params.constraints,
                                     .dt_ps = input->params.dt_ps,
                                     .dt_origin = mdp_setting(&sources->mdp, "dt")->origin,
                                     .mass_repartition_factor = factor->real,
                                     .mass_repartition_origin = factor->origin,
                                     .n_atoms = sources->gro.n_atoms,
                                     .n_atoms_origin = {files.structure, GRO_FIRST_ATOM_LINE - 1}};
    return topology_read(&input->system, options, &sources->read, remarks, err);
}

/* The user's residuetypes.dat, in the current folder or with the force fields; or NULL. */
static const char *find_residue_types(FileList *read)
{
    FileList folders = {0};
    file_list_add(&folders, "");
    add_library_folders(&folders);
    char *found = find_in_folders(&folders, "residuetypes.dat");
    const char *path = found ? file_list_add(read, found) : NULL;
    free(found);
    file_list_destroy(&folders);
    return path;
}

static Status read_groups(const System *system, const char *index, Sources *sources, Error *err)
{
    if (index)
        return ndx_read(&sources->groups, file_list_add(&sources->read, index), err);
    TRY(residue_types_read(&sources->residue_types, find_residue_types(&sources->read), err));
    groups_add_defaults(&sources->groups, system, &sources->residue_types);
    return OK;
}

static Status read_sources(Input *input, InputFiles files, Sources *sources, Remarks *remarks, Error *err)
{
    Mdp *mdp = &sources->mdp;
    Gro *gro = &sources->gro;
    TRY(mdp_read(mdp, file_list_add(&sources->read, files.mdp), remarks, err));
    TRY(mdp_to_params(&input->params, mdp, files.entropy, remarks, err));
    TRY(gro_read(gro, file_list_add(&sources->read, files.structure), err));
    TRY(read_topology(input, files, sources, remarks, err));
    TRY(input_check(input, gro, mdp, files, remarks, err));
    TRY(read_groups(&input->system, files.index, sources, err));
    TRY(mdp_apply_groups(mdp, &sources->groups, &input->system, &input->params, err));
    input->mdp_as_read = mdp_describe(mdp);
    input->state = (State){.step = input->params.first_step,
                           .globals = {.box = gro->box},
                           .position = gro->position,
                           .velocity = gro->velocity};
    gro->position = NULL;
    gro->velocity = NULL;
    return OK;
}

Status input_read(Input *input, InputFiles files, Remarks *remarks, Error *err)
{
    *input = (Input){0};
    Sources sources = {0};
    const Status status = read_sources(input, files, &sources, remarks, err);
    input->files = sources.read.paths;
    input->n_files = sources.read.n;
    mdp_destroy(&sources.mdp);
    gro_destroy(&sources.gro);
    residue_types_destroy(&sources.residue_types);
    groups_destroy(&sources.groups);
    return status;
}

void input_destroy(Input *input)
{
    system_destroy(&input->system);
    free(input->state.position);
    free(input->state.velocity);
    free(input->mdp_as_read);
    file_list_destroy(&(FileList){.paths = input->files, .n = input->n_files});
    *input = (Input){0};
}
