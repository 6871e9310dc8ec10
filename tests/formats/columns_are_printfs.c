/* The numbers of a structure file have the bytes that printf gives them, also at ties and past their width. */
#include "base/memory.h"
#include "io/structure_format.h"
#include "tests/formats/samples.h"
#include "tests/support/expect.h"

#include <string.h>

static void expect_like_printf(double value, int width, int decimals)
{
    const double vector[3] = {value, -value, nextafter(value, INFINITY)};
    char got[256] = "", wanted[256];
    FILE *file = fmemopen(got, sizeof got, "w");
    write_columns(file, vector, width, decimals);
    fclose(file);
    snprintf(wanted, sizeof wanted, "%*.*f%*.*f%*.*f", width, decimals, vector[0], width, decimals, vector[1], width,
             decimals, vector[2]);
    EXPECT(strcmp(got, wanted) == 0, "'%s' for '%s'", got, wanted);
}

int main(void)
{
    static const int forms[][2] = {{8, 3}, {8, 4}, {15, 9}, {3, 1}};
    static const double edges[] = {0.0, 1e-30, 0.0625, 0.9995, 0.99996, 99.99996, 999.9996, 9999.9996, 3e38, INFINITY};
    uint64_t random = 1;
    for (size_t f = 0; f < COUNT(forms); f++) {
        const int width = forms[f][0], decimals = forms[f][1];
        for (size_t e = 0; e < COUNT(edges); e++)
            expect_like_printf(edges[e], width, decimals);
        for (int k = 0; k < 5000; k++) {
            const double value = pow(10.0, 12.0 * next_random(&random) - 6.0), unit = pow(10.0, -decimals);
            expect_like_printf(value, width, decimals);
            expect_like_printf((floor(value / unit) + 0.5) * unit, width, decimals);
        }
    }
    return test_result();
}
