/* stderr for one of several simulations. */
#pragma once
#include <stdio.h>

/* Each line goes out whole, after "[LABEL] ". To be closed with fclose. */
FILE *console_open(const char *label);
