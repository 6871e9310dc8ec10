/* Applies the groups that an .mdp file names. */
#include "io/mdp_groups.h"
#include "base/memory.h"
#include "base/printable.h"
#include "io/mdp_coupling.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED = 255, UNLISTED = MAX_LISTED };

/* The atoms, divided among the groups of one setting. */
typedef struct {
    const char *key;
    const Group *groups[MAX_LISTED];
    int n_groups;
    uint8_t *group_of_atom; /* n_groups for an atom in none */
    int32_t n_atoms, n_unlisted, first_unlisted;
} Partition;

const Group *mdp_find_group(Mdp *mdp, const char *key, const char *name, const Groups *groups)
{
    const Group *group = groups_find(groups, name);
    if (group)
        return group;
    const char *file = groups->n > 0 ? groups->items[0].origin.file : NULL;
    Error *text = mdp_remark(mdp, PROBLEM, key, "%s names the group %s, which is not %s%s", key, name,
                             file ? "in " : "a default group", file ? file : "");
    error_cure(text, "define it in an index file (-n), which replaces the default groups, or choose among:");
    for (size_t g = 0; g < groups->n && strlen(text->cure) + 1 < sizeof text->cure; g++) {
        const size_t used = strlen(text->cure);
        snprintf(text->cure + used, sizeof text->cure - used, " %s", groups->items[g].name);
    }
    return NULL;
}

bool mdp_group_fits(Mdp *mdp, const char *key, const Group *group, int32_t n_atoms)
{
    for (size_t i = 0; i < group->n; i++)
        if (group->atoms[i] < 0 || group->atoms[i] >= n_atoms) {
            Error *text = remarks_add(mdp->remarks, PROBLEM);
            error_cause(text, group->origin, "the group %s holds atom %d, but the system has atoms 1 to %d",
                        group->name, group->atoms[i] + 1, n_atoms);
            error_cure(text, "make the index file anew from this structure");
            mdp_setting(mdp, key)->faulty = true;
            return false;
        }
    return true;
}

static void refuse_too_many(Mdp *mdp, const char *key, int most)
{
    error_cure(mdp_remark(mdp, PROBLEM, key, "%s makes more than %d groups", key, most),
               "merge groups in an index file");
}

static bool find_groups(Partition *partition, Mdp *mdp, const Groups *groups)
{
    mdp_next_topic(mdp);
    Words names = mdp_words(mdp, partition->key);
    if (names.n > MAX_LISTED)
        refuse_too_many(mdp, partition->key, MAX_LISTED);
    for (int g = 0; g < MIN(names.n, MAX_LISTED); g++) {
        const Group *group = mdp_find_group(mdp, partition->key, names.word[g], groups);
        if (group)
            partition->groups[partition->n_groups++] = group;
    }
    mdp_words_destroy(&names);
    return !mdp_setting(mdp, partition->key)->faulty;
}

static bool add_group(Partition *partition, int g, Mdp *mdp)
{
    const Group *group = partition->groups[g];
    if (!mdp_group_fits(mdp, partition->key, group, partition->n_atoms))
        return false;
    for (size_t i = 0; i < group->n; i++) {
        const int32_t atom = group->atoms[i];
        const uint8_t earlier = partition->group_of_atom[atom];
        if (earlier != UNLISTED) {
            error_cure(mdp_remark(mdp, PROBLEM, partition->key, "%s lists atom %d twice, in %s and in %s",
                                  partition->key, atom + 1, partition->groups[earlier]->name, group->name),
                       "name groups that do not overlap");
            return false;
        }
        partition->group_of_atom[atom] = (uint8_t)g;
    }
    return true;
}

