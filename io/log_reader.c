/* Reads a log, a line at a time. */
#include "io/log_reader.h"
#include "base/memory.h"
#include "io/text.h"
#include "io/xdr_input.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* What the lines to come are. */
typedef enum { IN_PLAIN_TEXT, IN_SETTINGS, IN_STAGES, IN_MESSAGE, AT_COMMAND, AT_STEP } Section;

typedef struct {
    RunLog *log;
    Section section;
    bool appends; /* GROMACS has named the checkpoint of the start that is to come */
    Severity severity;
    char message[MAX_LOG_LINE_BYTES];
} Reader;

double number_in(const char *text, int index)
{
    static const char parting[] = BLANKS ",";
    text += strspn(text, parting);
    for (; index > 0; index--) {
        text += strcspn(text, parting);
        text += strspn(text, parting);
    }
    char *end;
    const double value = strtod(text, &end);
    return end != text && fabs(value) <= FLT_MAX ? value : NAN;
}

static LogEntry *find_entry(const LogEntries *entries, const char *key)
{
    for (size_t e = 0; e < entries->n; e++)
        if (strcasecmp(entries->of[e].key, key) == 0)
            return &entries->of[e];
    return NULL;
}

const char *log_entry(const LogEntries *entries, const char *key)
{
    const LogEntry *entry = find_entry(entries, key);
    return entry ? entry->text : "";
}

static void add_words(char text[MAX_LOG_LINE_BYTES], const char *words)
{
    const size_t length = strlen(text);
    snprintf(text + length, MAX_LOG_LINE_BYTES - length, "%s%s", length > 0 ? " " : "", words);
}

/* The text of a key that comes again is added to what it has. */
static void add_entry(LogEntries *entries, const char *key, const char *text)
{
    LogEntry *entry = find_entry(entries, key);
    if (entry) {
        char joined[MAX_LOG_LINE_BYTES] = "";
        add_words(joined, entry->text);
        add_words(joined, text);
        free(entry->text);
        entry->text = copy_string(joined);
    } else if (entries->n < MAX_LOG_ENTRIES) {
        RESERVE(entries->of, entries->capacity, entries->n + 1);
        entries->of[entries->n++] = (LogEntry){copy_string(key), copy_string(text)};
    }
}

static void clear_entries(LogEntries *entries)
{
    for (size_t e = 0; e < entries->n; e++) {
        free(entries->of[e].key);
        free(entries->of[e].text);
    }
    free(entries->of);
    *entries = (LogEntries){0};
}

