/*-----------------------------------------------------------------------

  File  : cco_portfolio.c

  Contents

  Running the slices of a plan in turns.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#define _GNU_SOURCE

#include <math.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include "cco_portfolio.h"
#include "cco_timebudget.h"

#define FIRST_ROUND  0.7
#define ROUND_GROWTH 1.45
#define MIN_WAIT     0.002
#define MAX_WAIT     0.025

/* The slices of about the first second run under any time limit. */
#define MIN_PLAN_TIME 1.1

/* Each slice preprocesses the problem again. On a large one that could
   take all the time, so it may take only this share, and these seconds. */
#define PREPARING_SHARE 0.3
#define PREPARING_GRACE 0.03

/* If two slices take turns at a long preprocessing, neither may get to
   search. So one may go on with it, for this share of the budget. */
#define STOCK_PREPARING_SHARE 0.7

/* The portfolio gets half of a long time limit, within these bounds.
   E's own schedule, which is tuned to long runs, gets the rest. */
#define PORTFOLIO_MIN_TIME 5.0
#define PORTFOLIO_MAX_TIME 30.0

typedef enum {Unstarted, Running, Suspended, Ended} RunState;

typedef struct
{
   RunState  state;
   pid_t     pid;
   clockid_t clock;
   int       output;
   double    share; /* Its seconds in a round of length 1 */
   double    own_time;
   bool      is_stock; /* It is what E would do without guidance */
   Account_p account;
}RunCell, *Run_p;

static RunCell            runs[MAX_SLICES];
static int                run_count;
static double             budget;
static PortfolioParmsCell settings;
static sigset_t           caller_mask, child_signal;


static double run_time(Run_p run)
{
   struct timespec used;

   if(run->state == Running && clock_gettime(run->clock, &used) == 0)
   {
      run->own_time = used.tv_sec+used.tv_nsec/1e9;
   }
   return run->own_time+run->account->sidecar_usec/1e6;
}


static double total_time(void)
{
   double res = GetTotalCPUTime();

   for(int i=0; i<run_count; i++)
   {
      res += run_time(&runs[i]);
   }
   return res;
}


static int count_runs(RunState state)
{
   int res = 0;

   for(int i=0; i<run_count; i++)
   {
      res += runs[i].state == state;
   }
   return res;
}


/* Fork the run's process, and return true in it. */

static bool start_run(Run_p run)
{
   pid_t parent = getpid();

   fflush(NULL);
   run->output = memfd_create("slice", MFD_CLOEXEC);
   run->pid    = run->output < 0 ? -1 : fork();
   if(run->pid == 0)
   {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if(getppid() != parent)
      {
         _exit(PARENT_REQUEST);
      }
      sigprocmask(SIG_SETMASK, &caller_mask, NULL);
      dup2(run->output, STDOUT_FILENO);
      GlobalOut     = stdout;
      GlobalOutFD   = STDOUT_FILENO;
      SilentTimeOut = true;
      Account       = run->account;
      return true;
   }
   run->state = run->pid < 0 ? Ended : Running;
   if(run->state == Running)
   {
      clock_getcpuclockid(run->pid, &run->clock);
   }
   return false;
}


static void end_all_runs(void)
{
   for(Run_p run = runs; run < runs+run_count; run++)
   {
      if(run->state == Running || run->state == Suspended)
      {
         kill(run->pid, SIGKILL);
         waitpid(run->pid, NULL, 0);
      }
      run->state = Ended;
   }
}


static void finish(int status)
{
   if(settings.print_rusage)
   {
      PrintRusage(GlobalOut);
   }
   OutClose(GlobalOut);
   exit(status);
}


static void finish_with_result(Run_p run, int status)
{
   char    buffer[16384];
   ssize_t size;

   fprintf(GlobalOut, "# Result found by portfolio slice %d\n", (int)(run-runs)+1);
   lseek(run->output, 0, SEEK_SET);
   while((size = read(run->output, buffer, sizeof(buffer))) > 0)
   {
      fwrite(buffer, 1, size, GlobalOut);
   }
   end_all_runs();
   finish(status);
}


static void finish_without_result(const char *reason, char *szs_status, int status)
{
   end_all_runs();
   fprintf(GlobalOut, "\n# Failure: %s\n", reason);
   TSTPOUT(GlobalOut, szs_status);
   if(settings.print_statistics)
   {
      AccountsPrint(GlobalOut);
   }
   finish(status);
}


/* Some errors in the input show only in clausification. They are the
   same for every slice, so they end the portfolio as an answer does. */

static bool is_result(Run_p run, int status)
{
   return status == SYNTAX_ERROR || status == TYPE_ERROR ||
      (run->account->finished && (status == PROOF_FOUND || status == SATISFIABLE));
}


/* Reap the runs that have ended. Exit if one has a result. */

static void collect_runs(void)
{
   int status;

   for(Run_p run = runs; run < runs+run_count; run++)
   {
      run_time(run);
      if((run->state == Running || run->state == Suspended) &&
         waitpid(run->pid, &status, WNOHANG) == run->pid)
      {
         run->state = Ended;
         if(WIFEXITED(status) && is_result(run, WEXITSTATUS(status)))
         {
            finish_with_result(run, WEXITSTATUS(status));
         }
         close(run->output);
      }
   }
}