/* After a problem, the partition has no groups. The caller takes over `group_of_atom`. */
static Partition divide(Mdp *mdp, const char *key, const Groups *groups, int32_t n_atoms)
{
    Partition partition = {.key = key, .group_of_atom = NEW(uint8_t, n_atoms), .n_atoms = n_atoms};
    memset(partition.group_of_atom, UNLISTED, (size_t)n_atoms);
    bool sound = find_groups(&partition, mdp, groups);
    for (int g = 0; sound && g < partition.n_groups; g++)
        sound = add_group(&partition, g, mdp);
    if (!sound)
        partition.n_groups = 0;
    for (int32_t i = n_atoms - 1; i >= 0; i--)
        if (!sound || partition.group_of_atom[i] == UNLISTED) {
            partition.group_of_atom[i] = (uint8_t)partition.n_groups;
            partition.first_unlisted = i;
            partition.n_unlisted++;
        }
    mdp_rests_on(mdp, key);
    return partition;
}

/* Frees an array that holds only zeros. */
static uint8_t *unless_zero(uint8_t *values, int32_t n)
{
    for (int32_t i = 0; i < n; i++)
        if (values[i] != 0)
            return values;
    free(values);
    return NULL;
}

static void copy_name(char name[GROUP_NAME_BYTES], const Partition *partition, int g)
{
    snprintf(name, GROUP_NAME_BYTES, "%s", g < partition->n_groups ? partition->groups[g]->name : "rest");
    make_printable(name);
}

static void name_groups(GroupNames *names, const Partition *partition, int n, Mdp *mdp)
{
    if (n > MAX_GROUPS)
        refuse_too_many(mdp, partition->key, MAX_GROUPS);
    names->n = MIN(n, MAX_GROUPS);
    for (int g = 0; g < names->n; g++)
        copy_name(names->names[g], partition, g);
}

static void assign_thermostats(Mdp *mdp, const Groups *groups, System *system, Params *params)
{
    const Partition partition = divide(mdp, "tc-grps", groups, system->n_atoms);
    system->thermostat = partition.group_of_atom;
    /* Without a thermostat, the groups serve only to report temperatures. */
    const int n = partition.n_groups + (partition.n_unlisted > 0);
    if (partition.n_unlisted > 0 && (mdp_has_bath(mdp) || n > MAX_THERMOSTATS)) {
        const AtomLabel label = system->labels[partition.first_unlisted];
        error_cure(mdp_remark(mdp, PROBLEM, "tc-grps",
                              "%d atoms are in none of the tc-grps; the first is atom %d, %s of %s",
                              partition.n_unlisted, partition.first_unlisted + 1, system->names[label.name],
                              system->names[label.residue_name]),
                   "name groups that cover every atom, such as System, or Protein and non-Protein");
    }
    params->n_thermostats = MIN(n, MAX_THERMOSTATS);
    for (int g = 0; g < params->n_thermostats; g++)
        copy_name(params->thermostats[g].name, &partition, g);
}

/* Only the first letter of Y or N counts. */
static void read_frozen_directions(uint8_t *directions, int n_groups, Mdp *mdp)
{
    Words words = mdp_words(mdp, "freezedim");
    if (words.n != 3 * n_groups)
        error_cure(mdp_remark(mdp, PROBLEM, words.n > 0 ? "freezedim" : "freezegrps",
                              "freezedim has %d entries for %d freezegrps", words.n, n_groups),
                   "give Y or N for x, y and z of each group");
    for (int w = 0; w < MIN(words.n, 3 * n_groups); w++) {
        const int letter = tolower((unsigned char)words.word[w][0]);
        if (letter == 'y')
            directions[w / 3] |= (uint8_t)(1 << w % 3);
        else if (letter != 'n')
            error_cure(mdp_remark(mdp, WARNING, "freezedim", "freezedim = %s is taken as N", words.word[w]),
                       "give Y or N for x, y and z of each group");
    }
    mdp_words_destroy(&words);
}

static void assign_frozen(Mdp *mdp, const Groups *groups, System *system)
{
    const Partition partition = divide(mdp, "freezegrps", groups, system->n_atoms);
    uint8_t directions[MAX_LISTED + 1] = {0};
    read_frozen_directions(directions, partition.n_groups, mdp);
    for (int32_t i = 0; i < system->n_atoms; i++)
        partition.group_of_atom[i] = directions[partition.group_of_atom[i]];
    system->frozen = unless_zero(partition.group_of_atom, system->n_atoms);
}

