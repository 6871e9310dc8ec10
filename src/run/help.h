/* The text of -help. */
#pragma once
#include "run/options.h"

/* Without a command, it lists them. */
void print_help(FILE *stream, Command command);