/* A run whose search is over may print its result at leisure. */

static bool result_is_near(void)
{
   for(Run_p run = runs; run < runs+run_count; run++)
   {
      if(run->state != Ended && run->account->finished)
      {
         kill(run->pid, SIGCONT);
         return true;
      }
   }
   return false;
}


static double time_left_in_round(Run_p run, double round)
{
   double least = run->is_stock && !run->account->prepared_usec ? STOCK_PREPARING_SHARE*budget : 0;

   return MAX(least, run->share*round)-run_time(run);
}


static bool can_afford_another_run(void)
{
   double preparing = 0, all = 0;

   for(Run_p run = runs; run < runs+run_count; run++)
   {
      all       += run_time(run);
      preparing += run->account->prepared_usec ? run->account->prepared_usec/1e6 : run_time(run);
   }
   return !count_runs(Suspended) || preparing <= PREPARING_GRACE+PREPARING_SHARE*all;
}


/* Return the first run that has time left in this round, if any. */

static Run_p next_run(double round)
{
   for(Run_p run = runs; run < runs+run_count; run++)
   {
      bool may_start = run->state == Unstarted && (run->is_stock || can_afford_another_run());

      if((may_start || run->state == Suspended) && time_left_in_round(run, round) > MIN_WAIT)
      {
         return run;
      }
   }
   return NULL;
}


/* Suspend the runs that have had their turn. Return the time until
   the next turn ends. */

static double end_turns(double round)
{
   double wait = INFINITY;

   for(Run_p run = runs; run < runs+run_count; run++)
   {
      if(run->state == Running && time_left_in_round(run, round) <= MIN_WAIT)
      {
         kill(run->pid, SIGSTOP);
         run->state = Suspended;
         wait = 0;
      }
      else if(run->state == Running)
      {
         wait = MIN(wait, time_left_in_round(run, round));
      }
   }
   return wait;
}


static void wait_for_runs(double seconds)
{
   struct timespec wait = {0, (long)(seconds*1e9)};

   sigtimedwait(&child_signal, NULL, &wait);
   collect_runs();
}


/* Hand what is left of the time limit to E's own scheduler, which
   counts this process's time against it, in whole seconds. */

static void leave_portfolio(double limit)
{
   double spent     = (total_time()-GetTotalCPUTime())/settings.cores;
   bool   timed_out = limit <= total_time()/settings.cores;

   end_all_runs();
   sigprocmask(SIG_SETMASK, &caller_mask, NULL);
   if(timed_out)
   {
      finish_without_result("Resource limit exceeded (time)", "ResourceOut",
                            SoftTimeLimit == RLIM_INFINITY ? CPU_LIMIT_ERROR : RESOURCE_OUT);
   }
   if(limit-spent < 0.5)
   {
      finish_without_result("Portfolio exhausted", "GaveUp", INCOMPLETE_PROOFSTATE);
   }
   if(isfinite(limit))
   {
      ScheduleTimeLimit = lround(limit-spent);
   }
}


/* Shares are seconds. Return how many slices would start within
   this time if they ran one after the other. */

static int slices_within(Plan_p plan, double seconds)
{
   int res = 0;

   while(res < plan->slice_count && seconds > 0)
   {
      seconds -= plan->slices[res++].share;
   }
   return res;
}


/* Return, in a new process, the slice to search. The calling process
   exits with the first result or at the time limit. It returns NULL
   if there is time left for E's own schedule. */

Slice_p PortfolioRun(Plan_p plan, PortfolioParmsCell parms)
{
   double limit  = TimeBudgetRequested(), round = FIRST_ROUND;
   double share  = MIN(PORTFOLIO_MAX_TIME, MAX(PORTFOLIO_MIN_TIME, limit/2));
   double left;
   Run_p  run;

   settings       = parms;
   budget         = limit-share < 1 ? limit : share;
   run_count      = slices_within(plan, MAX(MIN_PLAN_TIME, budget*parms.cores));
   settings.cores = MAX(1, MIN(parms.cores, run_count));
   for(int i=0; i<run_count; i++)
   {
      Slice_p slice = &plan->slices[i];

      runs[i] = (RunCell){.share = slice->share, .account = AccountOfSlice(i),
                          .is_stock = !slice->model && slice->option_count == 1};
   }
   signal(SIGCHLD, SIG_DFL);
   sigemptyset(&child_signal);
   sigaddset(&child_signal, SIGCHLD);
   sigprocmask(SIG_BLOCK, &child_signal, &caller_mask);

   while(count_runs(Ended) < run_count)
   {
      left = budget-total_time()/settings.cores;
      if(result_is_near())
      {
         wait_for_runs(MIN_WAIT);
      }
      else if(left <= 0)
      {
         break;
      }
      else if(count_runs(Running) == MIN(settings.cores, run_count-count_runs(Ended)))
      {
         double turn = end_turns(round);

         wait_for_runs(MIN(MIN(turn, MAX_WAIT), MAX(left, MIN_WAIT)));
      }
      else if(!(run = next_run(round)))
      {
         round *= ROUND_GROWTH;
      }
      else if(run->state == Suspended)
      {
         kill(run->pid, SIGCONT);
         run->state = Running;
      }
      else if(start_run(run))
      {
         return &plan->slices[run-runs];
      }
   }
   leave_portfolio(limit);
   return NULL;
}
