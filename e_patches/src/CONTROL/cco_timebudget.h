/*-----------------------------------------------------------------------

  File  : cco_timebudget.h

  Contents

  A CPU time limit that may be fractional, and against which time
  spent in another process can be charged. It ends the search with the
  SIGXCPU that E's own limits use.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_TIMEBUDGET

#define CCO_TIMEBUDGET

#include <cio_signals.h>

/* The argument of --time-limit, or INFINITY. */
extern double FractionalTimeLimit;

double TimeBudgetRequested(void);
void   TimeBudgetStart(void);
void   TimeBudgetCharge(double seconds);
void   TimeBudgetStop(void);

#endif
