/* The command line of `tarn mdrun`. One table drives the parser and the help. */
#include "run/options.h"
#include "base/memory.h"
#include "io/backup.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum { INPUT, OUTPUT, TEXT, INTEGERS, CHOICE, SWITCH, IDLE_VALUE, IDLE_SWITCH, REFUSED } FlagKind;

typedef struct {
    const char *name;
    FlagKind kind;
    size_t offset;
    const char *value;    /* for the help; also the extensions of a file or the words of a choice, parted by '|' */
    const char *fallback; /* the default, as it would be typed */
    const char *help;     /* of a refused flag: the cure */
    const char *suffix;   /* of an output: what follows -deffnm */
    bool optional;        /* of an input: the fallback holds only for the bare flag */
    int count;            /* of integers */
    int64_t least, most;
} Flag;

enum { MAX_THREADS = 4096 };

#define AT(field) offsetof(Options, field)
#define FROM_TEXT "give the text input: -f md.mdp -c conf.gro -p topol.top"
#define FROM_GRO "start from the last run's final structure with -c, and set continuation = yes"
#define CHOOSE_GPUS "choose GPUs with CUDA_VISIBLE_DEVICES; the ranks of a node take them in turn"

// clang-format off
static const Flag flags[] = {
    {"f", INPUT, AT(mdp), ".mdp", "grompp.mdp", .optional = true, .help = "Run parameters; required"},
    {"p", INPUT, AT(topology), ".top", "topol.top", .optional = true, .help = "Topology; required"},
    {"c", INPUT, AT(structure), ".gro", "conf.gro", .help = "Starting structure"},
    {"n", INPUT, AT(index), ".ndx", "index.ndx", .optional = true, .help = "Index groups, in place of the default ones"},
    {"r", INPUT, AT(restraints), ".gro", "restraint.gro", .optional = true,
     .help = "Reference of position restraints; without effect"},
    {"deffnm", TEXT, AT(output_stem), "NAME",
     .help = "Name the outputs NAME.h5md, NAME.full.h5md, NAME.edr, NAME.log, NAME.gro"},
    {"x", OUTPUT, AT(compressed_trajectory), ".h5md|.trr", "traj_comp.h5md", .suffix = ".h5md",
     .help = "Frames of nstxout-compressed"},
    {"o", OUTPUT, AT(full_trajectory), ".h5md|.trr", "traj.h5md", .suffix = ".full.h5md",
     .help = "Frames of nstxout, nstvout and nstfout"},
    {"e", OUTPUT, AT(energies), ".edr", "ener.edr", .suffix = ".edr", .help = "Energies"},
    {"g", OUTPUT, AT(log), ".log", "md.log", .suffix = ".log", .help = "Log"},
    {"co", OUTPUT, AT(final_structure), ".gro", "confout.gro", .suffix = ".gro", .help = "Final structure"},
    {"confout", SWITCH, AT(write_final_structure), .fallback = "yes", .help = "Write the final structure"},
    {"maxwarn", INTEGERS, AT(max_warnings), "N", "0", .count = 1, .most = INT32_MAX,
     .help = "Warnings about the input to allow"},
    {"nsteps", INTEGERS, AT(n_steps), "N", "-2", .count = 1, .least = NSTEPS_FROM_MDP, .most = INT64_MAX,
     .help = "Steps to run; -1 is no end, -2 the mdp's"},
    {"nb", CHOICE, AT(device), "auto|cpu|gpu", "auto", .help = "Where the whole step runs"},
    {"ntomp", INTEGERS, AT(threads_per_rank), "N", "0", .count = 1, .most = MAX_THREADS,
     .help = "Threads a rank; 0 is OMP_NUM_THREADS, or the rank's share of the cores"},
    {"nt", INTEGERS, AT(threads_in_all), "N", "0", .count = 1, .most = MAX_THREADS,
     .help = "Threads of all ranks together; 0 is automatic"},
    {"dd", INTEGERS, AT(cells), "NX NY NZ", "0", .count = 3, .most = INT16_MAX,
     .help = "Domains along each box vector; 0 is automatic"},
    {"npme", INTEGERS, AT(pme_ranks), "N", "-1", .count = 1, .least = NPME_AUTO, .most = INT32_MAX,
     .help = "Ranks that also transform the PME grid; 0 is all, -1 automatic"},
    {"dlb", CHOICE, AT(balance), "auto|yes|no", "auto", .help = "Move the domains' boundaries to even out their work"},
    {"tunepme", SWITCH, AT(tune_pme), .fallback = "yes", .help = "Choose a faster PME setting of the mdp's accuracy"},
    {"resetstep", INTEGERS, AT(reset_step), "N", "-1", .count = 1, .least = NO_RESET, .most = INT64_MAX,
     .help = "Leave the first N steps out of the timings"},
    {"resethway", SWITCH, AT(reset_halfway), .fallback = "no", .help = "Leave the first half out of the timings"},
    {"timing", SWITCH, AT(time_stages), .fallback = "no", .help = "Log the time of each stage, at some cost in speed"},
    {"v", SWITCH, AT(verbose), .fallback = "no", .help = "Show progress even if stderr is not a terminal"},
    {"version", SWITCH, AT(version), .help = "Print the version"},
    {"help", SWITCH, AT(help), .help = "Print this text; also -h"},

    {"bonded", .kind = IDLE_VALUE}, {"ddbondcomm", .kind = IDLE_SWITCH}, {"ddcheck", .kind = IDLE_SWITCH},
    {"ddorder", .kind = IDLE_VALUE}, {"dds", .kind = IDLE_VALUE},
    {"nbfe", .kind = IDLE_VALUE}, {"nstlist", .kind = IDLE_VALUE},
    {"ntmpi", .kind = IDLE_VALUE}, {"ntomp_pme", .kind = IDLE_VALUE}, {"pin", .kind = IDLE_VALUE},
    {"pinoffset", .kind = IDLE_VALUE}, {"pinstride", .kind = IDLE_VALUE}, {"pme", .kind = IDLE_VALUE},
    {"pmefft", .kind = IDLE_VALUE}, {"quiet", .kind = IDLE_SWITCH}, {"rcon", .kind = IDLE_VALUE},
    {"rdd", .kind = IDLE_VALUE}, {"stepout", .kind = IDLE_VALUE}, {"update", .kind = IDLE_VALUE},

    {"s", REFUSED, .help = FROM_TEXT}, {"cpi", REFUSED, .help = FROM_GRO}, {"t", REFUSED, .help = FROM_GRO},
    {"gpu_id", REFUSED, .help = CHOOSE_GPUS}, {"gputasks", REFUSED, .help = CHOOSE_GPUS},
};
// clang-format on

