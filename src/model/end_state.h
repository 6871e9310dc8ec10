/* The two states of an alchemical system, as indices. */
#pragma once

enum { STATE_A, STATE_B, N_END_STATES };
