/*-----------------------------------------------------------------------

  File  : cco_premises.h

  Contents

  Learned premise selection: the problem's formulas go to the sidecar,
  which ranks them against the conjecture, and a search keeps the best.

  The input formulas are numbered from 1 in the order of the input, and
  their copies carry that number along.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_PREMISES

#define CCO_PREMISES

#include <ccl_proofstate.h>
#include "cco_wire.h"

/* The argument of --premises, or 0 to keep them all. */
extern long PremisesWanted;

void PremisesDescribe(ProofState_p state, Words_p frame);
long PremisesReadRanking(const char *reply, long size);
long PremisesCount(void);
long PremisesRank(WFormula_p form);
long PremisesScore(WFormula_p form);
long PremisesKept(long wanted);
long PremisesSelect(ProofState_p state);
void PremisesPrint(FILE *out, ProofState_p state);

void PremisesAppendToStart(Words_p frame, ClauseSet_p inputs);
void PremisesAppendOrigins(Words_p frame, ClauseSet_p inputs);
void PremisesAppendUsed(Words_p frame, PStack_p formulas, Sig_p sig);

#endif