static bool differ_only_in_numbers(const char *a, const char *b)
{
    static const char of_numbers[] = "0123456789.+-e ";
    for (;; a++, b++) {
        a += strspn(a, of_numbers);
        b += strspn(b, of_numbers);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* An error takes the last place, if there is no other. */
static void keep_message(RunLog *log, Severity severity, const char *text)
{
    int m = 0;
    while (m < log->n_messages &&
           (log->messages[m].severity != severity || !differ_only_in_numbers(log->messages[m].text, text)))
        m++;
    if (m == MAX_LOG_MESSAGES) {
        log->n_messages_dropped++;
        if (severity != PROBLEM)
            return;
        m = --log->n_messages;
        free(log->messages[m].text);
    }
    if (m == log->n_messages)
        log->messages[log->n_messages++] = (LogMessage){.severity = severity};
    LogMessage *message = &log->messages[m];
    if (message->start != log->n_starts) {
        free(message->text);
        message->text = copy_string(text);
    }
    message->count++;
    message->start = log->n_starts;
}

static void end_section(Reader *reader)
{
    if (reader->section == IN_MESSAGE)
        keep_message(reader->log, reader->severity, reader->message);
    reader->section = IN_PLAIN_TEXT;
}

static void begin_message(Reader *reader, Severity severity, const char *text)
{
    reader->section = IN_MESSAGE;
    reader->severity = severity;
    reader->message[0] = '\0';
    add_words(reader->message, text);
    if (severity == PROBLEM)
        reader->log->latest.end = LOG_FAILED;
}

/* What follows `start` in a line that begins with it, or NULL. */
static char *after(char *line, const char *start)
{
    const size_t length = strlen(start);
    return strncmp(line, start, length) == 0 ? line + length : NULL;
}

static void begin_start(RunLog *log, bool by_gromacs, const char *program)
{
    log->n_starts++;
    log->by_gromacs = by_gromacs;
    log->latest = (LogStart){.began_s = NAN,
                             .resumed_step = NAN,
                             .planned_steps = NAN,
                             .last_step = NAN,
                             .last_time_ps = NAN,
                             .timed_s = NAN,
                             .ns_per_day = NAN,
                             .ms_per_step = NAN,
                             .largest_force = NAN};
    clear_entries(&log->facts);
    add_entry(&log->facts, "Program", program);
}

static void take_date(RunLog *log, const char *date)
{
    struct tm parts = {.tm_isdst = -1};
    if (strptime(date, log->by_gromacs ? " %a %b %d %T %Y" : " %F %T %z", &parts)) {
        const long offset_s = parts.tm_gmtoff;
        log->latest.began_s = (double)(log->by_gromacs ? mktime(&parts) : timegm(&parts) - offset_s);
    }
}

static void take_setting(Reader *reader, char *line)
{
    const size_t key_length = strcspn(line, "=:["), lead_length = strcspn(line, "=:");
    if (!line[lead_length])
        return;
    char *value = trim(line + lead_length + 1), diagonal[32];
    const double row = value[0] == '{' ? number_in(line + key_length + 1, 0) : NAN;
    if (row >= 0.0 && row < 3.0) {
        snprintf(diagonal, sizeof diagonal, "%g", number_in(value + 1, (int)row));
        value = diagonal;
    }
    const bool is_heading = !*value && line[lead_length] == ':';
    line[key_length] = '\0';
    if (!is_heading)
        add_entry(&reader->log->settings, trim(line), value);
}

/* A name, and then numbers. Of these, tarn's second is the seconds, and GROMACS's last but two. */
static void take_stage(Reader *reader, char *line)
{
    enum { MOST_WORDS = 16 };
    LogStart *start = &reader->log->latest;
    char *words[MOST_WORDS], name[MAX_LOG_LINE_BYTES] = "";
    const size_t n = split_words(line, words, MOST_WORDS);
    size_t first = 0;
    double seconds;
    for (; first < n && n <= MOST_WORDS && !parse_double(words[first], &seconds); first++)
        add_words(name, words[first]);
    if (first == 0 || first + 3 > n || start->n_stages == MAX_LOG_STAGES)
        return;
    seconds = number_in(words[reader->log->by_gromacs ? n - 3 : first + 1], 0);
    if (strcmp(name, "Total") == 0) {
        end_section(reader);
    } else if (seconds >= 0.0) {
        LogStage *stage = &start->stages[start->n_stages++];
        snprintf(stage->name, sizeof stage->name, "%.*s", (int)sizeof stage->name - 1, name);
        stage->seconds = seconds;
    }
}

/* Returns whether the line belongs to the section. */
static bool continue_section(Reader *reader, char *line)
{
    RunLog *log = reader->log;
    const Section section = reader->section;
    if (section == IN_STAGES && (*line || log->by_gromacs)) {
        take_stage(reader, line);
        return true;
    }
    if (section == IN_PLAIN_TEXT || !*line || (section == IN_MESSAGE && !log->by_gromacs && !after(line, "  cure:"))) {
        end_section(reader);
        return false;
    }
    line = trim(line);
    if (section == IN_SETTINGS)
        take_setting(reader, line);
    else if (section == IN_MESSAGE) {
        if (!log->by_gromacs)
            add_words(reader->message, "—");
        add_words(reader->message, line);
    } else if (section == AT_COMMAND)
        add_entry(&log->facts, "Command", line);
    else if (section == AT_STEP) {
        log->latest.last_step = number_in(line, 0);
        log->latest.last_time_ps = number_in(line, 1);
    }
    if (section == AT_COMMAND || section == AT_STEP)
        end_section(reader);
    return true;
}

static bool take_labelled_fact(RunLog *log, char *line)
{
    static const char *const labels[] = {
        "Folder",        "Command",       "System",       "Integrator", "Thermostat",   "Barostat",  "Constraints",
        "Virtual sites", "Frozen atoms",  "Restraints",   "PME as run", "Pair list",    "Precision", "Working dir",
        "Decomposition", "Halo exchange", "Missed pairs", "Mirror",     "Drift removal"};
    for (size_t l = 0; l < COUNT(labels); l++) {
        char *rest = after(line, labels[l]);
        if (rest && *rest == ':') {
            add_entry(&log->facts, labels[l], trim(rest + 1));
            return true;
        }
    }
    return false;
}

static void note_end(RunLog *log, LogEnd end)
{
    log->latest.end = MAX(log->latest.end, end);
}

/* The lines that both programs write alike. */
static bool take_common_line(Reader *reader, char *line)
{
    RunLog *log = reader->log;
    char *rest;
    if (after(line, "Parameters, as read from ") || after(line, "Input Parameters:")) {
        clear_entries(&log->settings);
        reader->section = IN_SETTINGS;
    } else if (after(line, "           Step           Time")) {
        reader->section = AT_STEP;
    } else if ((rest = after(line, "Running on "))) {
        add_entry(&log->facts, "Running on", rest);
    } else if ((rest = after(line, "Performance:"))) {
        log->latest.ns_per_day = number_in(rest, 0);
        log->latest.ms_per_step = number_in(rest, 2);
        note_end(log, LOG_FINISHED);
    } else if ((rest = after(line, "Maximum force     ="))) {
        log->latest.largest_force = number_in(rest, 0);
        add_entry(&log->facts, "Maximum force", trim(rest));
    } else if (after(line, "Steepest Descents ") || after(line, "Polak-Ribiere Conjugate Gradients ") ||
               after(line, "Low-Memory BFGS Minimizer ") || after(line, "but did not reach the requested")) {
        add_entry(&log->facts, "Verdict", line);
    } else if (after(line, "Replica exchange in")) {
        log->latest.exchanges_replicas = true;
    } else {
        return take_labelled_fact(log, line);
    }
    return true;
}

/* Its label begins the line, or follows a place. */
static void take_tarn_message(Reader *reader, char *line)
{
    static const char *const labels[] = {[NOTE] = "note: ", [WARNING] = "warning: ", [PROBLEM] = "error: "};
    for (char *at = line, *colon; (colon = strstr(at, ": ")); at = colon + 2)
        for (Severity severity = NOTE; severity <= PROBLEM; severity++) {
            const char *cause = after(at, labels[severity]);
            if (cause) {
                memmove(at, cause, strlen(cause) + 1);
                begin_message(reader, severity, line);
                return;
            }
        }
}

static void take_tarn_line(Reader *reader, char *line)
{
    RunLog *log = reader->log;
    LogStart *start = &log->latest;
    char *rest;
    if ((rest = after(line, "Started:"))) {
        add_entry(&log->facts, "Started", trim(rest));
        take_date(log, rest);
    } else if ((rest = after(line + strspn(line, "0123456789"), " atoms, "))) {
        log->n_atoms = number_in(line, 0);
        start->planned_steps = after(rest, "steps of") ? -1.0 : number_in(rest, 0);
        start->is_rerun = after(rest, "in the frames of");
    } else if ((rest = after(line, "Resuming at step "))) {
        start->resumed_step = number_in(rest, 0);
    } else if (after(line, "Stopped early by")) {
        add_entry(&log->facts, "Stopped", line);
        note_end(log, LOG_STOPPED_EARLY);
    } else if (after(line, "Timed: the last")) {
        start->timed_s = number_in(line, 6);
    } else if (after(line, "Time by stage")) {
        reader->section = IN_STAGES;
    } else if (after(line, "Minimisation: ") || after(line, "Rerun: ")) {
        start->ms_per_step = number_in(line, 3);
        note_end(log, LOG_FINISHED);
    } else if (*line != ' ' && !after(line, "Simulation ")) {
        take_tarn_message(reader, line);
    }
}

static void take_gromacs_message(Reader *reader, char *line)
{
    char *rest;
    if ((rest = after(line, "Fatal error:")) || (rest = after(line, "Assertion failed:")) ||
        (rest = after(line, "Inconsistency in user input:")) || (rest = after(line, "Internal error (bug):")))
        begin_message(reader, PROBLEM, trim(rest));
    else if ((rest = after(line, "WARNING:")) || (rest = after(line, "Warning:")))
        begin_message(reader, WARNING, trim(rest));
    else if ((rest = after(line, "NOTE:")))
        begin_message(reader, NOTE, trim(rest));
    else if (after(line, "Constraint error in algorithm") ||
             (strncasecmp(line, "step ", 5) == 0 && (strcasestr(line, "warning") || strstr(line, "not be settled"))))
        keep_message(reader->log, WARNING, line);
}

static void take_gromacs_line(Reader *reader, char *line)
{
    RunLog *log = reader->log;
    LogStart *start = &log->latest;
    char *rest;
    if (after(line, "Command line:")) {
        reader->section = AT_COMMAND;
    } else if (after(line, "  step:      ")) {
        start->resumed_step = number_in(line, 1);
    } else if (after(line, "Restarting from checkpoint, appending")) {
        reader->appends = true;
    } else if (after(line, " Activity:") || (after(line, " Computing:") && strstr(line, "Wall time"))) {
        reader->section = IN_STAGES;
    } else if (after(line, "Started ") && (rest = strstr(line, " on rank 0 "))) {
        add_entry(&log->facts, "Started", rest + strlen(" on rank 0 "));
        take_date(log, rest + strlen(" on rank 0 "));
    } else if (after(line, "There are: ") && strstr(line, " Atoms")) {
        log->n_atoms = number_in(line, 2);
    } else if ((rest = after(line, "Overriding nsteps with value passed on the command line:"))) {
        start->planned_steps = number_in(rest, 0);
    } else if (after(line, "Rerun does not")) {
        start->is_rerun = true;
    } else if (after(line, "       Time:")) {
        start->timed_s = number_in(line, 2);
    } else if (after(line, "Finished mdrun")) {
        note_end(log, LOG_FINISHED);
    } else if (after(line, "Received the ") || (after(line, "Step ") && strstr(line, "Run time exceeded"))) {
        add_entry(&log->facts, "Stopped", line);
        note_end(log, LOG_STOPPED_EARLY);
    } else {
        take_gromacs_message(reader, line);
    }
}

static void take_line(Reader *reader, char *line)
{
    RunLog *log = reader->log;
    char *gromacs = after(line + strspn(line, " "), ":-) GROMACS - ");
    if (gromacs || (after(line, "tarn ") && strstr(line, ", built with"))) {
        const double resumed_step = reader->appends ? log->latest.resumed_step : NAN;
        char *smile = strstr(line, " (-:");
        if (smile)
            *smile = '\0';
        end_section(reader);
        begin_start(log, gromacs, gromacs ? gromacs : line);
        log->latest.resumed_step = resumed_step;
        reader->appends = false;
    } else if (log->n_starts > 0 && !continue_section(reader, line) && *line && !take_common_line(reader, line)) {
        (log->by_gromacs ? take_gromacs_line : take_tarn_line)(reader, line);
    }
}

/* Without its ending, and without the last word of a line that is still being written. NULL after the last. */
static char *next_line(FILE *stream, char line[MAX_LOG_LINE_BYTES])
{
    size_t length = 0;
    int c;
    while ((c = getc_unlocked(stream)) != EOF && c != '\n' && c != '\r')
        if (c != '\0' && length < MAX_LOG_LINE_BYTES - 1)
            line[length++] = (char)c;
    if (c == '\r') {
        const int next = getc_unlocked(stream);
        if (next != '\n')
            ungetc(next, stream);
    }
    while (c == EOF && length > 0 && line[length - 1] != ' ')
        length--;
    while (length > 0 && isspace((unsigned char)line[length - 1]))
        length--;
    line[length] = '\0';
    char *unmarked = after(line, "\xef\xbb\xbf");
    return c == EOF && length == 0 ? NULL : unmarked ? unmarked : line;
}

static Status read_lines(RunLog *log, const char *path, bool only_to_date, Error *err)
{
    XdrInput in;
    TRY(xdr_open(&in, path, err));
    Reader reader = {.log = log};
    char buffer[MAX_LOG_LINE_BYTES], *line;
    while (!(only_to_date && log->n_starts > 0 && isfinite(log->latest.began_s)) &&
           (line = next_line(in.stream, buffer)))
        take_line(&reader, line);
    end_section(&reader);
    xdr_close(&in);
    return OK;
}

Status log_read(RunLog *log, const char *path, Error *err)
{
    return read_lines(log, path, false, err);
}

double log_first_began_s(const char *path)
{
    RunLog log = {0};
    const bool dated = read_lines(&log, path, true, &(Error){0}) == OK && log.n_starts > 0;
    run_log_destroy(&log);
    return dated ? log.latest.began_s : NAN;
}

void run_log_destroy(RunLog *log)
{
    clear_entries(&log->settings);
    clear_entries(&log->facts);
    for (int m = 0; m < log->n_messages; m++)
        free(log->messages[m].text);
}
