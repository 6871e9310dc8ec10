/* Finds and reads a run's files. */
#include "page/sources.h"
#include "base/memory.h"
#include "io/backup.h"
#include "io/top_search.h"
#include "page/numerals.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_LOG "md"
#define DEFAULT_ENERGIES "ener"
#define PART ".part[0-9][0-9][0-9][0-9]"

enum { PART_BYTES = sizeof ".part0001" - 1, EXTENSION_BYTES = sizeof ".edr" - 1 };

static char *stem_of(const char *path)
{
    static const char *const extensions[] = {".edr", ".log", ".tpr", ".cpt", ".mdp", ".xtc", ".trr", ".h5md", ".gro"};
    const char *dot = strrchr(path, '.');
    for (size_t e = 0; dot && e < COUNT(extensions); e++)
        if (strcmp(dot, extensions[e]) == 0)
            return format_string("%.*s", (int)(dot - path), path);
    return copy_string(path);
}

static void list_matches(FileList *files, const char *stem, const char *part, const char *extension)
{
    char *pattern = NEW(char, 2 * strlen(stem) + sizeof PART + EXTENSION_BYTES), *at = pattern;
    for (; *stem; stem++) {
        if (strchr("*?[\\", *stem))
            *at++ = '\\';
        *at++ = *stem;
    }
    stpcpy(stpcpy(at, part), extension);
    glob_t found = {0};
    for (size_t f = 0, n = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0; f < n; f++)
        file_list_add(files, found.gl_pathv[f]);
    globfree(&found);
    free(pattern);
}

static void list_parts(FileList *files, const char *stem, const char *extension)
{
    list_matches(files, stem, "", extension);
    list_matches(files, stem, PART, extension);
}

/* Without -deffnm, the two files have different names, and each leads to the other. */
static void find_files(FileList *files, const char *stem, const char *extension, const char *own, const char *other)
{
    list_parts(files, stem, extension);
    const char *name = name_in_folder(stem);
    if (files->n > 0 || strcmp(name, other) != 0)
        return;
    char *default_stem = format_string("%.*s%s", (int)(name - stem), stem, own);
    list_parts(files, default_stem, extension);
    free(default_stem);
}

static long part_of(const char *path)
{
    const size_t length = strlen(path), ending = PART_BYTES + EXTENSION_BYTES;
    const char *part = length >= ending ? path + length - ending : "";
    return strncmp(part, ".part", 5) == 0 ? strtol(part + 5, NULL, 10) : 1;
}

static void drop_file(FileList *files, size_t f, Findings *findings)
{
    findings_add(findings, LEVEL_REMARK, "A file of an older run was left out", "%s", files->paths[f]);
    free(files->paths[f]);
    memmove(files->paths + f, files->paths + f + 1, (--files->n - f) * sizeof *files->paths);
}

/* A part that began before an earlier part is left over from another run. Of two first parts, the newer counts. */
static void drop_stale_parts(FileList *logs, FileList *energies, Findings *findings)
{
    double earlier_s = logs->n > 1 ? log_first_began_s(logs->paths[0]) : NAN;
    for (size_t f = 1; f < logs->n;) {
        const double began_s = log_first_began_s(logs->paths[f]);
        const bool is_older = began_s < earlier_s;
        earlier_s = fmax(earlier_s, began_s);
        if (!is_older && part_of(logs->paths[f]) > 1) {
            f++;
            continue;
        }
        const size_t stale = is_older ? f : f - 1;
        const char *log = logs->paths[stale];
        for (size_t e = energies->n; e-- > 0;)
            if (part_of(energies->paths[e]) == part_of(log) &&
                !strstr(name_in_folder(energies->paths[e]), ".part") == !strstr(name_in_folder(log), ".part"))
                drop_file(energies, e, findings);
        drop_file(logs, stale, findings);
    }
}

static void note_read(Sources *sources, const char *path)
{
    struct stat about;
    file_list_add(&sources->read, path);
    if (stat(path, &about) == 0)
        sources->written_s =
            fmax(sources->written_s, (double)about.st_mtim.tv_sec + 1e-9 * (double)about.st_mtim.tv_nsec);
}

