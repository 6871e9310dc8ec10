/* Reads a run from text, as grompp would. After a problem, it goes on with all that does not depend on it. */
#include "io/input.h"
#include "base/memory.h"
#include "io/groups_default.h"
#include "io/input_box.h"
#include "io/input_checks.h"
#include "io/input_limits.h"
#include "io/input_start.h"
#include "io/mdp_alchemy.h"
#include "io/mdp_groups.h"
#include "io/mdp_params.h"
#include "io/mdp_pull.h"
#include "io/top_search.h"
#include "io/topology.h"
#include "model/pull_start.h"

#include <stdlib.h>
#include <unistd.h>

/* Without a structure, no run follows, and a system serves only to find more problems. */
enum { MOST_ATOMS_WITHOUT_STRUCTURE = 1000000 };

/* What is needed only while reading. */
typedef struct {
    InputFiles files;
    Mdp mdp;
    Structure structure;
    ResidueTypes residue_types;
    Groups groups;
    FileList read;
    Remarks *remarks;
    Error err; /* of a failure that is about to become a problem */
} Sources;

static bool succeeded(Sources *sources, Status status)
{
    return remarks_survive(sources->remarks, status, &sources->err);
}

/* `n_atoms` is 0 if the structure is unknown. */
static bool read_topology(Input *input, Sources *sources, int32_t n_atoms)
{
    Mdp *mdp = &sources->mdp;
    const Setting *defines = mdp_setting(mdp, "define"), *includes = mdp_setting(mdp, "include");
    const Setting *factor = mdp_setting(mdp, "mass-repartition-factor");
    mdp_next_topic(mdp);
    const Setting *dt = mdp_setting(mdp, "dt");
    mdp_rests_on(mdp, "constraints");
    const bool timed = mdp_is(mdp, "integrator", "md, sd") && !mdp->misled && !factor->faulty;
    const TopologyOptions options = {.path = sources->files.topology,
                                     .defines = defines->text,
                                     .defines_origin = defines->origin,
                                     .includes = includes->text,
                                     .includes_origin = includes->origin,
                                     .constraints = input->params.constraints,
                                     .morse = mdp_is(mdp, "morse", "yes"),
                                     .morse_origin = mdp_setting(mdp, "morse")->origin,
                                     .dt_ps = timed ? dt->real : 0.0,
                                     .dt_origin = dt->origin,
                                     .mass_repartition_factor = factor->real,
                                     .mass_repartition_origin = factor->origin,
                                     .free_energy = input->params.alchemy.on,
                                     .decoupling = mdp_decoupling(mdp),
                                     .n_atoms = n_atoms,
                                     .n_atoms_origin = sources->structure.count_origin,
                                     .most_atoms = n_atoms > 0 ? 0 : MOST_ATOMS_WITHOUT_STRUCTURE};
    const Status status = topology_read(&input->system, options, &sources->read, sources->remarks, &sources->err);
    return succeeded(sources, status) && input->system.n_atoms > 0;
}

/* The path of a file that no flag names, if the run's folder has it, and otherwise NULL. */
static const char *find_at_hand(Sources *sources, const char *name)
{
    char *path = join_path(sources->files.folder ? sources->files.folder : "", name);
    const char *found = access(path, F_OK) == 0 ? file_list_add(&sources->read, path) : NULL;
    free(path);
    return found;
}

static const char *find_residue_types(Sources *sources)
{
    const char *const name = "residuetypes.dat", *own = find_at_hand(sources, name);
    return own ? own : find_data_file(name, &sources->read);
}

/* `system` is NULL if the topology is unknown. */
static void read_groups(System *system, Params *params, Pull *pull, Sources *sources)
{
    Error *err = &sources->err;
    if (sources->files.index) {
        if (!succeeded(sources, ndx_read(&sources->groups, file_list_add(&sources->read, sources->files.index), err)))
            return;
    } else {
        if (!system ||
            !succeeded(sources, residue_types_read(&sources->residue_types, find_residue_types(sources), err)))
            return;
        groups_add_defaults(&sources->groups, system, &sources->residue_types);
    }
    if (system)
        mdp_apply_groups(&sources->mdp, &sources->groups, system, params);
    else
        mdp_check_group_names(&sources->mdp, &sources->groups);
    mdp_fill_pull_groups(pull, &sources->mdp, &sources->groups, system ? system->n_atoms : MAX_SYSTEM_ATOMS);
}

static Status read_references(Input *input, Sources *sources, Error *err)
{
    const char *given = sources->files.restraints, *given_b = sources->files.restraints_b;
    const bool needed = has_position_restraints(&input->system);
    if (!needed && (given || given_b))
        error_cause(remarks_add(sources->remarks, NOTE), NO_ORIGIN, "%s has no effect, since nothing is restrained",
                    given ? "-r" : "-rb");
    if (!needed && !given)
        return OK;
    const char *path = given ? file_list_add(&sources->read, given) : find_at_hand(sources, "restraint.gro");
    if (!path) {
        error_cause(err, (Origin){sources->files.topology, 0}, "position restraints need the places to hold atoms at");
        error_cure(err, "name a structure with -r; it may be the one given to -c");
        return BAD_INPUT;
    }
    TRY(references_read(input, path, sources->remarks, err));
    return needed && given_b ? references_b_read(input, file_list_add(&sources->read, given_b), sources->remarks, err)
                             : OK;
}

