/* Chooses what a rank computes on. Both calls are collective. */
#pragma once
#include "model/backend.h"
#include "run/options.h"

Status choose_backend(const Backend **backend, const Options *options, Ranks *ranks, Remarks *remarks, Error *err);
int choose_thread_count(const Options *options, Ranks *ranks);
