/*-----------------------------------------------------------------------

  File  : cco_cut_choice.h

  Contents

  The learned choice of cuts. Each new cut is described by a row of
  counts, from which the sidecar predicts its proof shortening ratio and
  sets its doubt. Lemmata's docs/wire-format.md defines the row.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_CUT_CHOICE

#define CCO_CUT_CHOICE

#include "cco_goals.h"
#include "cco_wire.h"

void CutsJudge(GoalTree_p tree, const char *scorer);

#endif
