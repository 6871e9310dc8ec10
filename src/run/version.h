/* What this tarn is, and what it was built with. */
#pragma once
#include <stdio.h>

void version_print(FILE *stream);