/* An output name that ends in none of these gets its flag's extension added, as in GROMACS. */
static const char known_extensions[] =
    ".cpt|.edr|.g96|.gro|.h5|.h5md|.itp|.log|.mdp|.ndx|.pdb|.tng|.top|.tpr|.trr|.xtc";

static void *field_of(Options *options, const Flag *flag)
{
    return (char *)options + flag->offset;
}

/* The place of `word` in a list parted by '|', or -1. */
static int place_in_list(const char *list, const char *word)
{
    for (int place = 0; *list; place++) {
        const size_t length = strcspn(list, "|");
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return place;
        list += length + (list[length] == '|');
    }
    return -1;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && place_in_list(extension, dot) >= 0;
}

/* With the first of a list of suffixes. */
static char *with_suffix(const char *stem, const char *suffixes)
{
    const size_t suffix_length = strcspn(suffixes, "|"), bytes = strlen(stem) + suffix_length + 1;
    char *path = NEW(char, bytes);
    snprintf(path, bytes, "%s%.*s", stem, (int)suffix_length, suffixes);
    return path;
}

static Status set_path(const Flag *flag, const char *word, char **path, Error *err)
{
    const bool known = has_extension(word, known_extensions);
    if (known && !has_extension(word, flag->value)) {
        error_cause(err, NO_ORIGIN, "-%s %s: %s files are not supported here", flag->name, word, strrchr(word, '.'));
        error_cure(err, "give -%s a name that ends in %s", flag->name, flag->value);
        return BAD_INPUT;
    }
    const bool complete = known || (flag->kind == INPUT ? access(word, F_OK) == 0 : strcmp(word, DISCARD_PATH) == 0);
    *path = complete ? copy_string(word) : with_suffix(word, flag->value);
    return OK;
}

