/* A file that is being written. Writes to its stream go unchecked: the next flush reports any that failed. */
#pragma once
#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *stream;     /* NULL when closed */
    const char *path; /* outlives the file */
    bool name_synced;
    bool may_lag; /* what is written need be in the file only once it is closed, which saves system calls */
} OutFile;

/* Empties or creates the file. */
Status out_file_open(OutFile *file, const char *path, Error *err);
/* Opens a file that exists, and changes nothing. */
Status out_file_reopen(OutFile *file, const char *path, Error *err);
Status out_file_flush(OutFile *file, Error *err);
/* Flushes, unless the file may lag. */
Status out_file_end_record(OutFile *file, Error *err);
/* On return, the file and its name would outlast a crash of the machine. */
Status out_file_sync(OutFile *file, Error *err);
/* Accepts a file that was never opened. */
Status out_file_close(OutFile *file, Error *err);

/* These three pass by the stream, which must hold nothing back. What lies past the end reads as zeros. */
Status out_file_write_at(const OutFile *file, int64_t at, const void *bytes, size_t n, Error *err);
Status out_file_read_at(const OutFile *file, int64_t at, void *bytes, size_t n, Error *err);
Status out_file_resize(const OutFile *file, int64_t bytes, Error *err);
/* Whether this XDR integer stands there. */
bool out_file_holds_int(const OutFile *file, int64_t at, int32_t value);

typedef void PutContent(FILE *stream, const void *content);

/* Lets `put` write PATH.part, and once that is on the disk renames it to PATH, which is thus never seen half written.
 */
Status replace_file(const char *path, PutContent *put, const void *content, Error *err);
/* The same, and what PATH held replaces `previous_path`. */
Status replace_file_keeping(const char *path, const char *previous_path, PutContent *put, const void *content,
                            Error *err);

/* The error for a write that has just failed and set errno. */
Status cannot_write(const char *path, Error *err);
/* The error for a file that a resumed run cannot go on with. */
Status cannot_append(const char *path, const char *why, Error *err);
