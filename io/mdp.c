/* The .mdp format: lines of `key = value`, checked against the table of options. */
#include "io/mdp.h"
#include "base/memory.h"
#include "base/printable.h"
#include "io/mdp_options.h"
#include "io/spelling.h"

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MDP_BYTES = 4 << 20 };

KeyName mdp_key(const char *pattern, int number)
{
    KeyName name;
    const int before = (int)strcspn(pattern, "#");
    if (pattern[before])
        snprintf(name.text, sizeof name.text, "%.*s%d%s", before, pattern, number, pattern + before + 1);
    else
        snprintf(name.text, sizeof name.text, "%s", pattern);
    return name;
}

static bool is_family(const Option *option)
{
    return strchr(option->key, '*') != NULL;
}

/* A row of the table. The number stands for its '#', and is otherwise 0. */
typedef struct {
    const Option *option; /* NULL for an unknown key */
    int number;
} Key;

/* Puts a '#' for the first number, and returns that. Without a number that a key could have, it returns 0. */
static int take_number(Plain *plain)
{
    char *digits = plain->letters + strcspn(plain->letters, "0123456789"), *end;
    const long number = strtol(digits, &end, 10);
    if (*digits == '0' || number < 1 || number > MAX_KEY_NUMBER)
        return 0;
    *digits = '#';
    memmove(digits + 1, end, strlen(end) + 1);
    plain->n = strlen(plain->letters);
    return (int)number;
}

static const Option *find_row(const Mdp *mdp, Plain key)
{
    const int32_t row = dictionary_find(&mdp->rows, key.letters, key.n);
    return row == ABSENT ? NULL : &MDP_OPTIONS[row];
}

static const Option *find_family(Plain key)
{
    for (const Option *option = MDP_OPTIONS; option < MDP_OPTIONS + N_MDP_OPTIONS; option++)
        if (is_family(option)) {
            const Plain known = plain_of(option->key);
            if (strncmp(key.letters, known.letters, known.n - 1) == 0)
                return option;
        }
    return NULL;
}

static Key find_key(const Mdp *mdp, const char *key)
{
    const Plain wanted = plain_of(key);
    Plain pattern = wanted;
    const int number = take_number(&pattern);
    const Option *option = number > 0 ? find_row(mdp, pattern) : NULL;
    if (option && option->count)
        return (Key){option, number};
    option = find_row(mdp, wanted);
    if (!option || option->count)
        option = find_family(wanted);
    return option && option->role == RENAMED ? find_key(mdp, option->other) : (Key){option, 0};
}

static Setting *setting_of(const Mdp *mdp, Key key)
{
    assert(key.option);
    const ptrdiff_t row = key.option - MDP_OPTIONS;
    if (key.number == 0)
        return &mdp->settings[row];
    if (!mdp->numbered[row]) {
        mdp->numbered[row] = NEW(Setting, MAX_KEY_NUMBER + 1);
        for (int number = 1; number <= MAX_KEY_NUMBER; number++)
            mdp->numbered[row][number] = mdp->settings[row];
    }
    return &mdp->numbered[row][key.number];
}

static const char *text_in_effect(const Mdp *mdp, const char *name);

static bool holds(const Mdp *mdp, Condition when)
{
    return !when.key || (place_among(text_in_effect(mdp, when.key), when.values) >= 0) != when.negated;
}

/* The highest number with which the row applies. */
static int count_of(const Mdp *mdp, const Option *option)
{
    return option->count && holds(mdp, option->when) ? (int)setting_of(mdp, find_key(mdp, option->count))->integer : 0;
}

static bool applies(const Mdp *mdp, Key key)
{
    return key.option->count ? key.number > 0 && key.number <= count_of(mdp, key.option) : holds(mdp, key.option->when);
}

static const char *text_in_effect(const Mdp *mdp, const char *name)
{
    const Key key = find_key(mdp, name);
    if (!key.option) /* only tarn's own code asks, and for keys of the table */
        abort();
    return applies(mdp, key) ? setting_of(mdp, key)->text : key.option->fallback;
}

/* The highest number for which the row has a setting so far. */
static int last_number(const Mdp *mdp, const Option *option)
{
    return mdp->numbered[option - MDP_OPTIONS] ? MAX_KEY_NUMBER : 0;
}

void mdp_rests_on(Mdp *mdp, const char *key)
{
    mdp->misled = mdp->misled || setting_of(mdp, find_key(mdp, key))->faulty;
}

Setting *mdp_setting(Mdp *mdp, const char *key)
{
    mdp_rests_on(mdp, key);
    return setting_of(mdp, find_key(mdp, key));
}

double mdp_real(Mdp *mdp, const char *key)
{
    return mdp_setting(mdp, key)->real;
}

int64_t mdp_integer(Mdp *mdp, const char *key)
{
    return mdp_setting(mdp, key)->integer;
}

