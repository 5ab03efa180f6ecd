/*-----------------------------------------------------------------------

  File  : cco_lookahead.h

  Contents

  Selecting the given clause's literal that has the fewest partners
  among the processed clauses, after Hoder, Reger, Suda and Voronkov,
  "Selecting the Selection" (IJCAR 2016).

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_LOOKAHEAD

#define CCO_LOOKAHEAD

#include <ccl_proofstate.h>

typedef enum
{
   NoLookahead,
   LookaheadNegative,
   LookaheadAny /* Positive atoms too, which is incomplete */
}LookaheadType;

extern LookaheadType Lookahead;

void LookaheadSelect(ProofState_p state, Clause_p clause);

#endif
