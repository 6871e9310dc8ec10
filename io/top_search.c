/* Finds force fields and other data files where the user's GROMACS keeps them. */
#include "io/top_search.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *join_path(const char *folder, const char *name)
{
    if (name[0] == '/' || folder[0] == '\0')
        return copy_string(name);
    return format_string("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

static void add_if_folder(FileList *folders, const char *path)
{
    struct stat status;
    for (size_t i = 0; i < folders->n; i++)
        if (strcmp(folders->paths[i], path) == 0)
            return;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        file_list_add(folders, path);
}

static void add_subfolder(FileList *folders, const char *parent, const char *name)
{
    char *path = join_path(parent, name);
    add_if_folder(folders, path);
    free(path);
}

/* A program PREFIX/bin/gmx keeps its data under PREFIX/share. */
static void add_data_of_programs_in(FileList *folders, const char *bin)
{
    static const char *const programs[] = {"gmx", "gmx_mpi", "gmx_d", "gmx_mpi_d"};
    for (size_t i = 0; i < COUNT(programs); i++) {
        char *link = join_path(bin, programs[i]), *prefix = realpath(link, NULL);
        if (prefix) {
            for (int level = 0; level < 2 && strrchr(prefix, '/'); level++)
                *strrchr(prefix, '/') = '\0';
            add_subfolder(folders, prefix[0] ? prefix : "/", "share/gromacs/top");
        }
        free(prefix);
        free(link);
    }
}

static void add_for_each_entry(FileList *folders, const char *variable, void (*add)(FileList *, const char *))
{
    const char *value = getenv(variable);
    char *list = copy_string(value ? value : ""), *rest = list;
    for (char *entry; (entry = strtok_r(rest, ":", &rest));)
        add(folders, entry);
    free(list);
}

void add_library_folders(FileList *folders)
{
    static const char *const usual_prefixes[] = {"/usr/local/gromacs", "/usr/local", "/usr"};
    add_for_each_entry(folders, "GMXLIB", add_if_folder);
    const char *data = getenv("GMXDATA");
    if (data && data[0])
        add_subfolder(folders, data, "top");
    add_for_each_entry(folders, "PATH", add_data_of_programs_in);
    for (size_t i = 0; i < COUNT(usual_prefixes); i++)
        add_subfolder(folders, usual_prefixes[i], "share/gromacs/top");
}

char *find_in_folders(const FileList *folders, const char *name)
{
    for (size_t i = 0; i < folders->n; i++) {
        char *path = join_path(folders->paths[i], name);
        struct stat status;
        if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode))
            return path;
        free(path);
    }
    return NULL;
}

const char *find_data_file(const char *name, FileList *read)
{
    FileList folders = {0};
    file_list_add(&folders, "");
    add_library_folders(&folders);
    char *found = find_in_folders(&folders, name);
    const char *path = found ? file_list_add(read, found) : NULL;
    free(found);
    file_list_destroy(&folders);
    return path;
}
