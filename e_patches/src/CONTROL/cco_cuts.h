/*-----------------------------------------------------------------------

  File  : cco_cuts.h

  Contents

  A cut replaces a goal by parts: lemmas from which it follows at once,
  with one axiom at most. Cuts are only proposals. Searches prove both
  the parts and that the goal follows, so a bad cut wastes only time.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_CUTS

#define CCO_CUTS

#include "cco_rules.h"

typedef enum
{
   CutWhole,
   CutConjuncts,
   CutDirections,
   CutDefinition,
   CutExtensionality,
   CutCondition,
   CutHypothesisCases,
   CutDerivedCases
}CutKind;

typedef struct
{
   CutKind    kind;
   double     doubt;          /* From 1 up: the more, the later it is tried */
   WFormula_p axiom;          /* Or NULL */
   Rule_p     rule;           /* How it reads the axiom */
   PStack_p   parts;          /* Their statements */
   bool       has_conditions; /* The first part only says that the axiom applies */
}CutCell, *Cut_p;

Cut_p CutAlloc(CutKind kind);
void  CutFree(Cut_p junk);

Cut_p CutConclusion(TB_p terms, TFormula_p statement);
void  CutsPropose(TB_p terms, TFormula_p statement, PStack_p rules, PStack_p cuts);

#endif
