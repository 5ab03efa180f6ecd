/*-----------------------------------------------------------------------

  File  : cco_cut_records.h

  Contents

  What proving by cuts leaves for learning: each proved subgoal as a
  problem of its own, and a table of the cuts with their features and the
  efforts of their sides, from which their proof shortening ratios follow.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_CUT_RECORDS

#define CCO_CUT_RECORDS

#include <ccl_proofstate.h>
#include "cco_goals.h"

/* The argument of --record-cuts, or NULL. */
extern char *CutRecordsPrefix;

void CutRecordsWrite(ProofState_p state, GoalTree_p tree);
void CutsRecord(GoalTree_p tree);

#endif
