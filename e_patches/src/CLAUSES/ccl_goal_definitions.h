/*-----------------------------------------------------------------------

  File  : ccl_goal_definitions.h

  Contents

  Goal definitions, as in Nick Smallbone's prover Twee: each ground term
  of the goal gets a new constant as its name. Clauses about such terms
  are rewritten to lighter ones, and so are picked sooner.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCL_GOAL_DEFINITIONS

#define CCL_GOAL_DEFINITIONS

#include <ccl_proofstate.h>

void ProofStateDefineGoalTerms(ProofState_p state, bool in_positive, bool in_negative, bool subterms);

#endif
