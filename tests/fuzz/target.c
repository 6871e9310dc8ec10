/* The list of targets, and ways to state their seeds. */
#include "target.h"
#include "base/memory.h"
#include "tests/formats/samples.h"

#include <glob.h>
#include <string.h>

const Target *target_at(size_t index)
{
    static const Target *const all[] = {&mdp_target, &top_target, &gro_target, &pdb_target, &g96_target, &ndx_target,
                                        &tpr_target, &cpt_target, &trr_target, &xtc_target, &edr_target, &log_target};
    return index < COUNT(all) ? all[index] : NULL;
}

void sow_text(Seeds *seeds, const char *text)
{
    seeds->add_input(seeds, (const unsigned char *)text, strlen(text));
}

void sow_file(Seeds *seeds, const char *path)
{
    size_t n;
    unsigned char *bytes = read_bytes(path, &n);
    seeds->add_input(seeds, bytes, n);
    free(bytes);
}

void sow_matching_files(Seeds *seeds, const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        abort();
    for (size_t i = 0; i < found.gl_pathc; i++)
        sow_file(seeds, found.gl_pathv[i]);
    globfree(&found);
}

void sow_words(Seeds *seeds, const char *list, const char *separators)
{
    char *copy = copy_string(list), *rest = copy;
    for (const char *word; (word = strtok_r(rest, separators, &rest));)
        seeds->add_word(seeds, word);
    free(copy);
}
