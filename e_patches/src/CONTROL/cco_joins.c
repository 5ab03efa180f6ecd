/*-----------------------------------------------------------------------

  File  : cco_joins.c

  Contents

  Making the search for a join short.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include "cco_joins.h"

#define COMMON_OPTIONS "--simul-paramod", "--destructive-er", "--destructive-er-aggressive", \
   "--forward-context-sr", "-tKBO6", "-F1", "-Ginvfreqconjmax", "-wconstant", "--neg-ext=all", \
   "-H(1.FIFOWeight(ConstPrio),2.Refinedweight(SimulateSOS,3,2,2,1.5,2)," \
   "3.ConjectureRelativeSymbolWeight(ConstPrio,0.1,100,100,100,100,1.5,1.5,1.5))"
#define OPTION_LIST(...) {{__VA_ARGS__}, sizeof((char*[]){__VA_ARGS__})/sizeof(char*)}

/* With selection, the parts are applied to all that meets their
   hypotheses, and not just to the terms that the goal is about. */
static SliceCell strategies[PLAIN_JOINS] =
{
   {.options = OPTION_LIST(COMMON_OPTIONS, "-WNoSelection")},
   {.options = OPTION_LIST(COMMON_OPTIONS, "-WSelectComplexG")},
   {.options = OPTION_LIST(COMMON_OPTIONS, "-WSelectComplexG"),
    .clausifying = OPTION_LIST("--definitional-cnf=4")}
};


Slice_p JoinStrategy(int attempt)
{
   return &strategies[attempt];
}


/* Match the two terms with the literal's sides, the first with this one. */

static bool match_literal(Term_p left, Term_p right, Eqn_p literal, int side, Subst_p subst)
{
   SubstBacktrack(subst);
   return SubstMatchComplete(left, side ? literal->rterm : literal->lterm, subst) &&
      SubstMatchComplete(right, side ? literal->lterm : literal->rterm, subst);
}


static bool denies(Clause_p clause, TFormula_p conclusion, Sig_p sig)
{
   Subst_p subst = SubstAlloc();
   Eqn_p   unit  = clause->literals;
   bool    res   = false;

   for(int side=0; side<2 && !res; side++)
   {
      res = ClauseIsConjecture(clause) && ClauseIsUnit(clause) && ClauseIsGround(clause) &&
         EqnIsPositive(unit) == (conclusion->f_code == sig->neqn_code) &&
         match_literal(conclusion->args[0], conclusion->args[1], unit, side, subst);
   }
   SubstDelete(subst);
   return res;
}


static void resolve(Clause_p clause, Clause_p denial, ClauseSet_p resolvents)
{
   Subst_p subst = SubstAlloc();
   Eqn_p   unit  = denial->literals;

   for(Eqn_p literal = clause->literals; literal; literal = literal->next)
   {
      for(int side=0; side<2 && EqnIsPositive(literal) != EqnIsPositive(unit); side++)
      {
         if(match_literal(literal->lterm, literal->rterm, unit, side, subst))
         {
            Clause_p res = ClauseAlloc(EqnListCopyExcept(clause->literals, literal, literal->bank));

            ClauseSetTPTPType(res, CPTypeNegConjecture);
            ClausePushDerivation(res, DCSimParamod, EqnIsPositive(unit) ? clause : denial,
                                 EqnIsPositive(unit) ? denial : clause);
            ClauseSetInsert(resolvents, res);
         }
      }
   }
   SubstDelete(subst);
}


/* Among the formulas of a join, only the axiom and the goal have the
   numbers of premises. */

static bool is_from_axiom(Clause_p clause)
{
   return !ClauseIsConjecture(clause) && ((WFormula_p)PStackElementP(clause->derivation, 1))->premise;
}


/* Replace the axiom's clauses, fresh from clausification, by their
   resolvents with the negation of the goal's conclusion, a literal. */

void JoinSpecialiseAxiom(ProofState_p state, TFormula_p statement)
{
   Sequent_p   goal       = SequentAlloc(state->terms, statement);
   PStack_p    denials    = PStackAlloc();
   ClauseSet_p resolvents = ClauseSetAlloc();
   Clause_p    anchor     = state->axioms->anchor, next;

   for(Clause_p clause = anchor->succ; clause != anchor; clause = clause->succ)
   {
      if(denies(clause, goal->conclusion, state->signature))
      {
         PStackPushP(denials, ClauseArchiveCopy(state->archive, clause));
      }
   }
   for(Clause_p clause = anchor->succ; !PStackEmpty(denials) && clause != anchor; clause = next)
   {
      next = clause->succ;
      if(is_from_axiom(clause))
      {
         ClauseSetMoveClause(state->archive, clause);
         for(PStackPointer i=0; i<PStackGetSP(denials); i++)
         {
            resolve(clause, PStackElementP(denials, i), resolvents);
         }
      }
   }
   ClauseSetInsertSet(state->axioms, resolvents);
   ClauseSetFree(resolvents);
   PStackFree(denials);
   SequentFree(goal);
}
