/* Reads the command line. */
#include "run/options.h"
#include "base/memory.h"
#include "io/backup.h"
#include "io/top_search.h"
#include "run/commands.h"
#include "run/flags.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GIVE_INPUT "give either a .tpr file (-s md.tpr, or -deffnm md) or text (-f md.mdp -c conf.gro -p topol.top)"

/* An output name that ends in none of these gets its flag's extension added, as in GROMACS. */
static const char known_extensions[] =
    ".brk|.cpt|.edr|.ent|.esp|.g96|.gro|.h5|.h5md|.html|.itp|.log|.mdp|.ndx|.pdb|.tng|.top|.tpr|.trr|.xtc|.xvg";

/* One command line, as it is read. */
typedef struct {
    Options *options;
    int use;
    bool *given; /* of each flag */
    Remarks *remarks;
} Parser;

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

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && place_in_list(extension, dot) >= 0;
}

/* With the first of a list of suffixes. */
static char *with_suffix(const char *stem, const char *suffixes)
{
    return format_string("%s%.*s", stem, (int)strcspn(suffixes, "|"), suffixes);
}

/* An input takes the first extension with which it exists. */
static char *with_extension(const Flag *flag, const char *stem)
{
    for (const char *extension = flag->value; flag->kind == INPUT && *extension;
         extension += 1 + strcspn(extension + 1, ".")) {
        char *path = with_suffix(stem, extension);
        if (access(path, F_OK) == 0)
            return path;
        free(path);
    }
    return with_suffix(stem, flag->value);
}

