/* The tables as parts of a manual page. */
#include "manual/manual.h"

#include <string.h>

/* Every hyphen is one that can be pasted into a shell. */
static void put(FILE *stream, const char *text)
{
    bool in_code = false;
    for (; *text; text++) {
        in_code ^= *text == '`';
        if (*text == '`')
            fputs(in_code ? "\\fB" : "\\fR", stream);
        else if (*text == '-')
            fputs("\\-", stream);
        else
            fputc(*text, stream);
    }
}

static void put_line(FILE *stream, const char *before, const char *text, const char *after)
{
    if (!text)
        return;
    fputs(before, stream);
    put(stream, text);
    fprintf(stream, "%s\n", after);
}

static void put_page(FILE *stream, const char *page)
{
    if (page)
        fprintf(stream, "See \\fI%.*s\\fR.\n", (int)strcspn(page, "#"), page);
}

static void write_title(FILE *stream)
{
    fputs(".TH TARN 1 \"\" \"tarn " TARN_VERSION "\" \"User Commands\"\n", stream);
}

static void write_synopses(FILE *stream)
{
    for (Command command = NO_COMMAND + 1; command < N_COMMANDS; command++)
        for (int s = 0; s < MAX_SYNOPSES; s++)
            put_line(stream, "", commands[command].synopses[s], "");
}

static void write_commands(FILE *stream)
{
    for (Command command = NO_COMMAND + 1; command < N_COMMANDS; command++) {
        put_line(stream, ".TP\n.B ", commands[command].name, "");
        put_line(stream, "", commands[command].summary, ".");
        put_line(stream, "", commands[command].more, "");
    }
}

static void write_flag(FILE *stream, const Flag *flag)
{
    fprintf(stream, ".TP\n\\fB\\%s%s\\fR", flag_prefix(flag), flag->name);
    put_line(stream, names_file(flag) ? " \\fIFILE" : " \\fI", flag->value ? flag->value : "", "\\fR");
    put_line(stream, "", flag->help, ".");
    put_line(stream, "", flag->more, "");
    put_line(stream, "Default: \\fB", flag_default(flag), "\\fR.");
    put_line(stream, "With \\fB\\-deffnm md\\fR: \\fBmd", flag->suffix, "\\fR.");
    put_page(stream, flag->page);
}

static void write_flags(FILE *stream)
{
    for (const FlagGroup *group = flag_groups; group < flag_groups + n_flag_groups; group++) {
        put_line(stream, ".SS ", group->heading, "");
        for (const Flag *flag = flags; flag < flags + n_flags; flag++)
            if (is_honoured(flag) && flag->uses == group->uses)
                write_flag(stream, flag);
    }
}

static void write_idle_flags(FILE *stream)
{
    for (const Flag *flag = flags; flag < flags + n_flags; flag++)
        if (is_idle(flag))
            fprintf(stream, ".B \\%s%s\n", flag_prefix(flag), flag->name);
}

static void write_variables(FILE *stream)
{
    for (const Variable *variable = variables; variable < variables + n_variables; variable++) {
        put_line(stream, ".TP\n.B ", variable->name, "");
        put_line(stream, "", variable->meaning, "");
        put_page(stream, variable->page);
    }
}

const Section roff_sections[] = {
    {"@ROFF_TITLE@", write_title},
    {"@ROFF_SYNOPSES@", write_synopses},
    {"@ROFF_COMMANDS@", write_commands},
    {"@ROFF_FLAGS@", write_flags},
    {"@ROFF_IDLE_FLAGS@", write_idle_flags},
    {"@ROFF_VARIABLES@", write_variables},
    {0},
};
