/* The .mdp format: lines of `key = value`, checked against the table of options. */
#include "io/mdp.h"
#include "base/memory.h"
#include "io/mdp_options.h"

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAIN_BYTES = 64 }; /* more than any key or choice needs */

/* A key or a choice without what does not count in it: case, '-' and '_'. */
typedef struct {
    char letters[PLAIN_BYTES];
    size_t n;
} Plain;

static Plain plain_part(const char *text, size_t length)
{
    Plain plain = {0};
    for (size_t i = 0; i < length && plain.n + 1 < PLAIN_BYTES; i++)
        if (text[i] != '-' && text[i] != '_')
            plain.letters[plain.n++] = (char)tolower((unsigned char)text[i]);
    return plain;
}

static Plain plain_of(const char *text)
{
    return plain_part(text, strlen(text));
}

static bool same(Plain a, Plain b)
{
    return strcmp(a.letters, b.letters) == 0;
}

static bool is_among(const char *value, const char *choices)
{
    while (*choices) {
        const size_t length = strcspn(choices, ",");
        if (same(plain_of(value), plain_part(choices, length)))
            return true;
        choices += length + strspn(choices + length, ", ");
    }
    return false;
}

static bool is_family(const Option *option)
{
    return strchr(option->key, '*') != NULL;
}

static const Option *find_option(const char *key)
{
    const Plain wanted = plain_of(key);
    for (const Option *option = MDP_OPTIONS; option < MDP_OPTIONS + N_MDP_OPTIONS; option++) {
        const Plain known = plain_of(option->key);
        if (is_family(option) ? strncmp(wanted.letters, known.letters, known.n - 1) == 0 : same(wanted, known))
            return option->role == RENAMED ? find_option(option->other) : option;
    }
    return NULL;
}

Setting *mdp_setting(const Mdp *mdp, const char *key)
{
    const Option *option = find_option(key);
    assert(option);
    return &mdp->settings[option - MDP_OPTIONS];
}

bool mdp_is(const Mdp *mdp, const char *key, const char *choice)
{
    assert(is_among(choice, find_option(key)->choices));
    return same(plain_of(mdp_setting(mdp, key)->text), plain_of(choice));
}