/* Takes the atoms that cannot move out of the groups whose drift is removed. */
static void exempt_frozen(uint8_t *drift_group, uint8_t no_group, const System *system, Mdp *mdp)
{
    int32_t n_wholly = 0, n_partly = 0, n_left_out = 0;
    for (int32_t i = 0; i < system->n_atoms; i++) {
        const int frozen = system->frozen ? system->frozen[i] : 0;
        if (drift_group[i] == no_group) {
            n_left_out += frozen != ALL_DIRECTIONS;
        } else if (frozen == ALL_DIRECTIONS) {
            drift_group[i] = no_group;
            n_wholly++;
        } else {
            n_partly += frozen != 0;
        }
    }
    mdp_rests_on(mdp, "freezegrps");
    mdp_rests_on(mdp, "freezedim");
    if (n_wholly > 0)
        mdp_remark(mdp, NOTE, "freezegrps", "%d frozen atoms are left out when the centre of mass is stopped",
                   n_wholly);
    if (n_partly > 0 && n_partly < system->n_atoms)
        error_cure(mdp_remark(mdp, WARNING, "freezedim",
                              "%d atoms are frozen in only some directions, in which their mass weakens the removal "
                              "of the centre of mass's motion",
                              n_partly),
                   "leave them out of comm-grps, or set comm-mode = None");
    if (n_left_out > 0)
        error_cure(mdp_remark(mdp, WARNING, "comm-grps", "%d atoms are in none of the comm-grps, and keep their drift",
                              n_left_out),
                   "name groups that cover every atom; most systems want none, or System");
}

static void assign_drift_groups(Mdp *mdp, const Groups *groups, System *system, Params *params)
{
    const Partition partition = divide(mdp, "comm-grps", groups, system->n_atoms);
    name_groups(&params->drift_groups, &partition, partition.n_groups, mdp);
    if (!mdp_is(mdp, "comm-mode", "None") && mdp_integer(mdp, "nstcomm") != 0)
        exempt_frozen(partition.group_of_atom, (uint8_t)MAX(partition.n_groups, 1), system, mdp);
    system->drift_group = unless_zero(partition.group_of_atom, system->n_atoms);
}

static void assign_energy_groups(Mdp *mdp, const Groups *groups, System *system, Params *params)
{
    const Partition partition = divide(mdp, "energygrps", groups, system->n_atoms);
    if (partition.n_groups > 0)
        name_groups(&params->energy_groups, &partition, partition.n_groups + (partition.n_unlisted > 0), mdp);
    system->energy_group = unless_zero(partition.group_of_atom, system->n_atoms);
}

static void assign_compressed(Mdp *mdp, const Groups *groups, System *system, const Params *params)
{
    const Partition partition = divide(mdp, "compressed-x-grps", groups, system->n_atoms);
    if (partition.n_groups > 0 && partition.n_unlisted == system->n_atoms && params->nstxout_compressed > 0)
        error_cure(mdp_remark(mdp, PROBLEM, partition.key, "compressed-x-grps holds no atom"),
                   "name a group with atoms, or set nstxout-compressed = 0");
    for (int32_t i = 0; i < system->n_atoms; i++)
        partition.group_of_atom[i] = partition.n_groups > 0 && partition.group_of_atom[i] == partition.n_groups;
    system->not_compressed = unless_zero(partition.group_of_atom, system->n_atoms);
}

void mdp_apply_groups(Mdp *mdp, const Groups *groups, System *system, Params *params)
{
    assign_thermostats(mdp, groups, system, params);
    assign_frozen(mdp, groups, system);
    assign_drift_groups(mdp, groups, system, params);
    assign_energy_groups(mdp, groups, system, params);
    assign_compressed(mdp, groups, system, params);
}

void mdp_check_group_names(Mdp *mdp, const Groups *groups)
{
    static const char *const keys[] = {"tc-grps", "freezegrps", "comm-grps", "energygrps", "compressed-x-grps"};
    for (size_t k = 0; k < COUNT(keys); k++)
        find_groups(&(Partition){.key = keys[k]}, mdp, groups);
}
