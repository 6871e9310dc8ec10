/* Draws terms against time. */
#include "page/chart.h"
#include "base/memory.h"
#include "page/html.h"

#include <math.h>

enum { WIDTH = 1000, HEIGHT = 400, MOST_READINGS = 40, MOST_TICKS = 6, SPARK_COLUMNS = 32 };

typedef struct {
    double low, high;
} Range;

/* A term as drawn. Each column holds some bins. */
typedef struct {
    int n;
    double time[MOST_COLUMNS], value[MOST_COLUMNS], least[MOST_COLUMNS], most[MOST_COLUMNS];
} Curve;

typedef struct {
    FILE *out;
    Range x, y;
    TimeUnit unit;
} Canvas;

static double as_drawn(const Chart *chart, double value)
{
    return (value - chart->offset) * chart->scale;
}

static void fill_curve(Curve *curve, const Trace *trace, const Chart *chart, int k, int first, int most_columns)
{
    const int n_bins = trace->n_bins - first, each = (n_bins + most_columns - 1) / most_columns;
    curve->n = MAX(n_bins / each, 1);
    for (int c = 0; c < curve->n; c++) {
        Bin bin;
        const int from = first + c * each;
        const Cell cell =
            trace_merged(trace, chart->terms[k], from, c == curve->n - 1 ? trace->n_bins : from + each, &bin);
        curve->time[c] = bin.time_ps;
        curve->value[c] = as_drawn(chart, cell.value);
        curve->least[c] = as_drawn(chart, cell.least);
        curve->most[c] = as_drawn(chart, cell.most);
    }
}

static void widen(Range *range, const double *values, int n)
{
    for (int i = 0; i < n; i++)
        *range = (Range){fmin(range->low, values[i]), fmax(range->high, values[i])};
}

/* It always has a width, and one that a float could show. */
static Range padded(Range range, double share)
{
    const double size = fmax(fabs(range.low), fabs(range.high)), width = range.high - range.low;
    const double pad = width > 1e-7 * size && width > 1e-30 ? share * width : size > 1e-20 ? 1e-3 * size : 1.0;
    return (Range){range.low - pad, range.high + pad};
}

/* What lies far outside is drawn just far enough outside. */
static double share_of(Range range, double value)
{
    return fmax(-9.0, fmin((value - range.low) / (range.high - range.low), 10.0));
}

static void put_point(const Canvas *canvas, double time, double value)
{
    html(canvas->out, "%.0f,%.0f ", WIDTH * share_of(canvas->x, time), HEIGHT * (1.0 - share_of(canvas->y, value)));
}

static void put_segment(const Canvas *canvas, const char *style, Range time, Range value)
{
    html(canvas->out, "<polyline class=\"%s\" points=\"", style);
    put_point(canvas, time.low, value.low);
    put_point(canvas, time.high, value.high);
    html(canvas->out, "\"/>");
}

static void put_curve(const Canvas *canvas, const Curve *curve, int colour)
{
    html(canvas->out, "<polyline class=\"curve c%d%s\" points=\"", colour, curve->n == 1 ? " dot" : "");
    for (int c = 0; c < MAX(curve->n, 2); c++)
        put_point(canvas, curve->time[c % curve->n], curve->value[c % curve->n]);
    html(canvas->out, "\"/>");
}

static void put_band(const Canvas *canvas, const Curve *curve)
{
    html(canvas->out, "<polygon class=\"band\" points=\"");
    for (int c = 0; c < curve->n; c++)
        put_point(canvas, curve->time[c], curve->least[c]);
    for (int c = curve->n; c-- > 0;)
        put_point(canvas, curve->time[c], curve->most[c]);
    html(canvas->out, "\"/>");
}

/* 1, 2 or 5 times a power of ten. */
static double tick_step(double width)
{
    const double least = width / MOST_TICKS, power = pow(10.0, floor(log10(least)));
    return power * (least <= power ? 1.0 : least <= 2.0 * power ? 2.0 : least <= 5.0 * power ? 5.0 : 10.0);
}

static int decimals_of(double step)
{
    return -(int)floor(log10(step) + 0.01);
}

static void put_ticks(FILE *out, Range range, bool is_upright)
{
    const char *side = is_upright ? "bottom" : "left";
    const double step = tick_step(range.high - range.low), first = ceil(range.low / step);
    html(out, "<div class=\"%s\" aria-hidden=\"true\">", side);
    for (int t = 0; t <= MOST_TICKS && (first + t) * step <= range.high + 1e-6 * step; t++) {
        const double value = (first + t) * step, percent = 100.0 * share_of(range, value);
        html(out, "<span style=\"%s:%.1f%%\">%s</span>", side, percent, with_decimals(value, decimals_of(step)).text);
        if (is_upright)
            html(out, "<hr style=\"bottom:%.1f%%\">", percent);
    }
    html(out, "</div>");
}