/* Levenshtein's. */
static size_t edit_distance(Plain a, Plain b)
{
    size_t row[PLAIN_BYTES] = {0};
    for (size_t j = 0; j <= b.n; j++)
        row[j] = j;
    for (size_t i = 1; i <= a.n; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b.n; j++) {
            const size_t replaced = diagonal + (a.letters[i - 1] != b.letters[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[b.n];
}

static void warn_of_unknown_key(const char *key, Origin origin, Remarks *remarks)
{
    const Plain wanted = plain_of(key);
    const char *nearest = NULL;
    size_t least = 2 + wanted.n / 4;
    for (const Option *option = MDP_OPTIONS; option < MDP_OPTIONS + N_MDP_OPTIONS; option++) {
        const size_t distance = edit_distance(wanted, plain_of(option->key));
        if (distance < least && !is_family(option)) {
            least = distance;
            nearest = option->key;
        }
    }
    Error *warning = remarks_add(remarks, WARNING);
    error_cause(warning, origin, "unknown key '%s'", key);
    if (nearest)
        error_cure(warning, "did you mean %s?", nearest);
    else
        error_cure(warning, "correct the key or remove the line");
}

/* Text that is copied from a web page or a paper often holds look-alikes, which a message could not show. */
static Status require_ascii(const char *text, size_t length, Origin origin, Error *err)
{
    for (size_t i = 0; i < length; i++)
        if (!isascii(text[i])) {
            error_cause(err, origin, "'%.80s' holds a character outside ASCII, such as a long dash or a no-break space",
                        text);
            error_cure(err, "type the line anew");
            return BAD_INPUT;
        }
    return OK;
}

static Status read_line(Mdp *mdp, char *line, Remarks *remarks, Error *err)
{
    const Origin origin = mdp->text.origin;
    TRY(require_ascii(line, strcspn(line, "="), origin, err));
    char *equals = strchr(line, '=');
    if (!equals || equals == line) {
        error_cause(err, origin, "'%.80s' is not of the form key = value", line);
        error_cure(err, "complete the line, or make it a comment by starting it with ';'");
        return BAD_INPUT;
    }
    *equals = '\0';
    const char *key = trim(line), *value = trim(equals + 1);
    if (*value == '\0')
        return OK;
    const Option *option = find_option(key);
    if (!option) {
        warn_of_unknown_key(key, origin, remarks);
        return OK;
    }
    if (option->kind != VALUE_TEXT)
        TRY(require_ascii(value, strlen(value), origin, err));
    Setting *setting = &mdp->settings[option - MDP_OPTIONS];
    if (setting->origin.line > 0 && !is_family(option)) {
        error_cause(err, origin, "%s is set twice: line %d has %s = %s", key, setting->origin.line, setting->key,
                    setting->text);
        error_cure(err, "remove one of the two lines");
        return BAD_INPUT;
    }
    *setting = (Setting){.key = key, .text = value, .origin = origin};
    return OK;
}

static Status read_number(const Option *option, Setting *setting, Error *err)
{
    if (option->kind == VALUE_INTEGER && !parse_int(setting->text, &setting->integer)) {
        error_cause(err, setting->origin, "%s needs a whole number, not '%s'", setting->key, setting->text);
        error_cure(err, "write digits alone, as in 50000; a comment starts with ';'");
        return BAD_INPUT;
    }
    if (option->kind == VALUE_REAL && !parse_double(setting->text, &setting->real)) {
        error_cause(err, setting->origin, "%s needs a number, not '%s'", setting->key, setting->text);
        error_cure(err, "write one number without a unit, as in 0.002 or 2e-3; a comment starts with ';'");
        return BAD_INPUT;
    }
    return OK;
}

static bool applies(const Mdp *mdp, const Option *option)
{
    return !option->only_with.key || mdp_is(mdp, option->only_with.key, option->only_with.value);
}

static bool is_off(const Option *option, const char *text)
{
    char *words = copy_string(text), *rest = words;
    bool off = true;
    for (const char *word; off && (word = next_word(&rest));) {
        double number;
        off = is_among(word, option->choices) || (parse_double(word, &number) && number == 0.0);
    }
    free(words);
    return off;
}

static bool is_refused(const Mdp *mdp, const Option *option, const Setting *setting)
{
    if (!setting->text || !applies(mdp, option))
        return false;
    if (option->role == MUST_BE_OFF)
        return !is_off(option, setting->text);
    return option->kind == VALUE_CHOICE && !is_among(setting->text, option->choices);
}

/* Names all that is refused, so that the user learns at once whether the run is within reach. */
static Status refuse_unsupported(const Mdp *mdp, Error *err)
{
    Status status = OK;
    for (size_t i = 0; i < N_MDP_OPTIONS; i++) {
        const Option *option = &MDP_OPTIONS[i];
        const Setting *setting = &mdp->settings[i];
        if (!is_refused(mdp, option, setting))
            continue;
        if (status == OK) {
            error_cause(err, setting->origin, "%s = %.80s is not supported", setting->key, setting->text);
            if (option->role == MUST_BE_OFF)
                error_cure(err, "remove the line if the run can do without it");
            else
                error_cure(err, "choose among: %s", option->choices);
        } else {
            const size_t used = strlen(err->cause);
            snprintf(err->cause + used, sizeof err->cause - used, "; nor is %s = %.80s (line %d)", setting->key,
                     setting->text, setting->origin.line);
        }
        status = BAD_INPUT;
    }
    return status;
}

static Status check_limits(const Option *option, const Setting *setting, Error *err)
{
    const double value = option->kind == VALUE_INTEGER ? (double)setting->integer : setting->real;
    const bool outside = option->least < option->most && (value < option->least || value > option->most);
    if (!outside && (!option->positive || value > 0.0))
        return OK;
    error_cause(err, setting->origin, "%s = %s is outside the supported range", setting->key, setting->text);
    if (!outside)
        error_cure(err, "give a value above 0");
    else if (isinf(option->most))
        error_cure(err, "give a value of at least %g", option->least);
    else
        error_cure(err, "give a value from %.10g to %.10g", option->least, option->most);
    return BAD_INPUT;
}

Status mdp_read(Mdp *mdp, const char *path, Remarks *remarks, Error *err)
{
    *mdp = (Mdp){.settings = NEW(Setting, N_MDP_OPTIONS)};
    for (size_t i = 0; i < N_MDP_OPTIONS; i++)
        mdp->settings[i] = (Setting){.key = MDP_OPTIONS[i].key, .text = MDP_OPTIONS[i].fallback, .origin = {path, 0}};
    TRY(text_read(&mdp->text, path, NO_ORIGIN, err));
    for (char *line; (line = text_next_line(&mdp->text));) {
        line = without_comment(line);
        if (*line)
            TRY(read_line(mdp, line, remarks, err));
    }
    TRY(refuse_unsupported(mdp, err));
    for (size_t i = 0; i < N_MDP_OPTIONS; i++) {
        const Option *option = &MDP_OPTIONS[i];
        Setting *setting = &mdp->settings[i];
        if (!setting->text)
            continue;
        TRY(read_number(option, setting, err));
        if (applies(mdp, option))
            TRY(check_limits(option, setting, err));
        if (option->role == ORPHANED) {
            Error *warning = remarks_add(remarks, WARNING);
            error_cause(warning, setting->origin, "%s has no effect, because %s is off", setting->key, option->other);
            error_cure(warning, "remove the settings that belong to %s", option->other);
        }
    }
    return OK;
}

void mdp_destroy(Mdp *mdp)
{
    text_destroy(&mdp->text);
    free(mdp->settings);
    *mdp = (Mdp){0};
}

static bool has_effect(const Mdp *mdp, const Option *option)
{
    return (option->role == HONOURED || option->role == MUST_BE_OFF) && applies(mdp, option);
}

static void describe_honoured(FILE *out, const Mdp *mdp)
{
    for (size_t i = 0; i < N_MDP_OPTIONS; i++) {
        const Option *option = &MDP_OPTIONS[i];
        const Setting *setting = &mdp->settings[i];
        if (option->role != HONOURED || !applies(mdp, option))
            continue;
        fprintf(out, "%-32s =", option->key);
        if (option->kind == VALUE_INTEGER)
            fprintf(out, " %" PRId64, setting->integer);
        else if (option->kind == VALUE_REAL)
            fprintf(out, " %.*g", DBL_DIG, setting->real);
        else if (*setting->text)
            fprintf(out, " %s", setting->text);
        fputc('\n', out);
    }
}

static void describe_ineffective(FILE *out, const Mdp *mdp)
{
    const int wrap_after = 80;
    int column = 0;
    for (size_t i = 0; i < N_MDP_OPTIONS; i++) {
        if (mdp->settings[i].origin.line == 0 || has_effect(mdp, &MDP_OPTIONS[i]))
            continue;
        column += fprintf(out, "%s %s", column == 0 ? "; without effect:" : "", MDP_OPTIONS[i].key);
        if (column > wrap_after) {
            fputc('\n', out);
            column = 0;
        }
    }
    if (column > 0)
        fputc('\n', out);
}

char *mdp_describe(const Mdp *mdp)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return copy_string("");
    describe_honoured(out, mdp);
    describe_ineffective(out, mdp);
    fclose(out);
    return text;
}
