/* Draws terms against time. Lines are SVG that stretches, and labels are HTML, so both stay legible at any width. */
#pragma once
#include "page/digest.h"

/* With more frames than columns, a curve shows their means, and a lone one their range too. */
enum { MAX_CURVES = 6, MOST_COLUMNS = 320 };

typedef struct {
    int n_curves, terms[MAX_CURVES];
    const char *name, *unit;
    double offset, scale; /* what is drawn is (value - offset) * scale */
    double target;        /* as drawn, or NAN */
    const Estimate *line; /* of the first term, or NULL */
    double start_share;   /* of the run: a start that may leave the frame, so that the rest shows */
} Chart;

void put_chart(FILE *out, const Digest *digest, const Chart *chart);
/* A line the size of a word, over the kept time. */
void put_sparkline(FILE *out, const Digest *digest, int term);
