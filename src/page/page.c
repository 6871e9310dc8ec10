/* Puts the page into its file. */
#include "page/page.h"
#include "base/memory.h"
#include "base/printable.h"
#include "io/backup.h"
#include "io/out_file.h"
#include "page/judge.h"
#include "page/sections.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static void put_digest(FILE *out, const void *digest)
{
    put_page(out, digest);
}

/* An empty file has nothing to lose. */
static Status check_is_own(const char *path, Error *err)
{
    struct stat about;
    if (lstat(path, &about) != 0 || strcmp(path, DISCARD_PATH) == 0)
        return OK;
    char start[sizeof PAGE_OPENING] = "";
    FILE *file = S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
    const bool is_own =
        file && (about.st_size == 0 || (fread(start, sizeof start - 1, 1, file) && strcmp(start, PAGE_OPENING) == 0));
    if (file)
        fclose(file);
    if (is_own)
        return OK;
    error_cause(err, (Origin){path, 0}, "this is in the way of the page, and is not an earlier report");
    error_cure(err, "move it, or give the page another name with -o");
    return IO_FAILED;
}

static Status save(const char *path, const Digest *digest, Error *err)
{
    char *draft = format_string("%s.part", path);
    Status status = check_is_own(path, err);
    if (status == OK)
        status = check_is_own(draft, err);
    free(draft);
    return status == OK ? replace_file(path, put_digest, digest, err) : status;
}

static void tell(FILE *console, const char *path, const Digest *digest)
{
    const Findings *findings = &digest->findings;
    fprintf(console, "%s. %s.\n", progress_of(digest).text, verdict_of(digest).text);
    for (Level level = LEVEL_FAULT; level < LEVEL_PASSED; level++)
        for (size_t f = 0; f < findings->n; f++)
            if (findings->of[f].level == level) {
                fprintf(console, "  %s %s. ", level == LEVEL_REMARK ? "-" : "!", findings->of[f].heading);
                put_printable(console, findings->of[f].text);
                fputc('\n', console);
            }
    fputs("The page is ", console);
    put_printable(console, path);
    fputc('\n', console);
}

Status page_write(PageRequest request, FILE *console, Error *err)
{
    Digest *digest = NEW(Digest, 1);
    Status status = digest_create(digest, request, (double)time(NULL), err);
    if (status == OK) {
        judge_course(digest);
        judge_physics(digest);
        const char *stem = digest->sources.stem;
        char *path = request.page ? copy_string(request.page) : format_string("%s.html", stem);
        status = save(path, digest, err);
        if (status == OK)
            tell(console, path, digest);
        free(path);
    }
    digest_destroy(digest);
    free(digest);
    return status;
}