static Status bad_value(const Flag *flag, const char *word, const char *wanted, Error *err)
{
    error_cause(err, NO_ORIGIN, "-%s cannot be '%s'", flag->name, word);
    error_cure(err, "give %s", wanted);
    return BAD_INPUT;
}

static Status set_integer(const Flag *flag, const char *word, int64_t *value, Error *err)
{
    char *end, wanted[96];
    errno = 0;
    *value = strtoll(word, &end, 10);
    if (end != word && !*end && errno == 0 && *value >= flag->least && *value <= flag->most)
        return OK;
    snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, flag->least, flag->most);
    return bad_value(flag, word, wanted, err);
}

/* As in GROMACS, one integer stands for all of a flag's. */
static Status set_value(Options *options, const Flag *flag, int n_values, const char *const *values, Error *err)
{
    void *field = field_of(options, flag);
    switch (flag->kind) {
    case INPUT:
    case OUTPUT:
        return n_values > 0 ? set_path(flag, values[0], (char **)field, err) : OK;
    case TEXT:
        *(char **)field = copy_string(values[0]);
        return OK;
    case INTEGERS:
        for (int i = 0; i < flag->count; i++)
            TRY(set_integer(flag, values[n_values > 1 ? i : 0], (int64_t *)field + i, err));
        return OK;
    case CHOICE:
        *(int64_t *)field = place_in_list(flag->value, values[0]);
        return *(int64_t *)field >= 0 ? OK : bad_value(flag, values[0], flag->value, err);
    case SWITCH: {
        const int place = place_in_list("no|yes|false|true|0|1", values[0]);
        *(bool *)field = place % 2 == 1;
        return place >= 0 ? OK : bad_value(flag, values[0], "yes, no, or nothing", err);
    }
    default:
        return OK;
    }
}

static bool is_flag(const char *word)
{
    return word[0] == '-' && !isdigit((unsigned char)word[1]);
}

static bool is_switch(const Flag *flag)
{
    return flag->kind == SWITCH || flag->kind == IDLE_SWITCH;
}

static Status find_flag(const char *word, const Flag **found, bool *negated, Error *err)
{
    const char *name = word + (word[1] == '-' ? 2 : 1);
    if (strcmp(name, "h") == 0)
        name = "help";
    const char *cure = "leave it out; `tarn mdrun -h` lists the flags";
    for (const Flag *flag = flags; flag < flags + COUNT(flags); flag++) {
        *found = flag;
        *negated = is_switch(flag) && strncmp(name, "no", 2) == 0 && strcmp(name + 2, flag->name) == 0;
        if (!*negated && strcmp(name, flag->name) != 0)
            continue;
        if (flag->kind != REFUSED)
            return OK;
        cure = flag->help;
    }
    error_cause(err, NO_ORIGIN, "the flag %s is not supported", word);
    error_cure(err, "%s", cure);
    return BAD_INPUT;
}

static Status check_value_count(const Flag *flag, bool negated, int n_values, char **words, Error *err)
{
    const bool may_be_bare = is_switch(flag) || flag->kind == INPUT || flag->kind == OUTPUT;
    if (n_values == 0 ? may_be_bare : !negated && *words[1] && (n_values == 1 || n_values == flag->count))
        return OK;
    if (n_values == 0 || !*words[1])
        error_cause(err, NO_ORIGIN, "%s has no value", words[0]);
    else
        error_cause(err, NO_ORIGIN, "%s cannot take %d value%s (the last is '%s')", words[0], n_values,
                    n_values == 1 ? "" : "s", words[n_values]);
    error_cure(err, "see `tarn mdrun -h`; put a name with spaces in quotes");
    return BAD_INPUT;
}

