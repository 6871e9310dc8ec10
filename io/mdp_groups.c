/* Applies the groups that an .mdp file names. */
#include "io/mdp_groups.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED = 255, UNLISTED = MAX_LISTED };

/* The atoms, divided among the groups of one setting. */
typedef struct {
    const Group *groups[MAX_LISTED];
    int n_groups;
    uint8_t *group_of_atom;
    int32_t n_unlisted, first_unlisted;
} Partition;

static Status refuse_unknown(const Setting *setting, const char *name, const Groups *groups, Error *err)
{
    const char *file = groups->items[0].origin.file;
    error_cause(err, setting->origin, "%s names the group %s, which is not %s%s", setting->key, name,
                file ? "in " : "a default group", file ? file : "");
    error_cure(err, "define it in an index file (-n), which replaces the default groups, or choose among:");
    for (size_t g = 0; g < groups->n; g++) {
        const size_t used = strlen(err->cure);
        snprintf(err->cure + used, sizeof err->cure - used, " %s", groups->items[g].name);
    }
    return BAD_INPUT;
}

static Status add_group(Partition *partition, const Setting *setting, const Group *group, int32_t n_atoms, Error *err)
{
    if (partition->n_groups == MAX_LISTED) {
        error_cause(err, setting->origin, "%s names more than %d groups", setting->key, MAX_LISTED);
        error_cure(err, "merge groups in an index file");
        return BAD_INPUT;
    }
    const uint8_t g = (uint8_t)partition->n_groups++;
    partition->groups[g] = group;
    for (size_t i = 0; i < group->n; i++) {
        const int32_t atom = group->atoms[i];
        if (atom >= n_atoms) {
            error_cause(err, group->origin, "the group %s holds atom %d, but the system has %d atoms", group->name,
                        atom + 1, n_atoms);
            error_cure(err, "make the index file anew from this structure");
            return BAD_INPUT;
        }
        const uint8_t earlier = partition->group_of_atom[atom];
        if (earlier != UNLISTED) {
            error_cause(err, setting->origin, "%s lists atom %d twice, in %s and in %s", setting->key, atom + 1,
                        partition->groups[earlier]->name, group->name);
            error_cure(err, "name groups that do not overlap");
            return BAD_INPUT;
        }
        partition->group_of_atom[atom] = g;
    }
    partition->n_unlisted -= (int32_t)group->n;
    return OK;
}

/* `partition->group_of_atom` is the caller's array. */
static Status divide(Partition *partition, const Setting *setting, const Groups *groups, int32_t n_atoms, Error *err)
{
    memset(partition->group_of_atom, UNLISTED, (size_t)n_atoms);
    partition->n_unlisted = n_atoms;
    char *names = copy_string(setting->text), *rest = names;
    Status status = OK;
    for (const char *name; status == OK && (name = next_word(&rest));) {
        const Group *group = groups_find(groups, name);
        status =
            group ? add_group(partition, setting, group, n_atoms, err) : refuse_unknown(setting, name, groups, err);
    }
    free(names);
    while (partition->first_unlisted < n_atoms && partition->group_of_atom[partition->first_unlisted] != UNLISTED)
        partition->first_unlisted++;
    return status;
}

static Status require_whole_system(const Setting *setting, int most_groups, const Groups *groups, int32_t n_atoms,
                                   Error *err)
{
    Partition partition = {.group_of_atom = NEW(uint8_t, n_atoms)};
    const Status status = divide(&partition, setting, groups, n_atoms, err);
    free(partition.group_of_atom);
    TRY(status);
    if (partition.n_groups == 0 || (partition.n_groups <= most_groups && partition.n_unlisted == 0))
        return OK;
    error_cause(err, setting->origin, "%s = %s is not supported, because it names parts of the system", setting->key,
                setting->text);
    error_cure(err, "remove the line, so that it applies to all atoms as one group");
    return BAD_INPUT;
}

static Status assign_thermostats(const Setting *setting, const Groups *groups, System *system, Params *params,
                                 Error *err)
{
    system->thermostat = NEW(uint8_t, system->n_atoms);
    Partition partition = {.group_of_atom = system->thermostat};
    TRY(divide(&partition, setting, groups, system->n_atoms, err));
    for (int g = 0; g < partition.n_groups; g++)
        snprintf(params->thermostats[g].name, sizeof params->thermostats[g].name, "%s", partition.groups[g]->name);
    if (partition.n_unlisted == 0)
        return OK;
    if (params->nsttcouple > 0 || partition.n_groups == MAX_THERMOSTATS) {
        const AtomLabel label = system->labels[partition.first_unlisted];
        error_cause(err, setting->origin, "%d atoms are in none of the tc-grps; the first is atom %d, %s of %s",
                    partition.n_unlisted, partition.first_unlisted + 1, system->names[label.name],
                    system->names[label.residue_name]);
        error_cure(err, "name groups that cover every atom, such as System, or Protein and non-Protein");
        return BAD_INPUT;
    }
    /* Without a thermostat, the groups serve only to report temperatures. */
    const int rest = params->n_thermostats++;
    snprintf(params->thermostats[rest].name, sizeof params->thermostats[rest].name, "rest");
    for (int32_t i = 0; i < system->n_atoms; i++)
        if (system->thermostat[i] == UNLISTED)
            system->thermostat[i] = (uint8_t)rest;
    return OK;
}

Status mdp_apply_groups(const Mdp *mdp, const Groups *groups, System *system, Params *params, Error *err)
{
    TRY(require_whole_system(mdp_setting(mdp, "energygrps"), 1, groups, system->n_atoms, err));
    if (params->nstcomm > 0)
        TRY(require_whole_system(mdp_setting(mdp, "comm-grps"), 1, groups, system->n_atoms, err));
    if (params->nstxout_compressed > 0)
        TRY(require_whole_system(mdp_setting(mdp, "compressed-x-grps"), MAX_LISTED, groups, system->n_atoms, err));
    return assign_thermostats(mdp_setting(mdp, "tc-grps"), groups, system, params, err);
}