int mdp_choice(Mdp *mdp, const char *key, const char *choices)
{
    mdp_rests_on(mdp, key);
    return place_among(text_in_effect(mdp, key), choices);
}

bool mdp_is(Mdp *mdp, const char *key, const char *choices)
{
    return mdp_choice(mdp, key, choices) >= 0;
}

Words mdp_words(Mdp *mdp, const char *key)
{
    Words words = {.bytes = copy_string(mdp_setting(mdp, key)->text)};
    const size_t most = strlen(words.bytes) / 2 + 1;
    words.word = NEW(char *, most);
    words.n = (int)split_words(words.bytes, words.word, most);
    return words;
}

void mdp_words_destroy(Words *words)
{
    free(words->bytes);
    free(words->word);
}

/* Text that is copied from a web page or a paper often holds look-alikes, which a message could not show. */
#define LOOK_ALIKE "'%.80s' holds a character outside ASCII, such as a long dash or a no-break space"

static bool is_ascii(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!isascii(text[i]))
            return false;
    return true;
}

static void refuse_number(Mdp *mdp, const char *key, const char *word)
{
    if (is_ascii(word, strlen(word)))
        error_cure(mdp_remark(mdp, PROBLEM, key, "%s needs numbers, not '%s'", key, word),
                   "write numbers without units, with spaces between them; a comment starts with ';'");
    else
        error_cure(mdp_remark(mdp, PROBLEM, key, LOOK_ALIKE, word), "type the line anew");
}

int mdp_numbers(Mdp *mdp, const char *key, double *values, int most)
{
    Words words = mdp_words(mdp, key);
    for (int i = 0; i < MIN(words.n, most); i++)
        if (!parse_double(words.word[i], &values[i])) {
            refuse_number(mdp, key, words.word[i]);
            values[i] = 0.0;
            mdp->misled = true;
        }
    const int n = words.n;
    mdp_words_destroy(&words);
    return n;
}

void mdp_next_topic(Mdp *mdp)
{
    mdp->misled = false;
}

Error *mdp_new_remark(Mdp *mdp, Severity severity)
{
    if (mdp->misled)
        return &mdp->unheard;
    return remarks_add(mdp->remarks, severity == WARNING && mdp->from_grompp ? NOTE : severity);
}

Error *mdp_remark(Mdp *mdp, Severity severity, const char *key, const char *format, ...)
{
    Setting *setting = setting_of(mdp, find_key(mdp, key));
    setting->faulty = setting->faulty || severity == PROBLEM;
    Error *text = mdp_new_remark(mdp, severity);
    char cause[sizeof text->cause];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    error_cause(text, setting->origin, "%s", cause);
    return text;
}

static void warn_of_unknown_key(const char *key, Origin origin, Remarks *remarks)
{
    Plain wanted = plain_of(key);
    const int number = take_number(&wanted);
    const char *nearest = NULL;
    size_t least = 2 + wanted.n / 4;
    for (const Option *option = MDP_OPTIONS; option < MDP_OPTIONS + N_MDP_OPTIONS; option++) {
        const Plain known = plain_of(option->key);
        if (MAX(known.n, wanted.n) - MIN(known.n, wanted.n) >= least)
            continue;
        const size_t distance = edit_distance(wanted, known);
        if (distance < least && !is_family(option)) {
            least = distance;
            nearest = option->key;
        }
    }
    Error *warning = remarks_add(remarks, WARNING);
    error_cause(warning, origin, "unknown key '%s'", key);
    if (nearest)
        error_cure(warning, "did you mean %s?", mdp_key(nearest, MAX(number, 1)).text);
    else
        error_cure(warning, "correct the key or remove the line");
}

static Status require_ascii(const char *text, size_t length, Origin origin, Error *err)
{
    if (is_ascii(text, length))
        return OK;
    error_cause(err, origin, LOOK_ALIKE, text);
    error_cure(err, "type the line anew");
    return BAD_INPUT;
}