/* `words` holds the flag and then its values. */
static Status take_flag(Options *options, char **words, int n_values, bool given[], Remarks *remarks, Error *err)
{
    const Flag *flag;
    bool negated;
    TRY(find_flag(words[0], &flag, &negated, err));
    TRY(check_value_count(flag, negated, n_values, words, err));
    if (given[flag - flags]) {
        error_cause(err, NO_ORIGIN, "-%s is given twice", flag->name);
        error_cure(err, "keep one");
        return BAD_INPUT;
    }
    given[flag - flags] = true;
    if (flag->kind == IDLE_VALUE || flag->kind == IDLE_SWITCH)
        error_cause(remarks_add(remarks, NOTE), NO_ORIGIN, "%s has no effect in tarn", words[0]);
    if (flag->kind == SWITCH && n_values == 0)
        return set_value(options, flag, 1, (const char *[]){negated ? "no" : "yes"}, err);
    return set_value(options, flag, n_values, (const char *const *)words + 1, err);
}

static Status set_default(Options *options, const Flag *flag, bool given, Error *err)
{
    if (flag->kind != INPUT && flag->kind != OUTPUT)
        return given || !flag->fallback ? OK : set_value(options, flag, 1, &flag->fallback, err);
    char **path = (char **)field_of(options, flag);
    if (!*path && (given || !flag->optional))
        *path = flag->kind == OUTPUT && options->output_stem ? with_suffix(options->output_stem, flag->suffix)
                                                             : copy_string(flag->fallback);
    return OK;
}

Status options_parse(Options *options, int n_words, char **words, Remarks *remarks, Error *err)
{
    *options = (Options){0};
    bool given[COUNT(flags)] = {false};
    if (n_words > 0 && !is_flag(words[0])) {
        error_cause(err, NO_ORIGIN, "'%s' follows no flag", words[0]);
        error_cure(err, FROM_TEXT);
        return BAD_INPUT;
    }
    for (int at = 0, next = 1; at < n_words; at = next++) {
        while (next < n_words && !is_flag(words[next]))
            next++;
        TRY(take_flag(options, words + at, next - at - 1, given, remarks, err));
    }
    for (size_t f = 0; f < COUNT(flags); f++)
        TRY(set_default(options, &flags[f], given[f], err));
    if (options->help || options->version || (options->mdp && options->topology))
        return OK;
    error_cause(err, NO_ORIGIN, "%s is missing, and running from a .tpr file is not supported",
                options->mdp ? "-p" : "-f");
    error_cure(err, FROM_TEXT);
    return BAD_INPUT;
}

void options_destroy(Options *options)
{
    for (const Flag *flag = flags; flag < flags + COUNT(flags); flag++)
        if (flag->kind == INPUT || flag->kind == OUTPUT || flag->kind == TEXT)
            free(*(char **)field_of(options, flag));
    *options = (Options){0};
}

void options_print_help(FILE *stream)
{
    enum { IDLE_PER_LINE = 8 };
    fputs("Usage: [mpirun -np N] tarn mdrun -f md.mdp -c conf.gro -p topol.top [-deffnm md] [flags]\n\n"
          "Runs molecular dynamics from GROMACS's text input, on a GPU if there is one.\n\n",
          stream);
    const Flag *flag = flags;
    for (; flag->kind <= SWITCH; flag++) {
        char usage[64];
        snprintf(usage, sizeof usage, "-%s%s %s", flag->kind == SWITCH && flag->fallback ? "[no]" : "", flag->name,
                 flag->value ? flag->value : "");
        fprintf(stream, "  %-18s %s", usage, flag->help);
        if (flag->fallback && !flag->optional)
            fprintf(stream, " (%s)", flag->fallback);
        fputc('\n', stream);
    }
    fputs("\nThese flags of `gmx mdrun` are accepted and have no effect:", stream);
    for (int n = 0; flag->kind != REFUSED; flag++, n++)
        fprintf(stream, "%s -%s%s", n % IDLE_PER_LINE ? "" : "\n ", is_switch(flag) ? "[no]" : "", flag->name);
    fputc('\n', stream);
}
