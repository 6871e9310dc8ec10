/* Which files a run writes. */
#include "run/output_plan.h"
#include "base/memory.h"
#include "io/backup.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static PlannedFile planned(const char *flag, const char *path, bool wanted)
{
    return (PlannedFile){flag, wanted && path && strcmp(path, DISCARD_PATH) != 0 ? path : NULL};
}

static bool shares_default_name(const Options *options, const PlannedFile *files, FileRole role)
{
    if (!options->stem || !files[role].path)
        return false;
    const char *stem = name_in_folder(options->stem);
    for (FileRole other = FIRST_TABLE; other < FILE_STRUCTURE; other++)
        if (other != role && files[other].path && strcmp(files[other].path, files[role].path) == 0)
            return strncmp(name_in_folder(files[role].path), stem, strlen(stem)) == 0;
    return false;
}

/* -deffnm gives all three tables one name. mdrun then tells the two pull files apart; tarn also keeps a lone one from
 * overwriting the file of -dhdl. */
static void tell_tables_apart(const Options *options, FilePlan *plan)
{
    static const char *const endings[] = {"_pullx", "_pullf"};
    const bool shares[] = {shares_default_name(options, plan->files, FILE_PULL_VALUES),
                           shares_default_name(options, plan->files, FILE_PULL_FORCES)};
    for (size_t i = 0; i < COUNT(endings); i++) {
        const char **path = &plan->files[FILE_PULL_VALUES + i].path;
        if (!shares[i])
            continue;
        const int stem_length = (int)(strlen(*path) - strlen(".xvg"));
        snprintf(plan->renamed[i], sizeof plan->renamed[i], "%.*s%s.xvg", stem_length, *path, endings[i]);
        *path = plan->renamed[i];
    }
}

/* As in mdrun, a rerun writes only energies, tables and full frames. A minimiser always writes its last full frame, and
 * no compressed one and no table. */
void plan_files(const Options *options, const Input *input, FilePlan *plan)
{
    const Params *p = &input->params;
    const Pull *pull = minimises(p) ? NULL : input->system.pull;
    PlannedFile *files = plan->files;
    const bool at_end = options->write_final_structure && !options->rerun;
    files[FILE_LOG] = (PlannedFile){"-g", options->log};
    files[FILE_ENERGIES] = (PlannedFile){"-e", options->energies};
    files[FILE_FULL] =
        planned("-o", options->full_trajectory, minimises(p) || p->nstxout > 0 || p->nstvout > 0 || p->nstfout > 0);
    files[FILE_COMPRESSED] =
        planned("-x", options->compressed_trajectory, p->nstxout_compressed > 0 && !options->rerun && !minimises(p));
    files[FILE_DHDL] =
        planned("-dhdl", options->dhdl, p->alchemy.nstdhdl > 0 && p->alchemy.has_own_file && !minimises(p));
    files[FILE_PULL_VALUES] = planned("-px", options->pull_values, pull && pull->nstxout > 0);
    files[FILE_PULL_FORCES] = planned("-pf", options->pull_forces, pull && pull->nstfout > 0);
    tell_tables_apart(options, plan);
    files[FILE_STRUCTURE] = planned(options->tpr ? "-c" : "-co", options->final_structure, at_end);
    files[FILE_CHECKPOINT] = planned("-cpo", options->checkpoint, !options->rerun && !minimises(p));
    files[FILE_OLD_CHECKPOINT] = planned("-cpo", options->old_checkpoint, files[FILE_CHECKPOINT].path != NULL);
}

void output_name_part(Options *options, int part)
{
    char **const paths[] = {
        &options->log,  &options->energies,    &options->full_trajectory, &options->compressed_trajectory,
        &options->dhdl, &options->pull_values, &options->pull_forces,     &options->final_structure};
    for (size_t i = 0; i < COUNT(paths); i++) {
        char *path = *paths[i];
        const char *extension = strrchr(name_in_folder(path), '.');
        if (!extension || strcmp(path, DISCARD_PATH) == 0)
            continue;
        *paths[i] = format_string("%.*s.part%04d%s", (int)(extension - path), path, part, extension);
        free(path);
    }
}

const char *output_existing_trajectory(const Options *options, const Input *input)
{
    FilePlan plan;
    plan_files(options, input, &plan);
    for (FileRole role = FILE_FULL; role <= FILE_COMPRESSED; role++)
        if (plan.files[role].path && access(plan.files[role].path, F_OK) == 0)
            return plan.files[role].path;
    return NULL;
}

static Status check_distinct(PlannedFile file, const char *other, const char *role, Error *err)
{
    if (!other || !same_file(file.path, other))
        return OK;
    error_cause(err, (Origin){file.path, 0}, "the output of %s is also %s of this run", file.flag, role);
    error_cure(err, "choose another name with %s or -deffnm", file.flag);
    return BAD_INPUT;
}

static Status check_file(const PlannedFile *files, FileRole role, const Options *options, const Input *input,
                         Error *err)
{
    for (size_t i = 0; i < input->n_files; i++)
        TRY(check_distinct(files[role], input->files[i], "an input", err));
    TRY(check_distinct(files[role], options->rerun, "an input", err));
    /* A kill can leave the two checkpoints as links to one file. */
    for (FileRole earlier = 0; earlier < MIN(role, FILE_CHECKPOINT); earlier++)
        TRY(check_distinct(files[role], files[earlier].path, "another output", err));
    const bool continued = options->resume && role != FILE_STRUCTURE;
    return (continued ? check_writable : check_replaceable)(files[role].path, err);
}

void output_check(const Options *options, const Input *input, Remarks *remarks)
{
    FilePlan plan;
    plan_files(options, input, &plan);
    Error err;
    for (FileRole role = 0; role < N_FILES; role++)
        if (plan.files[role].path)
            remarks_survive(remarks, check_file(plan.files, role, options, input, &err), &err);
}
