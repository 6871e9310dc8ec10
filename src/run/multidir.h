/* -multidir: the same command in each of several folders, at once. */
#pragma once
#include "run/run.h"

/* Fails for flags that need -multidir or do not go with it, and with -multidir for any problem of the flags. */
Status multidir_check_flags(const Options *options, Remarks *remarks, Error *err);
/* `job` has all ranks and the command line. Returns this process's exit status. */
int multidir_obey(const Run *job);
