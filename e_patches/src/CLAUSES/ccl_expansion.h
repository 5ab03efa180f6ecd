/*-----------------------------------------------------------------------

  File  : ccl_expansion.h

  Contents

  Expansion of $let, $distinct and $ite, ahead of clausification.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCL_EXPANSION

#define CCL_EXPANSION

#include <ccl_formulasets.h>
#include <cte_binders.h>

Term_p TFormulaAsArgument(TB_p terms, Term_p term);
Term_p TFormulaApply(TB_p terms, Term_p head, PStack_p args);
Term_p TFormulaRebuild(TB_p terms, Term_p term, Term_p *args);
void   FormulaSetExpand(FormulaSet_p set, FormulaSet_p archive, TB_p terms);

#endif
