/* What the formats of trajectories share. */
#include "io/trajectory.h"

#include <string.h>
#include <strings.h>

bool path_ends_in(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const TrajectoryFormat *trajectory_format_of(const char *path)
{
    if (path_ends_in(path, ".h5md"))
        return &h5md_format;
    if (path_ends_in(path, ".trr"))
        return &trr_format;
    return path_ends_in(path, ".xtc") ? &xtc_format : NULL;
}

Status trajectory_open_stream(Trajectory *trajectory, const char *path, const TrajectoryLayout *layout, Error *err)
{
    TRY((layout->resumed ? out_file_reopen : out_file_open)(&trajectory->file, path, err));
    trajectory->file.may_lag = layout->may_lag;
    return OK;
}