/* Strips that show a value when the pointer rests on them. */
static void put_readings(const Canvas *canvas, const Trace *trace, const Chart *chart)
{
    Curve curve;
    fill_curve(&curve, trace, chart, 0, 0, MOST_READINGS);
    const int time_decimals = decimals_of((canvas->x.high - canvas->x.low) / canvas->unit.ps) + 2;
    html(canvas->out, "<div class=\"readings\" aria-hidden=\"true\">");
    for (int c = 0; c < curve.n; c++)
        html(canvas->out, "<i data-v=\"%s %s near %s\"></i>",
             with_decimals(curve.value[c], decimals_of(canvas->y.high - canvas->y.low) + 2).text, chart->unit,
             with_decimals(curve.time[c] / canvas->unit.ps, time_decimals).text);
    html(canvas->out, "</div>");
}

static void put_guides(const Canvas *canvas, const Digest *digest, const Chart *chart)
{
    const Estimate *line = chart->line;
    if (!isnan(chart->target))
        put_segment(canvas, "target", canvas->x, (Range){chart->target, chart->target});
    if (!line)
        return;
    const Range time = {line == &digest->drift ? canvas->x.low : digest->kept_from_ps, canvas->x.high};
    put_segment(canvas, "fit", time,
                (Range){as_drawn(chart, line->mean + line->slope * (time.low - line->mean_time)),
                        as_drawn(chart, line->mean + line->slope * (time.high - line->mean_time))});
}

void put_chart(FILE *out, const Digest *digest, const Chart *chart)
{
    const Trace *trace = &digest->sources.trace;
    const RunKind kind = digest->conditions.kind;
    const bool has_band = chart->n_curves == 1 && trace->n_frames > MOST_COLUMNS;
    Canvas canvas = {out,
                     padded((Range){trace->first_ps, trace->last_ps}, 0.0),
                     {chart->target, chart->target},
                     kind == KIND_DYNAMICS ? time_unit_for(trace->last_ps - trace->first_ps) : (TimeUnit){"", 1.0}};
    Curve curves[MAX_CURVES];
    for (int k = 0; k < chart->n_curves; k++) {
        Curve *curve = &curves[k];
        fill_curve(curve, trace, chart, k, 0, MOST_COLUMNS);
        const int first = MIN((int)ceil(chart->start_share * curve->n), curve->n - 1);
        widen(&canvas.y, (has_band ? curve->least : curve->value) + first, curve->n - first);
        widen(&canvas.y, (has_band ? curve->most : curve->value) + first, curve->n - first);
    }
    canvas.y = padded(canvas.y, 0.07);
    html(out, "<div class=\"plot\">");
    if (digest->first_kept_bin > 0 && chart->line != &digest->drift)
        html(out, "<div class=\"cut\" style=\"width:%.1f%%\"></div>", 100.0 * share_of(canvas.x, digest->kept_from_ps));
    put_ticks(out, canvas.y, true);
    put_ticks(out, (Range){canvas.x.low / canvas.unit.ps, canvas.x.high / canvas.unit.ps}, false);
    html(out, "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\" role=\"img\" aria-label=\"%s, over the run\">",
         WIDTH, HEIGHT, chart->name);
    for (int k = 0; k < chart->n_curves; k++) {
        if (has_band)
            put_band(&canvas, &curves[k]);
        put_curve(&canvas, &curves[k], k);
    }
    put_guides(&canvas, digest, chart);
    html(out, "</svg>");
    if (chart->n_curves == 1)
        put_readings(&canvas, trace, chart);
    html(out, "</div><p class=\"axis\">%s</p>\n",
         kind == KIND_DYNAMICS ? phrase("time (%s)", canvas.unit.name).text
         : kind == KIND_RERUN  ? "frame"
                               : "step");
}

void put_sparkline(FILE *out, const Digest *digest, int term)
{
    Curve curve;
    fill_curve(&curve, &digest->sources.trace, &(Chart){.terms = {term}, .scale = 1.0}, 0, digest->first_kept_bin,
               SPARK_COLUMNS);
    Canvas canvas = {out, padded((Range){curve.time[0], curve.time[curve.n - 1]}, 0.0), {NAN, NAN}, {"", 1.0}};
    widen(&canvas.y, curve.value, curve.n);
    canvas.y = padded(canvas.y, 0.1);
    html(out, "<svg class=\"spark\" viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\" aria-hidden=\"true\">", WIDTH,
         HEIGHT);
    put_curve(&canvas, &curve, 0);
    html(out, "</svg>");
}
