/* The page, as HTML. */
#pragma once
#include "page/digest.h"

/* Every page begins so, and is known by it. */
#define PAGE_OPENING "<!DOCTYPE html>\n<!-- written by tarn report, which may replace it -->\n"

void put_page(FILE *out, const Digest *digest);

/* Its parts, from the top. Each writes nothing if it has nothing to show. */
void put_style(FILE *out);
void put_heading(FILE *out, const Digest *digest);
void put_findings(FILE *out, const Digest *digest);
void put_figures(FILE *out, const Digest *digest);
void put_means(FILE *out, const Digest *digest);
void put_speed(FILE *out, const Digest *digest);
void put_record(FILE *out, const Digest *digest);

/* The findings in a few words. */
Phrase verdict_of(const Digest *digest);
/* Such as "Running: 3.2 ns of 10 ns". */
Phrase progress_of(const Digest *digest);
