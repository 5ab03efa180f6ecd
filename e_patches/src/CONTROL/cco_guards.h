/*-----------------------------------------------------------------------

  File  : cco_guards.h

  Contents

  Discharging type guards. Hammers state types as predicates, with Horn
  clauses that give a term's type from those of its arguments, such as

     mem(ap(F,X),B) <= mem(F,arr(A,B)) & mem(X,A).

  Saturation needs a given clause for each subterm to find a type. Here
  a negative literal is removed at once if backward chaining proves its
  atom from those clauses, the processed facts and the clause's other
  negative literals. This is much like SPASS's sort simplification.

  Guards are known by their form alone. The argument of a predicate
  that its rules take apart is its subject.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_GUARDS

#define CCO_GUARDS

#include <ccl_proofstate.h>

/* Set by --discharge-guards. Call the functions only if it is. */
extern bool GuardsWanted;

void GuardsAddFact(ProofState_p state, Clause_p processed);
void GuardsDischarge(ProofState_p state, Clause_p clause);

#endif