/* A part that was killed has frames past its last checkpoint, which the next part has again. */
static int64_t first_step_from(const FileList *energies, size_t first)
{
    int64_t step = INT64_MAX;
    for (size_t f = first; f < energies->n && step == INT64_MAX; f++) {
        EdrReader reader;
        if (edr_reader_open(&reader, energies->paths[f], &(Error){0}) == OK && edr_reader_next(&reader))
            step = reader.frame.step;
        edr_reader_close(&reader);
    }
    return step;
}

static Status read_energies(Sources *sources, const FileList *energies, size_t f, Findings *findings, Error *err)
{
    const char *path = energies->paths[f];
    EdrReader reader;
    const Status status = edr_reader_open(&reader, path, err);
    if (status == OK && trace_add_file(&sources->trace, &reader, first_step_from(energies, f + 1)))
        note_read(sources, path);
    else if (status == OK)
        findings_add(findings, LEVEL_DOUBT, "A part was left out",
                     "%s has other terms than the parts before it. Give its name to see it alone.", path);
    if (reader.state == EDR_DAMAGED)
        findings_add(findings, LEVEL_DOUBT, "The energy file is damaged",
                     "%s has no frame where one should begin, at byte %s of %s. Nothing after that is shown.", path,
                     whole((double)reader.frame_at).text, whole((double)reader.in.size).text);
    edr_reader_close(&reader);
    return status;
}

static Status read_files(Sources *sources, const FileList *logs, const FileList *energies, Findings *findings,
                         Error *err)
{
    for (size_t f = 0; f < logs->n; f++) {
        TRY(log_read(&sources->log, logs->paths[f], err));
        note_read(sources, logs->paths[f]);
    }
    for (size_t f = 0; f < energies->n; f++)
        TRY(read_energies(sources, energies, f, findings, err));
    if (sources->log.n_starts > 0 || sources->trace.n_terms > 0)
        return OK;
    if (sources->read.n > 0)
        error_cause(err, (Origin){sources->read.paths[0], 0}, "the file holds nothing of a run of tarn or GROMACS");
    else
        error_cause(err, NO_ORIGIN, "there is neither %s.edr nor %s.log", sources->stem, sources->stem);
    error_cure(err, "once the run has started, give the name that -deffnm had, as in `tarn report md`, or name its "
                    "files with -e and -g");
    return BAD_INPUT;
}

static char *choose_stem(PageRequest request)
{
    const char *name = request.name ? request.name : request.energies ? request.energies : request.log;
    if (!name)
        return copy_string(DEFAULT_LOG);
    char *stem = stem_of(name);
    FileList own = {0};
    list_parts(&own, stem, ".edr");
    list_parts(&own, stem, ".log");
    struct stat about;
    if (own.n == 0 && stat(name, &about) == 0 && S_ISDIR(about.st_mode)) {
        free(stem);
        stem = join_path(name, DEFAULT_LOG);
    }
    file_list_destroy(&own);
    return stem;
}

Status sources_read(Sources *sources, PageRequest request, Findings *findings, Error *err)
{
    *sources = (Sources){.stem = choose_stem(request)};
    FileList logs = {0}, energies = {0};
    if (request.log)
        file_list_add(&logs, request.log);
    else
        find_files(&logs, sources->stem, ".log", DEFAULT_LOG, DEFAULT_ENERGIES);
    if (request.energies)
        file_list_add(&energies, request.energies);
    else
        find_files(&energies, sources->stem, ".edr", DEFAULT_ENERGIES, DEFAULT_LOG);
    if (!request.energies)
        drop_stale_parts(&logs, &energies, findings);
    const Status status = read_files(sources, &logs, &energies, findings, err);
    file_list_destroy(&logs);
    file_list_destroy(&energies);
    return status;
}

void sources_destroy(Sources *sources)
{
    free(sources->stem);
    file_list_destroy(&sources->read);
    run_log_destroy(&sources->log);
    trace_destroy(&sources->trace);
}