static Status set_path(const Flag *flag, const char *folder, const char *word, char **path, Error *err)
{
    const bool known = has_extension(word, known_extensions);
    if (known && !has_extension(word, flag->value)) {
        error_cause(err, NO_ORIGIN, "-%s %s: %s files are not supported here", flag->name, word, strrchr(word, '.'));
        error_cure(err, "give -%s a name that ends in %s", flag->name, flag->value);
        return BAD_INPUT;
    }
    char *given = join_path(folder, word);
    const bool complete = known || (flag->kind == INPUT ? access(given, F_OK) == 0 : strcmp(given, DISCARD_PATH) == 0);
    *path = complete ? copy_string(given) : with_extension(flag, given);
    free(given);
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

static Status set_real(const Flag *flag, const char *word, double *value, Error *err)
{
    char *end;
    *value = strtod(word, &end);
    return end != word && !*end && isfinite(*value) ? OK : bad_value(flag, word, "a number", err);
}

/* As in GROMACS, without a comma each digit is a GPU. */
static Status set_gpus(const Flag *flag, const char *word, GpuList *gpus, Error *err)
{
    const bool parted = strchr(word, ',');
    GpuList list = {0};
    for (const char *at = word; *at; at += *at == ',') {
        const size_t n_digits = MIN(strspn(at, "0123456789"), parted ? SIZE_MAX : 1);
        if (n_digits == 0 || n_digits > 3 || list.n == MAX_GPU_IDS)
            return bad_value(flag, word, "numbers of GPUs, such as 0 or 0,1", err);
        list.ids[list.n++] = parted ? (int)strtol(at, NULL, 10) : *at - '0';
        at += n_digits;
    }
    *gpus = list;
    return OK;
}

/* As in GROMACS, one integer stands for all of a flag's. */
static Status set_value(Options *options, const Flag *flag, int n_values, const char *const *values, Error *err)
{
    void *field = field_of(options, flag);
    switch (flag->kind) {
    case INPUT:
    case OUTPUT:
        return n_values > 0 ? set_path(flag, options->folder, values[0], (char **)field, err) : OK;
    case TEXT:
        *(char **)field = copy_string(values[0]);
        return OK;
    case NAMES:
        *(Names *)field = (Names){n_values, values};
        return OK;
    case INTEGERS:
        for (int i = 0; i < flag->count; i++)
            TRY(set_integer(flag, values[n_values > 1 ? i : 0], (int64_t *)field + i, err));
        return OK;
    case REAL:
        return set_real(flag, values[0], field, err);
    case GPUS:
        return set_gpus(flag, values[0], field, err);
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

static const char *name_of(const char *word)
{
    const char *name = word + (word[1] == '-' ? 2 : 1);
    return strcmp(name, "h") == 0 ? "help" : name;
}

static Status find_flag(const char *word, int use, const Flag **flag, Error *err)
{
    *flag = flag_named(name_of(word), use);
    if (*flag && (*flag)->kind != REFUSED)
        return OK;
    if (!*flag && use & TO_RUN && flag_named(name_of(word), TO_RUN)) {
        error_cause(err, NO_ORIGIN, "the flag %s does not go with a run from %s", word,
                    use == WITH_TEXT ? "text (-f and -p)" : "a .tpr file");
        error_cure(err, GIVE_INPUT);
        return BAD_INPUT;
    }
    error_cause(err, NO_ORIGIN, "the flag %s is not supported", word);
    error_cure(err, "%s", *flag ? (*flag)->help : "leave it out; -h lists the flags");
    return BAD_INPUT;
}

static Status check_value_count(const Flag *flag, bool negated, int n_values, char **words, Error *err)
{
    const bool may_be_bare = is_switch(flag) || names_file(flag);
    const bool count_fits = n_values == 1 || n_values == flag->count || flag->kind == NAMES;
    if (n_values == 0 ? may_be_bare : !negated && *words[1] && count_fits)
        return OK;
    if (n_values == 0 || !*words[1])
        error_cause(err, NO_ORIGIN, "%s has no value", words[0]);
    else
        error_cause(err, NO_ORIGIN, "%s cannot take %d value%s (the last is '%s')", words[0], n_values,
                    n_values == 1 ? "" : "s", words[n_values]);
    error_cure(err, "see -h; put a name with spaces in quotes");
    return BAD_INPUT;
}

/* `words` holds the flag and then its values. */
static Status take_flag(Parser *parser, char **words, int n_values, Error *err)
{
    const Flag *flag;
    TRY(find_flag(words[0], parser->use, &flag, err));
    const bool negated = strcmp(name_of(words[0]), flag->name) != 0;
    TRY(check_value_count(flag, negated, n_values, words, err));
    if (parser->given[flag - flags]) {
        error_cause(err, NO_ORIGIN, "-%s is given twice", flag->name);
        error_cure(err, "keep one");
        return BAD_INPUT;
    }
    if (flag->kind == SWITCH && n_values == 0)
        TRY(set_value(parser->options, flag, 1, (const char *[]){negated ? "no" : "yes"}, err));
    else
        TRY(set_value(parser->options, flag, n_values, (const char *const *)words + 1, err));
    if (is_idle(flag))
        error_cause(remarks_add(parser->remarks, NOTE), NO_ORIGIN, "%s has no effect in tarn", words[0]);
    parser->given[flag - flags] = true;
    return OK;
}

static Status set_default(Options *options, const Flag *flag, bool given, Error *err)
{
    if (!names_file(flag))
        return given || !flag->fallback ? OK : set_value(options, flag, 1, &flag->fallback, err);
    char **path = (char **)field_of(options, flag);
    if (*path || (!given && flag->optional))
        return OK;
    char *name = flag->suffix && options->stem ? with_suffix(options->stem, flag->suffix) : copy_string(flag->fallback);
    *path = join_path(options->folder, name);
    free(name);
    return OK;
}

/* Leaves `words` at the first flag. `tarn help mdrun` is `tarn mdrun -help`, as with gmx. */
static Status take_command(Options *options, char ***words, Error *err)
{
    char **word = *words;
    const char *first = !*word ? "" : is_flag(*word) ? name_of(*word) : *word;
    options->help = strcmp(first, "help") == 0;
    options->version = strcmp(first, "version") == 0;
    const bool asks = options->help || options->version;
    word += asks;
    options->command = *word ? command_named(*word) : NO_COMMAND;
    word += options->command != NO_COMMAND;
    const bool bare_word = *word && !is_flag(*word);
    if (options->command == NO_COMMAND && (!asks || bare_word)) {
        error_cause(err, NO_ORIGIN, "the first word must be the command");
        if (bare_word)
            error_cause(err, NO_ORIGIN, "the first word must be the command, and there is none called '%s'", *word);
        error_cure(err, "run `tarn mdrun -deffnm md`; `tarn --help` lists the commands");
        return BAD_INPUT;
    }
    if (bare_word && commands[options->command].operand)
        options->operand = *word++;
    *words = word;
    return OK;
}

static int use_of(Command command, char **words)
{
    if (commands[command].uses != TO_RUN)
        return commands[command].uses;
    for (; *words; words++)
        if (is_flag(*words) && place_in_list("f|p", name_of(*words)) >= 0)
            return WITH_TEXT;
    return WITH_TPR;
}

static bool names_input(const Flag *flag)
{
    return flag && (flag->kind == INPUT || flag->kind == TEXT || flag->kind == NAMES);
}

char *with_ending(const char *path, const char *ending)
{
    char *stem = copy_string(path);
    if (has_extension(stem, known_extensions))
        *strrchr(stem, '.') = '\0';
    char *named = with_suffix(stem, ending);
    free(stem);
    return named;
}

/* A bad flag becomes a problem. False if it was to name an input. */
static bool take_flags(Parser *parser, char **words)
{
    bool files_known = true;
    Error err;
    for (int at = 0, next = 1; words[at]; at = next++) {
        while (words[next] && !is_flag(words[next]))
            next++;
        if (!remarks_survive(parser->remarks, take_flag(parser, words + at, next - at - 1, &err), &err))
            files_known &= !names_input(flag_named(name_of(words[at]), TO_ANY));
    }
    for (size_t f = 0; f < n_flags; f++)
        if (flags[f].uses & parser->use)
            remarks_survive(parser->remarks, set_default(parser->options, &flags[f], parser->given[f], &err), &err);
    return files_known;
}

Status options_parse(Options *options, char **words, const char *folder, Remarks *remarks, Error *err)
{
    *options = (Options){.folder = folder ? folder : ""};
    TRY(take_command(options, &words, err));
    if (words[0] && !is_flag(words[0])) {
        error_cause(err, NO_ORIGIN, "'%s' follows no flag", words[0]);
        error_cure(err, "put a flag before it; -h lists them");
        return BAD_INPUT;
    }
    Parser parser = {
        .options = options, .use = use_of(options->command, words), .given = NEW(bool, n_flags), .remarks = remarks};
    const bool files_known = take_flags(&parser, words);
    options->insists_on_append = options->append && parser.given[flag_named("append", TO_RUN) - flags];
    free(parser.given);
    options->write_final_structure &= options->mirror == MIRROR_NO;
    if (options->checkpoint)
        options->old_checkpoint = with_ending(options->checkpoint, PREVIOUS_ENDING);
    if (!files_known || options->help || options->version || !(parser.use & TO_RUN))
        return remarks_verdict(remarks, err);
    if (parser.use == WITH_TPR || (options->mdp && options->topology))
        return OK;
    error_cause(err, NO_ORIGIN, "%s is missing", options->mdp ? "-p" : "-f");
    error_cure(err, GIVE_INPUT);
    return BAD_INPUT;
}

void options_destroy(Options *options)
{
    for (const Flag *flag = flags; flag < flags + n_flags; flag++)
        if (names_file(flag) || flag->kind == TEXT) {
            char **text = (char **)field_of(options, flag);
            free(*text);
            *text = NULL; /* two flags may share it */
        }
    free(options->old_checkpoint);
}
