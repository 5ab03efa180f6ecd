/*-----------------------------------------------------------------------

  File  : cco_timebudget.c

  Contents

  A CPU time limit with charges from another process.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <math.h>
#include <time.h>
#include "cco_timebudget.h"

/* Only the main loop obeys a soft limit. This long after
   --time-limit, E is stopped wherever it is. */
#define TIME_LIMIT_GRACE 0.25

double FractionalTimeLimit = INFINITY;

static pid_t   timer_owner = 0; /* Timers do not survive fork() */
static timer_t timer;
static double  budget;


static double limit_seconds(rlim_t limit)
{
   return limit == RLIM_INFINITY ? INFINITY : (double)limit;
}


static struct timespec to_timespec(double seconds)
{
   struct timespec res = {0, 0};

   if(isfinite(seconds))
   {
      res.tv_sec  = (time_t)seconds;
      res.tv_nsec = (long)((seconds-res.tv_sec)*1e9);
   }
   return res;
}


static void arm_timer(void)
{
   struct itimerspec when;
   double hard = MIN(limit_seconds(HardTimeLimit), FractionalTimeLimit+TIME_LIMIT_GRACE);

   when.it_value    = to_timespec(MAX(budget, 1e-6));
   when.it_interval = to_timespec(hard-TimeBudgetRequested());
   timer_settime(timer, TIMER_ABSTIME, &when, NULL);
}


/* Return the least of the time limits given as options. */

double TimeBudgetRequested(void)
{
   return MIN(FractionalTimeLimit, limit_seconds(MIN(SoftTimeLimit, HardTimeLimit)));
}


/* Let a timer take over the CPU limit of this process. */

void TimeBudgetStart(void)
{
   struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGXCPU};
   struct rlimit   limit;

   getrlimit(RLIMIT_CPU, &limit);
   if(timer_owner != getpid())
   {
      budget = MIN(FractionalTimeLimit, limit_seconds(limit.rlim_cur));
      if(!isfinite(budget) || timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer))
      {
         return;
      }
      timer_owner = getpid();
      arm_timer();
   }
   /* If both fired together, a soft limit would act as a hard one. */
   if(limit.rlim_cur < limit.rlim_max && !TimeIsUp)
   {
      limit.rlim_cur++;
      setrlimit(RLIMIT_CPU, &limit);
   }
}


void TimeBudgetCharge(double seconds)
{
   if(timer_owner == getpid() && !TimeIsUp)
   {
      budget -= seconds;
      arm_timer();
   }
}


/* The search is over: do not interrupt the printing of its result. */

void TimeBudgetStop(void)
{
   if(timer_owner == getpid())
   {
      timer_delete(timer);
      timer_owner = 0;
   }
}