/* Sets *subject as soon as it is known which setting the line is about. */
static Status read_line(Mdp *mdp, char *line, Origin origin, Setting **subject, Error *err)
{
    TRY(require_ascii(line, strcspn(line, "="), origin, err));
    char *equals = strchr(line, '=');
    if (!equals || equals == line) {
        error_cause(err, origin, "'%.80s' is not of the form key = value", line);
        error_cure(err, "complete the line, or make it a comment by starting it with ';'");
        const Key meant = find_key(mdp, next_word(&line));
        *subject = meant.option ? setting_of(mdp, meant) : NULL;
        return BAD_INPUT;
    }
    *equals = '\0';
    const char *key = trim(line), *value = trim(equals + 1);
    if (*value == '\0')
        return OK;
    const Key found = find_key(mdp, key);
    const Option *option = found.option;
    if (!option) {
        warn_of_unknown_key(key, origin, mdp->remarks);
        return OK;
    }
    Setting *setting = *subject = setting_of(mdp, found);
    if (option->kind != VALUE_TEXT)
        TRY(require_ascii(value, strlen(value), origin, err));
    if (setting->given && !is_family(option)) {
        error_cause(err, origin, "%s is set twice: line %d has %s = %s", key, setting->origin.line, setting->key,
                    setting->text);
        error_cure(err, "remove one of the two lines");
        return BAD_INPUT;
    }
    *setting = (Setting){.key = key, .text = value, .origin = origin, .given = true, .faulty = setting->faulty};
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

static bool is_off(const Option *option, const char *text)
{
    char *words = copy_string(text), *rest = words;
    bool off = true;
    for (const char *word; off && (word = next_word(&rest));) {
        double number;
        off = place_among(word, option->choices) >= 0 || (parse_double(word, &number) && number == 0.0);
    }
    free(words);
    return off;
}

static Status require_support(const Option *option, const Setting *setting, Error *err)
{
    if (option->role == MUST_BE_OFF ? is_off(option, setting->text)
                                    : option->kind != VALUE_CHOICE || place_among(setting->text, option->choices) >= 0)
        return OK;
    error_cause(err, setting->origin, "%s = %.80s is not supported", setting->key, setting->text);
    if (option->role == MUST_BE_OFF)
        error_cure(err, "remove the setting if the run can do without it");
    else
        error_cure(err, "choose among: %s", option->choices);
    return BAD_INPUT;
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

static Status check_value(const Mdp *mdp, Key key, Setting *setting, Error *err)
{
    TRY(read_number(key.option, setting, err));
    if (!setting->given || !applies(mdp, key))
        return OK;
    TRY(require_support(key.option, setting, err));
    return check_limits(key.option, setting, err);
}

static void check_or_reset(Mdp *mdp, Key key)
{
    Setting *setting = setting_of(mdp, key);
    Error err;
    if (!setting->text || remarks_survive(mdp->remarks, check_value(mdp, key, setting, &err), &err))
        return;
    *setting = (Setting){
        .key = setting->key, .text = key.option->fallback, .origin = setting->origin, .given = true, .faulty = true};
    if (setting->text)
        read_number(key.option, setting, &err);
}

/* The key whose value leaves a given one without the effect that the user seems to expect, or NULL. */
static const char *idled_by(const Mdp *mdp, Key key)
{
    const Option *option = key.option;
    if (!setting_of(mdp, key)->given)
        return NULL;
    if (option->role == ORPHANED)
        return option->other;
    if (!option->warns_if_idle || applies(mdp, key))
        return NULL;
    return holds(mdp, option->when) ? option->count : option->when.key;
}

static void warn_of_idle_key(Mdp *mdp, Key key, const char *cause)
{
    const Setting *setting = setting_of(mdp, key), *other = setting_of(mdp, find_key(mdp, cause));
    if (other->faulty)
        return;
    Error *warning = remarks_add(mdp->remarks, WARNING);
    if (cause == key.option->count) {
        error_cause(warning, setting->origin, "%s has no effect, because %s = %s", setting->key, cause, other->text);
        error_cure(warning, "raise %s, or remove the settings with higher numbers", cause);
    } else if (key.option->role == ORPHANED && key.option->choices) {
        error_cause(warning, setting->origin, "%s has no effect, because %s is not %s", setting->key, cause,
                    key.option->choices);
        error_cure(warning, "remove the settings that belong to %s = %s", cause, key.option->choices);
    } else {
        error_cause(warning, setting->origin, "%s has no effect, because %s is off", setting->key, cause);
        error_cure(warning, "remove the settings that belong to %s", cause);
    }
}

static void check_values(Mdp *mdp)
{
    const char *last_cause = ""; /* one warning does for all keys of a feature that tarn has */
    for (const Option *option = MDP_OPTIONS; option < MDP_OPTIONS + N_MDP_OPTIONS; option++)
        for (Key key = {option, 0}; key.number <= last_number(mdp, option); key.number++) {
            check_or_reset(mdp, key);
            const char *cause = idled_by(mdp, key);
            if (cause && (option->role == ORPHANED || strcmp(cause, last_cause) != 0))
                warn_of_idle_key(mdp, key, last_cause = cause);
        }
}

static bool sets_a_key(const Mdp *mdp, const char *line)
{
    line += strspn(line, BLANKS);
    const size_t length = strcspn(line, BLANKS "=\n");
    return line[length + strspn(line + length, BLANKS)] == '=' &&
           find_key(mdp, plain_part(line, length).letters).option;
}

/* A line that ends in a backslash goes on in the next, unless that sets a key of its own. */
static void join_continued(const Mdp *mdp, char *line, Text *text)
{
    for (size_t length = strlen(line); length > 0 && line[length - 1] == '\\';) {
        line[length - 1] = ' ';
        if (text->next == text->end || sets_a_key(mdp, text->next))
            return;
        const char *more = without_comment(text_next_line(text));
        const size_t n_more = strlen(more);
        memmove(line + length, more, n_more + 1);
        length += n_more;
    }
}

static void read_lines(Mdp *mdp, bool readable)
{
    mdp->settings = NEW(Setting, N_MDP_OPTIONS);
    mdp->numbered = NEW(Setting *, N_MDP_OPTIONS);
    for (size_t i = 0; i < N_MDP_OPTIONS; i++) {
        dictionary_add_name(&mdp->rows, plain_of(MDP_OPTIONS[i].key).letters);
        mdp->settings[i] = (Setting){.key = MDP_OPTIONS[i].key,
                                     .text = MDP_OPTIONS[i].fallback,
                                     .origin = mdp->text.origin,
                                     .faulty = !readable};
    }
    assert(mdp->rows.n == N_MDP_OPTIONS); /* no two keys are spelt alike */
    for (char *line; readable && !remarks_overflow(mdp->remarks) && (line = text_next_line(&mdp->text));) {
        const Origin origin = {mdp->text.origin.file, mdp->from_grompp ? 0 : mdp->text.origin.line};
        line = without_comment(line);
        if (!mdp->from_grompp)
            join_continued(mdp, line, &mdp->text);
        line = trim(line);
        Setting *subject = NULL;
        Error err;
        if (*line && !remarks_survive(mdp->remarks, read_line(mdp, line, origin, &subject, &err), &err) && subject)
            subject->faulty = true;
    }
    check_values(mdp);
}

void mdp_read(Mdp *mdp, const char *path, Remarks *remarks)
{
    *mdp = (Mdp){.remarks = remarks};
    Error err;
    read_lines(mdp, remarks_survive(remarks, text_read_up_to(&mdp->text, path, MAX_MDP_BYTES, NO_ORIGIN, &err), &err));
}

void mdp_parse(Mdp *mdp, const char *path, const char *text, Remarks *remarks)
{
    *mdp = (Mdp){.text = text_of_string(text, path), .remarks = remarks, .from_grompp = true};
    read_lines(mdp, true);
}

void mdp_destroy(Mdp *mdp)
{
    text_destroy(&mdp->text);
    for (size_t i = 0; mdp->numbered && i < N_MDP_OPTIONS; i++)
        free(mdp->numbered[i]);
    free(mdp->numbered);
    free(mdp->settings);
    dictionary_destroy(&mdp->rows);
    *mdp = (Mdp){0};
}

static bool has_effect(const Mdp *mdp, Key key)
{
    return (key.option->role == HONOURED || key.option->role == MUST_BE_OFF) && applies(mdp, key);
}

static void describe(FILE *out, const Mdp *mdp, Key key)
{
    if (key.option->role != HONOURED || !applies(mdp, key))
        return;
    const Setting *setting = setting_of(mdp, key);
    if (key.option->is_quiet && same_word(setting->text, key.option->fallback))
        return;
    fprintf(out, "%-32s =", mdp_key(key.option->key, key.number).text);
    if (key.option->kind == VALUE_INTEGER)
        fprintf(out, " %" PRId64, setting->integer);
    else if (key.option->kind == VALUE_REAL)
        fprintf(out, " %.*g", DBL_DIG, setting->real);
    else if (*setting->text && fputc(' ', out) != EOF)
        put_printable(out, setting->text);
    fputc('\n', out);
}

/* Neighbouring rows with the same count are gone through once for each number. */
static void describe_honoured(FILE *out, const Mdp *mdp)
{
    const Option *const last = MDP_OPTIONS + N_MDP_OPTIONS;
    for (const Option *first = MDP_OPTIONS, *end; first < last; first = end) {
        end = first + 1;
        while (first->count && end < last && end->count && strcmp(end->count, first->count) == 0)
            end++;
        for (int number = 0, count = count_of(mdp, first); number <= count; number++)
            for (const Option *option = first; option < end; option++)
                describe(out, mdp, (Key){option, number});
    }
}

static void describe_ineffective(FILE *out, const Mdp *mdp)
{
    const int wrap_after = 80;
    int column = 0;
    for (const Option *option = MDP_OPTIONS; option < MDP_OPTIONS + N_MDP_OPTIONS; option++)
        for (Key key = {option, 0}; key.number <= last_number(mdp, option); key.number++) {
            if (setting_of(mdp, key)->origin.line == 0 || has_effect(mdp, key))
                continue;
            column +=
                fprintf(out, "%s %s", column == 0 ? "; without effect:" : "", mdp_key(option->key, key.number).text);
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
