/*-----------------------------------------------------------------------

  File  : cco_subgoals.h

  Contents

  The search for one subgoal. Its process makes the parsed problem into
  that of the subgoal, runs as any slice does, and reports what it found
  to the process that keeps the tree of goals.

  The search that joins the parts of the root has the problem's own
  conjecture, and prints its proof as usual. The lemmas in it have their
  derivations, so that proof is the whole.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_SUBGOALS

#define CCO_SUBGOALS

#include "cco_goals.h"
#include "cco_joins.h"
#include "cco_lemma_proofs.h"

typedef struct
{
   GoalTree_p   tree;
   AttemptCell  attempt;
   TransferCell transfer;
   int          report; /* A file that both processes have open */
}SubgoalSearchCell, *SubgoalSearch_p;

/* In the search's process: */
void SubgoalPose(SubgoalSearch_p search);
void SubgoalClausified(void);
void SubgoalReport(Clause_p empty, bool is_complete);

/* In the tree's: */
void SubgoalCollect(SubgoalSearch_p search);

#endif
