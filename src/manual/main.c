/* tarn-manual TEMPLATE OUTPUT: the build's tool that fills a template from the tables. */
#include "base/memory.h"
#include "manual/manual.h"

#include <stdlib.h>
#include <string.h>

static const Section *section_marked(const char *line)
{
    const Section *const formats[] = {roff_sections, markdown_sections, completion_sections};
    for (size_t f = 0; f < COUNT(formats); f++)
        for (const Section *section = formats[f]; section->marker; section++)
            if (strncmp(line, section->marker, strlen(section->marker)) == 0)
                return section;
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: tarn-manual TEMPLATE OUTPUT\n", stderr);
        return EXIT_FAILURE;
    }
    if (!freopen(argv[1], "r", stdin) || !freopen(argv[2], "w", stdout)) {
        perror("tarn-manual");
        return EXIT_FAILURE;
    }
    for (char line[BUFSIZ]; fgets(line, sizeof line, stdin);) {
        const Section *section = section_marked(line);
        if (section)
            section->write(stdout);
        else
            fputs(line, stdout);
    }
    return fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
