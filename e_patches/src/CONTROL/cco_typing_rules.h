/*-----------------------------------------------------------------------

  File  : cco_typing_rules.h

  Contents

  The Horn clauses from which type guards are proved (see cco_guards.h),
  indexed by the predicate and the subject of their heads.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_TYPING_RULES

#define CCO_TYPING_RULES

#include <ccl_clausesets.h>

#define MAX_RULE_VARS 12
#define MAX_RULE_BODY 10

typedef struct typingrulecell
{
   Clause_p clause;
   Term_p   head;
   Term_p   body[MAX_RULE_BODY];
   Term_p   vars[MAX_RULE_VARS];
   int      body_size;
   int      var_count;
   struct typingrulecell *next; /* Under the same key */
}TypingRuleCell, *TypingRule_p;

/* A subject is looked up as itself, by its top symbol, and as any. */
typedef enum {ByTerm, BySymbol, ByAny, LookUpCount} LookUp;

void         TypingRulesInit(ClauseSet_p axioms, Sig_p sig);
void         TypingRulesAdd(Clause_p clause);
int          GuardSubject(Term_p atom);
TypingRule_p TypingRulesFind(FunCode predicate, Term_p subject, LookUp how);

#endif
