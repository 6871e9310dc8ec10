/* What the simulations of -multidir settle among themselves while they are planned. */
#include "run/accord.h"
#include "base/memory.h"
#include "io/backup.h"
#include "io/top_search.h"
#include "run/output_plan.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Two sums of a file's true path, which holds on other nodes too, as the numbers of devices do not; 0 for no file. */
static uint64_t key_of(const char *path)
{
    if (!path || strcmp(path, DISCARD_PATH) == 0)
        return 0;
    const char *name = name_in_folder(path);
    char folder[PATH_MAX], resolved[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    char *whole = join_path(realpath(folder, resolved) ? resolved : folder, name);
    const Bytef *bytes = (const Bytef *)whole;
    const uint64_t key = (uint64_t)crc32_z(0, bytes, strlen(whole)) << 32 | adler32_z(1, bytes, strlen(whole));
    free(whole);
    return key;
}

void accord_check_outputs(Run *run)
{
    Member *member = run->member;
    if (!member)
        return;
    FilePlan plan;
    plan_files(&run->options, &run->input, &plan);
    const PlannedFile *files = plan.files;
    uint64_t mine[N_FILES], *all = NEW(uint64_t, N_FILES * member->n_simulations);
    for (FileRole role = 0; role < N_FILES; role++)
        mine[role] = key_of(files[role].path);
    bool seeking = ensemble_share(member, mine, sizeof mine, all);
    for (int k = 0; seeking && k < N_FILES * member->index; k++)
        for (FileRole role = 0; seeking && role < N_FILES; role++) {
            if (mine[role] == 0 || mine[role] != all[k])
                continue;
            Error *problem = remarks_add(&run->remarks, PROBLEM);
            error_cause(problem, (Origin){files[role].path, 0}, "the simulation in %s would write this file too",
                        run->options.folders.names[k / N_FILES]);
            error_cure(problem, "name each folder once, and give %s a name inside the folder", files[role].flag);
            seeking = false;
        }
    free(all);
}

static bool share_choices(Run *run, Choices *leader)
{
    Choices *all = NEW(Choices, run->member->n_simulations);
    const bool shared = ensemble_share(run->member, &run->setup.choices, sizeof *all, all);
    *leader = all[0];
    free(all);
    return shared;
}

Status accord_create_setup(Run *run, const Params *params, SetupOptions wishes, Error *err)
{
    const bool leads = run->member && run->member->index == 0;
    Choices leader;
    if (run->member && !leads && share_choices(run, &leader))
        wishes.leader = &leader;
    TRY_ALL(run->ranks,
            setup_create(&run->setup, &run->input.system, params, &run->input.state, wishes, &run->remarks, err), err);
    if (leads)
        share_choices(run, &leader);
    return OK;
}

static bool draws_noise(const Params *p)
{
    return p->integrator == INTEGRATOR_SD || (p->nsttcouple > 0 && p->thermostat == THERMOSTAT_V_RESCALE) ||
           (p->nstpcouple > 0 && p->barostat == BAROSTAT_C_RESCALE);
}

void accord_check_seeds(Run *run)
{
    Member *member = run->member;
    if (!member)
        return;
    const Params *params = &run->input.params;
    const uint64_t mine[2] = {!run->rerun && !minimises(params) && draws_noise(params), params->coupling_seed};
    uint64_t(*all)[2] = allocate((size_t)member->n_simulations, sizeof mine);
    const bool shared = ensemble_share(member, mine, sizeof mine, all);
    int twin = 0;
    while (twin < member->index && memcmp(all[twin], mine, sizeof mine) != 0)
        twin++;
    free(all);
    if (!shared || !mine[0] || twin == member->index)
        return;
    Error *note = remarks_add(&run->remarks, NOTE);
    error_cause(
        note, NO_ORIGIN,
        "this simulation has the ld-seed of that in %s, so it draws the same noise and is not independent of it",
        run->options.folders.names[twin]);
    error_cure(note, "give each its own ld-seed, or -1");
}
