/* Chooses what a rank computes on. */
#pragma once
#include "model/backend.h"
#include "run/options.h"

/* Whether to plan for a GPU. One that is asked for and absent is a problem. `tarn check` looks for none, and plans for
 * one if it could be used. Collective. */
bool choose_backend(const Backend **backend, const Options *options, Ranks *ranks, Remarks *remarks);
/* Of a rank, for all its simulations together. Collective over the whole job. */
int choose_thread_count(const Options *options, Ranks *ranks);
/* Of one of the simulations that share the rank. */
int share_threads(int n_rank_threads, int n_sharing, Remarks *remarks);
/* So that the streams of several simulations run side by side. Before CUDA starts, and before any thread does. */
void widen_gpu_queues(void);
