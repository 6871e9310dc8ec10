/* A .tpr file with what tarn lacks is refused, in the words of the mdp or the topology. */
#include "base/memory.h"
#include "bytes.h"
#include "tests/support/expect.h"

#include <string.h>

static const struct {
    const char *file, *words[4];
} cases[] = {
    {"refused-buckingham", {"Buckingham"}},
    {"refused-table", {"[ bonds ] function 8"}},
    {"refused-polarization", {"[ polarization ]"}},
    {"refused-several", {"integrator = md-vv", "electric-field-y", "accelerate"}},
    {"refused-pull", {"pull-coord2-geometry = transformation"}},
    {"refused-module", {"density-guided-simulation-active"}},
};

static void expect_refusal(const Bytes *bytes, const char *words, const char *cure)
{
    Remarks remarks;
    Error err;
    EXPECT(bytes_read(bytes, &remarks, &err) == BAD_INPUT, "%s", words);
    bool named = strstr(err.cause, words) && strstr(err.cure, cure);
    for (size_t i = 0; i < remarks.n; i++)
        named = named || (remarks.items[i].severity == PROBLEM && strstr(remarks.items[i].text.cause, words));
    EXPECT(named, "'%s' is not named; the last error is: %s", words, err.cause);
    remarks_destroy(&remarks);
}

/* After the release's name come the precision, the version, the generation and the tag, whose length stands twice. */
static void expect_foreign_formats_refused(Bytes *bytes)
{
    bytes_load(bytes, "common-2026-mixed");
    unsigned char *precision = bytes->at + 8 + (size_t)(bytes->at[7] + 3) / 4 * 4, *version = precision + 7;
    *version = 139;
    expect_refusal(bytes, "version 139", "-f, -c and -p");
    *version = 116;
    expect_refusal(bytes, "version 116", "-f, -c and -p");
    *version = 138;
    precision[20] = 'R';
    expect_refusal(bytes, "'Release'", "-f, -c and -p");
    memcpy(bytes->at + 8 + strlen("VERSION "), "2020-beta", strlen("2020-beta"));
    expect_refusal(bytes, "GROMACS 2020-beta", "-f, -c and -p");
    bytes->n = (size_t)sprintf((char *)bytes->at, "integrator = md\n");
    expect_refusal(bytes, "not a .tpr file", "grompp");
}

int main(void)
{
    Bytes *bytes = NEW(Bytes, 1);
    for (size_t c = 0; c < COUNT(cases); c++) {
        bytes_load(bytes, cases[c].file);
        for (size_t w = 0; w < COUNT(cases[c].words) && cases[c].words[w]; w++)
            expect_refusal(bytes, cases[c].words[w], "");
    }
    expect_foreign_formats_refused(bytes);
    free(bytes);
    return test_result();
}
