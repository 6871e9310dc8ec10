#include "page/numerals.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define THIN_SPACE "\u202f" /* which does not break */

enum { MOST_DECIMALS = 7, MOST_DIGITS = 9 };
static const double MOST_WRITTEN_OUT = 1e13, LEAST_WRITTEN_OUT = 1e-4;

static Phrase with_power(double value, int digits)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    Phrase plain = phrase("%.*e", MAX(MIN(digits, MOST_DIGITS), 1) - 1, fabs(value));
    char *power = strchr(plain.text, 'e');
    *power++ = '\0';
    Phrase made = phrase("%s%s×10%s", value < 0.0 ? MINUS : "", plain.text, *power == '-' ? "⁻" : "");
    for (power += 1 + (power[1] == '0'); *power; power++)
        made = phrase("%s%s", made.text, raised[*power - '0']);
    return made;
}

/* Of its first digit. */
static int place_of(double value)
{
    return value != 0.0 && isfinite(value) ? (int)floor(log10(fabs(value))) : 0;
}

Phrase with_decimals(double value, int decimals)
{
    if (!isfinite(value))
        return phrase("–");
    const double size = fabs(value);
    if (size >= MOST_WRITTEN_OUT || (size > 0.0 && size < LEAST_WRITTEN_OUT && decimals > -place_of(value) - 1))
        return with_power(value, size > 1.0 ? 3 : decimals + place_of(value) + 1);
    const double unit = pow(10.0, MIN(MAX(-decimals, 0), MOST_DIGITS));
    const Phrase plain =
        phrase("%.*f", MIN(MAX(decimals, 0), MOST_DECIMALS), unit > 1.0 ? unit * round(size / unit) : size);
    const int n_whole = (int)strcspn(plain.text, "."), group = 3;
    int done = n_whole > group + 1 ? (n_whole - 1) % group + 1 : n_whole;
    Phrase made = phrase("%s%.*s", value < 0.0 && strpbrk(plain.text, "123456789") ? MINUS : "", done, plain.text);
    for (; done < n_whole; done += group)
        made = phrase("%s" THIN_SPACE "%.*s", made.text, group, plain.text + done);
    return phrase("%s%s", made.text, plain.text + n_whole);
}

Phrase with_digits(double value, int digits)
{
    return with_decimals(value, value == 0.0 ? 0 : digits - 1 - place_of(value));
}

Phrase whole(double value)
{
    return with_decimals(value, 0);
}

Phrase to_error(double value, double error)
{
    return error > 0.0 ? with_decimals(value, -place_of(error / 3.0)) : with_digits(value, 6);
}

Phrase counted(double n, const char *noun)
{
    return phrase("%s %s%s", whole(n).text, noun, n == 1.0 ? "" : "s");
}

TimeUnit time_unit_for(double span_ps)
{
    return span_ps >= 1e6 ? (TimeUnit){"µs", 1e6} : span_ps >= 1e3 ? (TimeUnit){"ns", 1e3} : (TimeUnit){"ps", 1.0};
}

Phrase simulated_time(double ps)
{
    const TimeUnit unit = time_unit_for(fabs(ps));
    return phrase("%.4g\u00a0%s", ps / unit.ps, unit.name);
}

Phrase wall_time(double seconds)
{
    const double minutes = seconds / 60.0, hours = minutes / 60.0;
    return hours >= 48.0     ? phrase("%.1f\u00a0days", hours / 24.0)
           : minutes >= 90.0 ? phrase("%.1f\u00a0h", hours)
           : seconds >= 90.0 ? phrase("%.0f\u00a0min", minutes)
           : seconds >= 10.0 ? phrase("%.0f\u00a0s", seconds)
                             : phrase("%.2g\u00a0s", seconds);
}

const char *pretty_unit(const char *unit)
{
    return strcmp(unit, "kg/m^3") == 0 ? "kg/m³" : strcmp(unit, "nm^3") == 0 ? "nm³" : unit;
}
