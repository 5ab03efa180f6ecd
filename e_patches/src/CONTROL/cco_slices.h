/*-----------------------------------------------------------------------

  File  : cco_slices.h

  Contents

  The processes of a portfolio: one for each slice that has started.

  Slices that clausify alike form a family. Its first slice clausifies,
  and leaves behind a copy of its process, from which the others fork.

  A slice of cuts is a family of its own, with a run for each core. The
  process that they fork from keeps the tree of goals, and each run is
  one short search after another.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_SLICES

#define CCO_SLICES

#include "cco_plan.h"

typedef enum {Unstarted, Running, Suspended, Ended} RunState;

typedef struct
{
   pid_t     pid; /* Or 0, before its start and after its end */
   clockid_t clock;
   double    time;
}ProcessCell, *Process_p;

typedef struct runcell
{
   Slice_p        slice;
   RunState       state;
   ProcessCell    process;
   double         earlier_time; /* Of its processes before that one */
   Account_p      account;
   int            output;
   struct runcell *family;   /* Its first member in the plan */
   /* Only in that member: */
   struct runcell *clausifier; /* The member that clausifies, if any does */
   ProcessCell    clausified;  /* The copy that it left behind */
   int            channel;     /* To that copy */
}RunCell, *Run_p;

#define LAST_REQUEST (-1)

extern RunCell Runs[MAX_SLICES];
extern int     RunCount;

#define FOR_EACH_RUN(run) for(Run_p run = Runs; run < Runs+RunCount; run++)
#define RunIsAlive(run)   ((run)->state == Running || (run)->state == Suspended)

void    RunsOpen(Slice_p slices, int count, int cores);
bool    RunCanStart(Run_p run);
bool    RunIsClausified(Run_p run);
bool    RunStart(Run_p run);
void    RunSuspend(Run_p run);
void    RunResume(Run_p run);
bool    RunHasExited(Run_p run, int *status);
void    RunEndSearch(Run_p run);
void    RunEnd(Run_p run);
double  RunTime(Run_p run);
void    RunCopyOutput(Run_p run, FILE *out);

double  RunsTime(void);
bool    RunsExceed(rlim_t memory);
void    RunsWait(double seconds);
void    RunsPrintParts(FILE *out);
void    RunsClose(void);

Slice_p SliceClausified(void);
int     SliceAwaitRequest(void);
bool    SliceGrantRequest(int number);
void    SliceDeclineRequest(void);

#endif
