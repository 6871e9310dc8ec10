/* The signals that ask a run to stop. */
#pragma once

/* Why a run ends early; the later, the more urgent. The other is a simulation of -multidir that has failed. */
typedef enum { GO_ON, STOP_FOR_TIME, STOP_FOR_OTHER, STOP_FOR_SIGNAL, STOP_FOR_SECOND_SIGNAL } Stop;

/* From now on TERM, INT and USR1 are noted. As in mdrun, a third TERM or INT aborts the process. */
void listen_for_signals(void);
/* Of this process. */
Stop signalled_stop(void);
