/* docs/settings.md is what the readers' tables say. With the argument --write, this program makes it so. */
#include "io/mdp_options.h"
#include "io/text.h"
#include "io/top_forms.h"
#include "tests/support/expect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PAGE TARN_SOURCE "/docs/settings.md"

static const char HEAD[] =
    "# Every mdp key and topology directive\n\n"
    "What is **honoured** means what it means in GROMACS 2026; a value that is not listed is refused. What is\n"
    "**without effect** is accepted. What is **refused** stops the run before its first step, with its name and line.\n"
    "Keys ignore case, `-` and `_`, `*` stands for any ending and `#` for a number. [input.md](input.md) and\n"
    "[topology.md](topology.md) give the details.\n\n"
    "`build/tests/input/input_settings_page_is_current --write` makes this page from the readers' own tables.\n\n"
    "| Key, or section and function | Support | Default | Details |\n"
    "|---|---|---|---|\n";

static const char *const SUPPORT[] = {
    [DIRECTIVE_HONOURED] = "honoured", [DIRECTIVE_WITHOUT_EFFECT] = "without effect", [DIRECTIVE_REFUSED] = "refused"};

static const char *support_of(const Option *option)
{
    for (size_t i = 0; option->role == RENAMED && i < N_MDP_OPTIONS; i++)
        if (strcmp(MDP_OPTIONS[i].key, option->other) == 0)
            return support_of(&MDP_OPTIONS[i]);
    return SUPPORT[option->role == HONOURED      ? DIRECTIVE_HONOURED
                   : option->role == MUST_BE_OFF ? DIRECTIVE_REFUSED
                                                 : DIRECTIVE_WITHOUT_EFFECT];
}

static void write_values(FILE *page, const Option *option)
{
    if (option->kind == VALUE_CHOICE)
        fputs(option->choices, page);
    else if (option->kind == VALUE_TEXT)
        fputs("a list", page);
    else
        fputs(option->kind == VALUE_INTEGER ? "a whole number" : "a number", page);
    if (option->positive)
        fputs(" above 0", page);
    else if (option->least < option->most)
        fprintf(page, " from %.10g", option->least);
    if (option->least < option->most && !isinf(option->most))
        fprintf(page, " up to %.10g", option->most);
}

static void write_option(FILE *page, const Option *option)
{
    fprintf(page, "| `%s` | %s | %s | ", option->key, support_of(option), option->fallback ? option->fallback : "");
    if (option->role == HONOURED)
        write_values(page, option);
    else if (option->role == MUST_BE_OFF)
        fprintf(page, "unless it is %s", *option->choices ? option->choices : "empty or 0");
    else if (option->role == ORPHANED && option->choices)
        fprintf(page, "a warning, since it belongs to `%s = %s`", option->other, option->choices);
    else if (option->role == ORPHANED)
        fprintf(page, "a warning, since it belongs to `%s`", option->other);
    else if (option->role == RENAMED)
        fprintf(page, "old name of `%s`", option->other);
    if (option->when.key && option->role != NO_EFFECT)
        fprintf(page, "; without effect %s `%s` is %s", option->when.negated ? "if" : "unless", option->when.key,
                option->when.values);
    fputs(" |\n", page);
}

static void write_page(FILE *page)
{
    fputs(HEAD, page);
    for (size_t i = 0; i < N_MDP_OPTIONS; i++)
        write_option(page, &MDP_OPTIONS[i]);
    Directive directive;
    for (size_t row = 0; topology_directive(row, &directive); row++) {
        fprintf(page, "| `[ %s ]`", directive.section);
        if (directive.function > 0)
            fprintf(page, " %d", directive.function);
        fprintf(page, " | %s | | %s |\n", SUPPORT[directive.support], directive.meaning);
    }
}

int main(int argc, char **argv)
{
    const bool rewrite = argc > 1 && strcmp(argv[1], "--write") == 0;
    char *wanted = NULL;
    size_t size;
    FILE *page = rewrite ? fopen(PAGE, "w") : open_memstream(&wanted, &size);
    if (page)
        write_page(page);
    EXPECT(page && fclose(page) == 0, "cannot write the page");
    if (wanted) {
        Text found;
        Error err;
        EXPECT(text_read(&found, PAGE, NO_ORIGIN, &err) == OK && found.bytes && strcmp(found.bytes, wanted) == 0,
               "docs/settings.md is stale; run %s --write", argv[0]);
        text_destroy(&found);
    }
    free(wanted);
    return test_result();
}
