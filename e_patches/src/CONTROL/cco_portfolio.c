/*-----------------------------------------------------------------------

  File  : cco_portfolio.c

  Contents

  Running the slices of a plan in turns.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <math.h>
#include "cco_portfolio.h"
#include "cco_timebudget.h"

#define FIRST_ROUND  0.7
#define ROUND_GROWTH 1.45
#define MIN_WAIT     0.002
#define MAX_WAIT     0.025

/* Even a slice that keeps few premises takes a part of the time that
   reading the problem took, to get started. Each second of that reading
   makes the first round at least this long. */
#define ROUND_PER_READING 2.0

/* The slices of about the first second run under any time limit. */
#define MIN_PLAN_TIME 1.1

/* Preprocessing a large problem for slice after slice could take all
   the time, so it may take only this share, and these seconds. */
#define PREPARING_SHARE 0.3
#define PREPARING_GRACE 0.03

/* If two slices take turns at a long preprocessing, neither may get to
   search. So where no slice has selected premises, one may go on with
   it for this share of the budget. */
#define STOCK_PREPARING_SHARE 0.7

/* The portfolio gets half of a long time limit, within these bounds.
   E's own schedule, which is tuned to long runs, gets the rest. It
   does not select premises, so a portfolio that does gets the most. */
#define PORTFOLIO_MIN_TIME 5.0
#define PORTFOLIO_MAX_TIME 30.0

/* Slices grow between two looks at them, so they are dropped at this
   share of the memory limit. */
#define MEMORY_SHARE 0.85

static double             budget;
static bool               selects_premises, short_of_memory;
static PortfolioParmsCell settings;


static double total_time(void)
{
   return GetTotalCPUTime()+Account->sidecar_usec/1e6+RunsTime();
}


static int count_runs(RunState state)
{
   int res = 0;

   FOR_EACH_RUN(run)
   {
      res += run->state == state;
   }
   return res;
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
   fprintf(GlobalOut, "# Result found by portfolio slice %d%s\n", (int)(run->slice-Runs->slice)+1,
           run->slice->cuts ? ", by cuts" : "");
   RunCopyOutput(run, GlobalOut);
   RunsClose();
   finish(status);
}


static void finish_without_result(const char *reason, char *szs_status, int status)
{
   fprintf(GlobalOut, "\n# Failure: %s\n", reason);
   TSTPOUT(GlobalOut, szs_status);
   if(settings.print_statistics)
   {
      AccountsPrint(GlobalOut);
   }
   /* Some callers know a limit only by what E says on standard error. */
   if(status == CPU_LIMIT_ERROR || status == OUT_OF_MEMORY)
   {
      fprintf(stderr, "%s: %s\n", ProgName,
              status == OUT_OF_MEMORY ? "Out of Memory" : "CPU time limit exceeded, terminating");
   }
   finish(status);
}


/* Nothing but a proof carries over from a subgoal. The input was read
   before any slice began, so an error is that slice's own. */

static bool is_result(Run_p run, int status)
{
   return run->account->finished && (status == PROOF_FOUND || (status == SATISFIABLE && !run->slice->cuts));
}


/* Reap the runs that have ended. Exit if one has a result. */

static void collect_runs(void)
{
   int status;

   FOR_EACH_RUN(run)
   {
      if(RunHasExited(run, &status))
      {
         if(is_result(run, status))
         {
            finish_with_result(run, status);
         }
         RunEndSearch(run);
         short_of_memory |= status == OUT_OF_MEMORY;
      }
   }
}


/* Drop the least promising runs until the rest fit the memory limit. */

static void make_room(void)
{
   for(int i=RunCount-1; settings.memory && i>=0; i--)
   {
      if(RunIsAlive(&Runs[i]) && !Runs[i].account->finished)
      {
         if(!RunsExceed(MEMORY_SHARE*settings.memory))
         {
            return;
         }
         RunEnd(&Runs[i]);
         short_of_memory = true;
      }
   }
}


static void wait_for_runs(double seconds)
{
   RunsWait(seconds);
   collect_runs();
   make_room();
}


/* A run whose search is over may print its result at leisure. */

static bool result_is_near(void)
{
   FOR_EACH_RUN(run)
   {
      if(RunIsAlive(run) && run->account->finished)
      {
         RunResume(run);
         return true;
      }
   }
   return false;
}


/* Shares are seconds. Would the run start within the budget if those
   before it ran one after the other? */

static bool is_in_reach(Run_p run)
{
   double before = 0;

   for(Run_p earlier = Runs; earlier < run; earlier++)
   {
      before += MIN(earlier->slice->share, earlier->state == Ended ? RunTime(earlier) : INFINITY);
   }
   return before < MAX(MIN_PLAN_TIME, budget*settings.cores);
}


/* Is it what E would do without guidance, and the last resort? */

static bool is_stock(Run_p run)
{
   return !selects_premises && !run->slice->model && run->slice->options.count == 1;
}


/* A run that clausifies for others has their shares too. */

