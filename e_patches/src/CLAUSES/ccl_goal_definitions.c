/*-----------------------------------------------------------------------

  File  : ccl_goal_definitions.c

  Contents

  Naming the ground terms of the goal.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include "ccl_goal_definitions.h"
#include <ccl_derivation.h>

/* Heavier clauses are left alone, which also bounds the recursion. */
#define MAX_CLAUSE_WEIGHT 2000

typedef struct
{
   ProofState_p state;
   bool         subterms;
   NumTree_p    names; /* By the term's entry number */
   PStack_p     definitions;
}NamingCell, *Naming_p;


static bool is_nameable(Sig_p sig, Term_p term)
{
   return term->arity && TermIsGround(term) && !TermHasDBSubterm(term) && !TermHasLambdaSubterm(term) &&
      term->f_code > sig->internal_symbols && !TypeIsBool(term->type) && !TypeIsArrow(term->type);
}


/* The clause counts as one of the goal, so that the name is its symbol. */

static Term_p define(Naming_p naming, Term_p term)
{
   TB_p       terms   = naming->state->terms;
   PStack_p   no_args = PStackAlloc();
   Term_p     res     = TBAllocNewSkolem(terms, no_args, term->type);
   WFormula_p form    = WTFormulaAlloc(terms, EqnTermsTBTermEncode(terms, res, term, true, PENormal));
   Clause_p   clause  = ClauseAlloc(EqnAlloc(res, term, terms, true));

   WFormulaPushDerivation(form, DCIntroDef, NULL, NULL);
   FormulaSetInsert(naming->state->f_archive, form);
   ClausePushDerivation(clause, DCSplitConjunct, form, NULL);
   ClauseSetTPTPType(clause, CPTypeNegConjecture);
   clause->weight = ClauseStandardWeight(clause);
   PStackPushP(naming->definitions, clause);
   PStackFree(no_args);
   return res;
}


/* Return the term's name, or the term if it gets none. A definition has
   the names of its arguments, so it is already in normal form. */

static Term_p name_of(Naming_p naming, Term_p term)
{
   NumTree_p known = NumTreeFind(&naming->names, term->entry_no);
   Term_p    res   = term;

   if(known || TermIsAnyVar(term) || TermIsLambda(term))
   {
      return known && !TermIsAnyVar(term) ? known->val1.p_val : term;
   }
   if(!is_nameable(naming->state->signature, term))
   {
      for(int i=0; i<term->arity; i++)
      {
         name_of(naming, term->args[i]);
      }
      return term;
   }
   if(naming->subterms)
   {
      res       = TermTopCopyWithoutArgs(term);
      res->type = term->type;
      for(int i=0; i<term->arity; i++)
      {
         res->args[i] = name_of(naming, term->args[i]);
      }
      res = TBTermTopInsert(naming->state->terms, res);
   }
   res = define(naming, res);
   NumTreeStore(&naming->names, term->entry_no, (IntOrP){.p_val = res}, (IntOrP){0});
   return res;
}


/* A question gets no definitions: its answer must not be a new name. */

void ProofStateDefineGoalTerms(ProofState_p state, bool in_positive, bool in_negative, bool subterms)
{
   NamingCell naming = {state, subterms, NULL, PStackAlloc()};
   Clause_p   anchor = state->axioms->anchor;
   bool       wanted = in_positive || in_negative;

   for(Clause_p clause = anchor->succ; wanted && clause != anchor; clause = clause->succ)
   {
      for(Eqn_p literal = clause->literals; literal; literal = literal->next)
      {
         wanted &= !EqnIsSimpleAnswer(literal);
      }
   }
   for(Clause_p clause = anchor->succ; wanted && clause != anchor; clause = clause->succ)
   {
      bool is_goal = ClauseIsConjecture(clause) && ClauseStandardWeight(clause) <= MAX_CLAUSE_WEIGHT;

      for(Eqn_p literal = clause->literals; is_goal && literal; literal = literal->next)
      {
         if(EqnIsPositive(literal) ? in_positive : in_negative)
         {
            name_of(&naming, literal->lterm);
            name_of(&naming, literal->rterm);
         }
      }
   }
   for(PStackPointer i=0; i<PStackGetSP(naming.definitions); i++)
   {
      ClauseSetInsert(state->axioms, PStackElementP(naming.definitions, i));
   }
   NumTreeFree(naming.names);
   PStackFree(naming.definitions);
}
