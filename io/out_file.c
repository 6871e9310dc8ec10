/* A file that is being written. */
#include "io/out_file.h"
#include "io/backup.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { DRAFT_PATH_BYTES = PATH_MAX + sizeof ".part" };

Status cannot_write(const char *path, Error *err)
{
    error_cause(err, (Origin){path, 0}, "cannot write the file: %s", errno ? strerror(errno) : "unknown cause");
    error_cure(err, "check the free space, the quota and the permissions of its folder");
    return IO_FAILED;
}

Status cannot_append(const char *path, const char *why, Error *err)
{
    error_cause(err, (Origin){path, 0}, "cannot append to the file: %s", why);
    error_cure(err, "resume with the files and settings of the checkpoint's run, or add -noappend to leave them as "
                    "they are and write new ones");
    return BAD_INPUT;
}

Status out_file_open(OutFile *file, const char *path, Error *err)
{
    *file = (OutFile){.stream = fopen(path, "w+b"), .path = path};
    return file->stream ? OK : cannot_write(path, err);
}

Status out_file_reopen(OutFile *file, const char *path, Error *err)
{
    *file = (OutFile){.stream = fopen(path, "r+b"), .path = path};
    return file->stream ? OK : cannot_append(path, errno == ENOENT ? "it is missing" : strerror(errno), err);
}

Status out_file_flush(OutFile *file, Error *err)
{
    return fflush(file->stream) == 0 && !ferror(file->stream) ? OK : cannot_write(file->path, err);
}

Status out_file_end_record(OutFile *file, Error *err)
{
    return file->may_lag && !ferror(file->stream) ? OK : out_file_flush(file, err);
}

/* Makes a new name last. Some file systems cannot, and that must not stop a run. */
static void sync_folder_of(const char *path)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY);
    if (folder < 0)
        return;
    fsync(folder);
    close(folder);
}

static Status sync_content(OutFile *file, Error *err)
{
    TRY(out_file_flush(file, err));
    return fsync(fileno(file->stream)) == 0 ? OK : cannot_write(file->path, err);
}

Status out_file_sync(OutFile *file, Error *err)
{
    TRY(sync_content(file, err));
    if (!file->name_synced)
        sync_folder_of(file->path);
    file->name_synced = true;
    return OK;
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

Status out_file_write_at(const OutFile *file, int64_t at, const void *bytes, size_t n, Error *err)
{
    for (size_t done = 0; done < n;) {
        const ssize_t count = pwrite(fileno(file->stream), (const char *)bytes + done, n - done, at + (off_t)done);
        if (count <= 0)
            return cannot_write(file->path, err);
        done += (size_t)count;
    }
    return OK;
}

Status out_file_read_at(const OutFile *file, int64_t at, void *bytes, size_t n, Error *err)
{
    memset(bytes, 0, n);
    for (size_t done = 0; done < n;) {
        const ssize_t count = pread(fileno(file->stream), (char *)bytes + done, n - done, at + (off_t)done);
        if (count == 0)
            break;
        if (count < 0) {
            error_cause(err, (Origin){file->path, 0}, "cannot read the file: %s", strerror(errno));
            error_cure(err, "check its disk");
            return IO_FAILED;
        }
        done += (size_t)count;
    }
    return OK;
}

Status out_file_resize(const OutFile *file, int64_t bytes, Error *err)
{
    return ftruncate(fileno(file->stream), bytes) == 0 ? OK : cannot_write(file->path, err);
}

bool out_file_holds_int(const OutFile *file, int64_t at, int32_t value)
{
    uint32_t word;
    return out_file_read_at(file, at, &word, sizeof word, &(Error){0}) == OK && be32toh(word) == (uint32_t)value;
}

static Status write_draft(const char *draft, const char *path, PutContent *put, const void *content, Error *err)
{
    unlink(draft); /* left by a run that was killed */
    OutFile file = {.stream = fopen(draft, "wbx"), .path = path};
    if (!file.stream)
        return cannot_write(path, err);
    put(file.stream, content);
    const Status status = sync_content(&file, err);
    const Status closed = out_file_close(&file, status == OK ? err : &(Error){0});
    return status == OK ? closed : status;
}

/* By a second link, so that the path is never without its file; where there are no links, it is for a moment. */
static Status keep_as(const char *path, const char *previous_path, Error *err)
{
    if (access(path, F_OK) != 0)
        return OK;
    unlink(previous_path);
    return link(path, previous_path) == 0 || rename(path, previous_path) == 0 ? OK : cannot_write(previous_path, err);
}

Status replace_file_keeping(const char *path, const char *previous_path, PutContent *put, const void *content,
                            Error *err)
{
    if (strcmp(path, DISCARD_PATH) == 0)
        return OK;
    char draft[DRAFT_PATH_BYTES];
    snprintf(draft, sizeof draft, "%s.part", path);
    Status status = write_draft(draft, path, put, content, err);
    if (status == OK && previous_path)
        status = keep_as(path, previous_path, err);
    if (status == OK && rename(draft, path) != 0)
        status = cannot_write(path, err);
    if (status == OK)
        sync_folder_of(path);
    else
        unlink(draft);
    return status;
}

Status replace_file(const char *path, PutContent *put, const void *content, Error *err)
{
    return replace_file_keeping(path, NULL, put, content, err);
}