static double time_left_in_round(Run_p run, double round)
{
   double share = run->slice->share;
   double least = is_stock(run) && !run->account->prepared_usec ? STOCK_PREPARING_SHARE*budget : 0;

   if(run->family->clausifier == run && !RunIsClausified(run))
   {
      FOR_EACH_RUN(other)
      {
         bool waits = other->family == run->family && other->state == Unstarted;

         share += waits && is_in_reach(other) ? other->slice->share : 0;
      }
   }
   return MAX(least, share*round)-RunTime(run);
}


static bool can_afford(Run_p newcomer)
{
   double preparing = 0, all = 0;

   if(short_of_memory)
   {
      return !count_runs(Suspended) && !count_runs(Running);
   }
   FOR_EACH_RUN(run)
   {
      long usec = run->account->prepared_usec;

      all       += RunTime(run);
      preparing += run->slice->cuts ? 0 : usec ? usec/1e6 : RunTime(run);
   }
   return newcomer->slice->premises || newcomer->slice->cuts || is_stock(newcomer) ||
      !count_runs(Suspended) || preparing <= PREPARING_GRACE+PREPARING_SHARE*all;
}


/* Return the first run that has time left in this round, if any. */

static Run_p next_run(double round)
{
   bool none_alive = !count_runs(Suspended) && !count_runs(Running);

   FOR_EACH_RUN(run)
   {
      if(run->state == Suspended ? time_left_in_round(run, round) > MIN_WAIT :
         RunCanStart(run) && (none_alive || is_in_reach(run)) && can_afford(run))
      {
         return run;
      }
   }
   return NULL;
}


/* Suspend the runs that have had their turn. Return the time until
   the next turn ends, or an idle core may find work. */

static double end_turns(double round)
{
   double wait = MAX_WAIT;

   FOR_EACH_RUN(run)
   {
      if(run->state == Running && time_left_in_round(run, round) <= MIN_WAIT)
      {
         RunSuspend(run);
         wait = 0;
      }
      else if(run->state == Running)
      {
         bool is_awaited = settings.cores > 1 && run->family->clausifier && !RunIsClausified(run);

         wait = MIN(wait, is_awaited ? MIN_WAIT : time_left_in_round(run, round));
      }
   }
   return wait;
}


/* Hand what is left of the time limit to E's own scheduler, which
   counts this process's time against it, in whole seconds. */

static void leave_portfolio(double limit)
{
   double spent     = (total_time()-GetTotalCPUTime())/settings.cores;
   bool   timed_out = limit <= total_time()/settings.cores;

   RunsPrintParts(GlobalOut);
   RunsClose();
   if(timed_out)
   {
      finish_without_result("Resource limit exceeded (time)", "ResourceOut",
                            SoftTimeLimit == RLIM_INFINITY ? CPU_LIMIT_ERROR : RESOURCE_OUT);
   }
   if(limit-spent < 0.5 && short_of_memory)
   {
      finish_without_result("Resource limit exceeded (memory)", "ResourceOut", OUT_OF_MEMORY);
   }
   if(limit-spent < 0.5 || GuidanceParms.records_cuts)
   {
      finish_without_result("Portfolio exhausted", "GaveUp", INCOMPLETE_PROOFSTATE);
   }
   if(isfinite(limit))
   {
      ScheduleTimeLimit = lround(limit-spent);
   }
}


/* Return, in a new process, the slice to search. The calling process
   exits with the first result or at the time limit. It returns NULL
   if there is time left for E's own schedule. */

Slice_p PortfolioRun(Plan_p plan, PortfolioParmsCell parms)
{
   double limit = TimeBudgetRequested(), round, share, left;
   Run_p  run;

   if(parms.prefers_cuts)
   {
      PlanPreferCuts(plan, MIN(limit, PORTFOLIO_MAX_TIME));
   }
   RunsOpen(plan->slices, GuidanceParms.records_cuts ? 1 : plan->slice_count, parms.cores);
   FOR_EACH_RUN(run)
   {
      selects_premises |= run->slice->premises > 0;
   }
   share          = MIN(PORTFOLIO_MAX_TIME, MAX(PORTFOLIO_MIN_TIME, selects_premises || parms.prefers_cuts ?
                                                limit : limit/2));
   budget         = limit-share < 1 ? limit : share;
   round          = MAX(FIRST_ROUND, ROUND_PER_READING*total_time());
   settings       = parms;
   settings.cores = MAX(1, MIN(parms.cores, RunCount));

   while(count_runs(Ended) < RunCount)
   {
      bool core_is_idle = count_runs(Running) < settings.cores;

      left = budget-total_time()/settings.cores;
      if(result_is_near())
      {
         wait_for_runs(MIN_WAIT);
      }
      else if(left <= 0)
      {
         break;
      }
      else if(core_is_idle && (run = next_run(round)))
      {
         if(run->state == Suspended)
         {
            RunResume(run);
         }
         else if(RunStart(run))
         {
            return run->slice;
         }
      }
      else if(core_is_idle && count_runs(Suspended))
      {
         round *= ROUND_GROWTH;
      }
      else
      {
         double turn = end_turns(round);

         wait_for_runs(MIN(turn, MAX(left, MIN_WAIT)));
      }
   }
   leave_portfolio(limit);
   return NULL;
}
