/* A reader as libFuzzer and the tests drive it. All of them work in a scratch folder, which is the current one. */
#pragma once
#include "base/remarks.h"
#include "io/input.h"

/* Where a target's first inputs and the words of its format go. */
typedef struct Seeds {
    void (*add_input)(struct Seeds *seeds, const unsigned char *bytes, size_t n);
    void (*add_word)(struct Seeds *seeds, const char *word);
} Seeds;

typedef struct {
    const char *name;
    void (*sow)(Seeds *seeds);
    /* Returns whether the input was accepted. Aborts if the reader breaks a promise. */
    bool (*read)(const unsigned char *bytes, size_t n);
} Target;

extern const Target mdp_target, ndx_target, top_target, tpr_target;
extern const Target gro_target, pdb_target, g96_target, cpt_target, trr_target, xtc_target;
extern const Target edr_target, log_target;

/* NULL past the last. */
const Target *target_at(size_t index);

/* Makes the folder under `parent`, enters it, and has it removed at exit. It holds the files of SMALL_RUN. */
void enter_scratch_folder(const char *parent);

/* Eight atoms: a peptide's N, CA, C and H, a water and an ion. */
#define SMALL_RUN ((InputFiles){.mdp = "run.mdp", .structure = "run.gro", .topology = "run.top", .start_time_ps = -1})
enum { SMALL_RUN_ATOMS = 8 };

/* Puts the bytes into the file, and reads that as a Target does. */
bool read_frames(const char *path, const unsigned char *bytes, size_t n);

void sow_text(Seeds *seeds, const char *text);
/* A relative path is seen from the scratch folder. */
void sow_file(Seeds *seeds, const char *path);
void sow_matching_files(Seeds *seeds, const char *pattern);
/* Each of a list with `separators` between them. */
void sow_words(Seeds *seeds, const char *list, const char *separators);
