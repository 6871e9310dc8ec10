/* Says why the pull code cannot go on. */
#pragma once
#include "base/error.h"
#include "model/pull.h"

/* `id` is a trouble_id, and `when` a phrase such as "at step 5". */
void explain_pull_trouble(const Pull *pull, int32_t id, const char *when, Origin origin, Error *err);
