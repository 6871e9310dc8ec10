/* A file that is written as a stream. */
#include "io/out_file.h"

#include <errno.h>
#include <string.h>

Status cannot_write(const char *path, Error *err)
{
    error_cause(err, (Origin){path, 0}, "cannot write the file: %s", errno ? strerror(errno) : "unknown cause");
    error_cure(err, "check the free space, the quota and the permissions of its folder");
    return IO_FAILED;
}

Status out_file_open(OutFile *file, const char *path, Error *err)
{
    *file = (OutFile){.stream = fopen(path, "wb"), .path = path};
    return file->stream ? OK : cannot_write(path, err);
}

Status out_file_flush(OutFile *file, Error *err)
{
    return fflush(file->stream) == 0 && !ferror(file->stream) ? OK : cannot_write(file->path, err);
}

Status out_file_close(OutFile *file, Error *err)
{
    if (!file->stream)
        return OK;
    Status status = out_file_flush(file, err);
    if (fclose(file->stream) != 0 && status == OK)
        status = cannot_write(file->path, err);
    file->stream = NULL;
    return status;
}
