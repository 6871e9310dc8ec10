/* The tables as parts of a page in docs/. */
#include "manual/manual.h"

#include <string.h>

static void put_code(FILE *stream, const char *before, const char *text)
{
    if (!text)
        return;
    fprintf(stream, "`%s", before);
    for (; *text; text++)
        fprintf(stream, "%s%c", *text == '|' ? "\\" : "", *text);
    fputc('`', stream);
}

static void end_row(FILE *stream, const char *more, const char *page)
{
    if (more)
        fprintf(stream, " %s", more);
    if (page)
        fprintf(stream, " See [%.*s](%s).", (int)strcspn(page, "#"), page, page);
    fputs(" |\n", stream);
}

static void write_commands(FILE *stream)
{
    fputs("| Command | Does |\n|---|---|\n", stream);
    for (const CommandUsage *usage = commands + NO_COMMAND + 1; usage < commands + N_COMMANDS; usage++) {
        for (int s = 0; s < MAX_SYNOPSES && usage->synopses[s]; s++)
            fprintf(stream, "%s`%s`", s == 0 ? "| " : "<br>", usage->synopses[s]);
        fprintf(stream, " | %s.", usage->summary);
        end_row(stream, usage->more, NULL);
    }
}

static bool takes_deffnm(int uses)
{
    return !(uses & ~TO_RUN);
}

static void write_flag(FILE *stream, const Flag *flag)
{
    fprintf(stream, "| `%s%s` | ", flag_prefix(flag), flag->name);
    put_code(stream, "", flag->value);
    fputs(" | ", stream);
    put_code(stream, "", flag_default(flag));
    if (takes_deffnm(flag->uses)) {
        fputs(" | ", stream);
        put_code(stream, "md", flag->suffix);
    }
    fprintf(stream, " | %s.", flag->help);
    end_row(stream, flag->more, flag->page);
}

static void write_flags(FILE *stream)
{
    for (const FlagGroup *group = flag_groups; group < flag_groups + n_flag_groups; group++) {
        fprintf(stream, "## %s\n\n%s\n", group->heading,
                takes_deffnm(group->uses)
                    ? "| Flag | Value | Default | With `-deffnm md` | Meaning |\n|---|---|---|---|---|"
                    : "| Flag | Value | Default | Meaning |\n|---|---|---|---|");
        for (const Flag *flag = flags; flag < flags + n_flags; flag++)
            if (is_honoured(flag) && flag->uses == group->uses)
                write_flag(stream, flag);
        fputc('\n', stream);
    }
}

static void write_idle_flags(FILE *stream)
{
    const char *separator = "";
    for (const Flag *flag = flags; flag < flags + n_flags; flag++)
        if (is_idle(flag)) {
            fprintf(stream, "%s`%s%s`", separator, flag_prefix(flag), flag->name);
            separator = ", ";
        }
    fputs(".\n", stream);
}

static void write_variables(FILE *stream)
{
    fputs("| Variable | Meaning |\n|---|---|\n", stream);
    for (const Variable *variable = variables; variable < variables + n_variables; variable++) {
        fprintf(stream, "| `%s` |", variable->name);
        end_row(stream, variable->meaning, variable->page);
    }
}

const Section markdown_sections[] = {
    {"@MARKDOWN_COMMANDS@", write_commands},
    {"@MARKDOWN_FLAGS@", write_flags},
    {"@MARKDOWN_IDLE_FLAGS@", write_idle_flags},
    {"@MARKDOWN_VARIABLES@", write_variables},
    {0},
};
