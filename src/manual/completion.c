/* The tables as rows COMMAND:WORD:KIND:VALUES:MEANING, which the completions of all shells read.
 *
 * WORD can be typed after COMMAND, which is empty for the first word. It is followed by `files` with one of the VALUES
 * as their extension, `stems` of those, `folders`, one of the `words` in VALUES, some `other` value, or by nothing. An
 * empty WORD says what follows the command itself. The rows stand within single quotes. */
#include "manual/manual.h"

#include <string.h>

static void put(FILE *stream, const char *text)
{
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", stream);
        else
            fputc(*text == '|' ? ' ' : *text, stream);
}

static void put_value(FILE *stream, const Flag *flag)
{
    switch (flag->kind) {
    case INPUT:
    case OUTPUT:
    case CHOICE:
        fputs(names_file(flag) ? "files:" : "words:", stream);
        put(stream, flag->value);
        break;
    case TEXT:
        fputs("stems:.tpr", stream);
        break;
    case NAMES:
        fputs("folders:", stream);
        break;
    default:
        fputs(is_switch(flag) ? ":" : "other:", stream);
    }
}

/* A switch is offered in the form that changes something. */
static void write_flag(FILE *stream, const CommandUsage *usage, const Flag *flag)
{
    const bool is_on = is_switch(flag) && flag->fallback && strcmp(flag->fallback, "yes") == 0;
    fprintf(stream, "%s:-%s%s:", usage->name, is_on ? "no" : "", flag->name);
    put_value(stream, flag);
    fputs(is_on ? ":Turn off: " : ":", stream);
    put(stream, flag->help);
    const Flag *from_text = flag_named(flag->name, usage->uses & WITH_TEXT);
    if (from_text && strcmp(from_text->help, flag->help) != 0) {
        fputs("; with -f and -p: ", stream);
        put(stream, from_text->help);
    }
    fputc('\n', stream);
}

static void write_rows(FILE *stream)
{
    for (const Flag *flag = flags; flag < flags + n_flags; flag++)
        if (flag->uses == TO_ANY) {
            fprintf(stream, ":--%s:::", flag->name);
            put(stream, flag->help);
            fputc('\n', stream);
        }
    for (const CommandUsage *usage = commands + NO_COMMAND + 1; usage < commands + N_COMMANDS; usage++) {
        fprintf(stream, ":%s:::", usage->name);
        put(stream, usage->summary);
        if (usage->operand) {
            fprintf(stream, "\n%s::files:", usage->name);
            put(stream, usage->operand);
            fputc(':', stream);
        }
        fputc('\n', stream);
        for (const Flag *flag = flags; flag < flags + n_flags; flag++)
            if (is_honoured(flag) && flag == flag_named(flag->name, usage->uses))
                write_flag(stream, usage, flag);
    }
}

const Section completion_sections[] = {{"@COMPLETION_ROWS@", write_rows}, {0}};
