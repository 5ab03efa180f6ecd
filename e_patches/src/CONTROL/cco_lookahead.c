/*-----------------------------------------------------------------------

  File  : cco_lookahead.c

  Contents

  Literal selection by lookahead.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include "cco_lookahead.h"

/* Between literals with as many partners: a negative one, then the
   strategy's own choice, then the one with the most symbols. */
#define PARTNER_COST    1000
#define POSITIVE_COST   500
#define UNSELECTED_COST 100
#define MAX_SYMBOLS     50

LookaheadType Lookahead = NoLookahead;


/* Count the indexed clauses whose fingerprints allow them to unify. */

static long count_partners(OverlapIndex_p index, Term_p term)
{
   PStack_p   leaves = PStackAlloc();
   PObjTree_p cell;
   long       res = 0;

   FPIndexFindUnifiable(index, term, leaves);
   while(!PStackEmpty(leaves))
   {
      PStack_p cells = PTreeTraverseInit(PStackPopP(leaves));

      while((cell = PTreeTraverseNext(cells)))
      {
         res += PObjTreeNodes(((SubtermOcc_p)cell->key)->pl.pos.clauses);
      }
      PTreeTraverseExit(cells);
   }
   PStackFree(leaves);
   return res;
}


/* An applied variable unifies with nearly anything. Such a literal is
   best left until inferences on the others have given it a value. */

static bool is_flexible(Eqn_p literal)
{
   return TermIsAppliedFreeVar(literal->lterm) || TermIsAppliedFreeVar(literal->rterm);
}


static bool is_candidate(Eqn_p literal)
{
   return !is_flexible(literal) && (EqnIsNegative(literal) ||
      (Lookahead == LookaheadAny && !EqnIsEquLit(literal) && !EqnQueryProp(literal, EPPseudoLit)));
}


/* If the clause has literals of both kinds, let inferences use just the
   ones that are not flexible. */

static void postpone_flexible(ProofState_p state, Clause_p clause)
{
   int flexible = 0;

   for(Eqn_p literal = clause->literals; literal; literal = literal->next)
   {
      flexible += is_flexible(literal);
   }
   if(flexible && flexible < ClauseLiteralNumber(clause))
   {
      EqnListDelProp(clause->literals, EPIsSelected|EPIsMaximal|EPIsStrictlyMaximal);
      for(Eqn_p literal = clause->literals; literal; literal = literal->next)
      {
         EqnSetProp(literal, is_flexible(literal) ? 0 : EPIsMaximal|EPIsStrictlyMaximal);
      }
      state->state_is_complete = false;
   }
}


static long cost_of(GlobalIndices_p indices, Eqn_p literal)
{
   bool positive = EqnIsPositive(literal);
   long symbols  = literal->lterm->f_count, partners;

   if(EqnIsPureVar(literal))
   {
      return LONG_MIN;
   }
   partners = count_partners(positive ? indices->pm_negp_index : indices->pm_from_index,
                             literal->lterm);
   if(EqnIsEquLit(literal))
   {
      symbols  += literal->rterm->f_count;
      partners += 1+count_partners(indices->pm_from_index, literal->rterm);
   }
   return partners*PARTNER_COST+positive*POSITIVE_COST+
      !EqnIsSelected(literal)*UNSELECTED_COST-MIN(symbols, MAX_SYMBOLS);
}


/* Make one literal the only one that inferences may use. */

void LookaheadSelect(ProofState_p state, Clause_p clause)
{
   Eqn_p best = NULL;
   long  least = LONG_MAX, cost;

   if(ClauseIsUnit(clause) || !state->gindices.pm_from_index || !state->gindices.pm_negp_index)
   {
      return;
   }
   for(Eqn_p literal = clause->literals; clause->neg_lit_no && literal; literal = literal->next)
   {
      if(is_candidate(literal) && (cost = cost_of(&state->gindices, literal)) < least)
      {
         best  = literal;
         least = cost;
      }
   }
   if(!best)
   {
      postpone_flexible(state, clause);
      return;
   }
   EqnListDelProp(clause->literals, EPIsSelected|EPIsMaximal|EPIsStrictlyMaximal);
   EqnSetProp(best, EPIsMaximal|EPIsStrictlyMaximal);
   if(EqnIsNegative(best))
   {
      EqnSetProp(best, EPIsSelected);
   }
   else
   {
      state->state_is_complete = false;
   }
}