/* Returns whether the state is complete. */
static bool read_start(Input *input, Sources *sources)
{
    const Structure *structure = &sources->structure;
    const InputFiles files = sources->files;
    Box *box = &input->state.globals.box;
    if (!succeeded(sources, box_from_vectors(box, structure->box, structure->box_origin, &sources->err)))
        return false;
    input->params.reference_box = *box;
    start_from_structure(&input->state, structure);
    if (files.start) {
        const Origin origin = {file_list_add(&sources->read, files.start), 0};
        if (!succeeded(sources, start_from_trajectory(input, structure, files, sources->remarks, &sources->err)))
            return false;
        check_box(*box, origin, &sources->mdp);
        return true;
    }
    Mdp *mdp = &sources->mdp;
    check_box(*box, structure->box_origin, mdp);
    mdp_next_topic(mdp);
    if (!structure->has_velocities && mdp_is(mdp, "integrator", "md, sd") && mdp_is(mdp, "gen-vel", "no") &&
        mdp_integer(mdp, "nsteps") != 0) {
        Error *note = mdp_new_remark(mdp, NOTE);
        error_cause(note, (Origin){files.structure, 0}, "the structure has no velocities, so the run starts at rest");
        error_cure(note, "set gen-vel = yes to start at a temperature");
    }
    return true;
}

static void read_sources(Input *input, Sources *sources)
{
    const InputFiles files = sources->files;
    Mdp *mdp = &sources->mdp;
    Structure *structure = &sources->structure;
    mdp_read(mdp, file_list_add(&sources->read, files.mdp), sources->remarks);
    mdp_to_params(&input->params, mdp, files.entropy);
    Pull *pull = mdp_to_pull(mdp, &input->params);
    const bool has_structure =
        succeeded(sources, structure_read(structure, file_list_add(&sources->read, files.structure), &sources->err));
    const bool has_state = has_structure && read_start(input, sources);
    const bool has_system = read_topology(input, sources, has_structure ? structure->n_atoms : 0);
    input->system.pull = pull;
    read_groups(has_system ? &input->system : NULL, &input->params, pull, sources);
    if (!has_system)
        return;
    if (has_structure)
        check_names(&input->system, structure, files.topology, sources->remarks);
    succeeded(sources, read_references(input, sources, &sources->err));
    check_system(&input->system, &input->params, files.topology, mdp);
    if (!has_state)
        return;
    check_exclusions(input, files.start ? files.start : files.structure, files.start ? NULL : structure->atoms, mdp);
    if (remarks_count(sources->remarks, PROBLEM) == 0)
        succeeded(sources, pull_read_structure(&input->system, &input->params, &input->state,
                                               mdp_setting(mdp, "pull")->origin, &sources->err));
}

static Status finish(Input *input, Mdp *mdp, Remarks *remarks, Error *err)
{
    input->state.step = input->params.first_step;
    input->mdp_as_read = mdp_describe(mdp);
    mdp_destroy(mdp);
    return remarks_verdict(remarks, err);
}

Status input_read(Input *input, InputFiles files, Remarks *remarks, Error *err)
{
    *input = (Input){0};
    Sources sources = {.files = files, .remarks = remarks};
    read_sources(input, &sources);
    input->files = sources.read.paths;
    input->n_files = sources.read.n;
    structure_destroy(&sources.structure);
    residue_types_destroy(&sources.residue_types);
    groups_destroy(&sources.groups);
    return finish(input, &sources.mdp, remarks, err);
}

Status input_complete(Input *input, const char *path, const char *mdp_text, const Groups *groups, Remarks *remarks,
                      Error *err)
{
    Mdp mdp;
    mdp_parse(&mdp, path, mdp_text, remarks);
    mdp_to_params(&input->params, &mdp, 0);
    input->system.pull = mdp_to_pull(&mdp, &input->params);
    if (groups) {
        input->params.reference_box = input->state.globals.box;
        check_box(input->state.globals.box, (Origin){path, 0}, &mdp);
        mdp_apply_groups(&mdp, groups, &input->system, &input->params);
        mdp_fill_pull_groups(input->system.pull, &mdp, groups, input->system.n_atoms);
        check_system(&input->system, &input->params, path, &mdp);
        check_exclusions(input, path, NULL, &mdp);
    }
    return finish(input, &mdp, remarks, err);
}

void input_destroy(Input *input)
{
    system_destroy(&input->system);
    free(input->state.position);
    free(input->state.velocity);
    free(input->state.pull_centres_nm);
    free(input->mdp_as_read);
    file_list_destroy(&(FileList){.paths = input->files, .n = input->n_files});
    *input = (Input){0};
}
