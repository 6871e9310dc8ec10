/* What is left to look at of a system that has exploded. */
#include "run/wreck.h"
#include "base/memory.h"
#include "io/backup.h"
#include "io/out_file.h"
#include "io/structure.h"
#include "io/top_search.h"
#include "run/unwrap.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static Status write_structure(const char *path, const System *system, const Snapshot *snapshot, Error *err)
{
    OutFile file;
    TRY(back_up(path, err));
    TRY(out_file_open(&file, path, err));
    double(*x_nm)[3] = allocate((size_t)system->n_atoms, sizeof *x_nm);
    unwrap_molecules(system, snapshot->box, snapshot->position, x_nm);
    structure_write(file.stream, path, system, box_reduced(snapshot->box), (const double *)x_nm, NULL);
    free(x_nm);
    return out_file_close(&file, err);
}

static void write_and_tell(const Run *run, const Snapshot *snapshot, Error *err)
{
    char ending[64];
    snprintf(ending, sizeof ending, "_step%" PRId64 ".pdb", snapshot->step);
    const char *log = run->options.log;
    char *stem = strcmp(log, DISCARD_PATH) == 0 ? join_path(run->options.folder, "md") : copy_string(log);
    char *path = with_ending(stem, ending);
    free(stem);
    const Error cause = *err;
    Error failure;
    if (write_structure(path, &run->input.system, snapshot, &failure) == OK)
        error_cure(err, "%s. The atoms as they stood at step %" PRId64 " are in %s", cause.cure, snapshot->step, path);
    else
        error_cure(err, "%s. The atoms could not be saved in %s: %s", cause.cure, path, failure.cause);
    free(path);
}

void save_wreck(Run *run, Error *err)
{
    Snapshot snapshot = {.position = run->output ? NEW(Position, run->input.system.n_atoms) : NULL};
    if (run->backend->show_last_sound(run->engine, &snapshot) && run->output)
        write_and_tell(run, &snapshot, err);
    free(snapshot.position);
}
