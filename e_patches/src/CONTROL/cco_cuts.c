/*-----------------------------------------------------------------------

  File  : cco_cuts.c

  Contents

  The cuts that suit a goal, and how much the rules doubt each.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <math.h>
#include <ccl_expansion.h>
#include "cco_cuts.h"
#include "cco_premises.h"

#define MAX_CONJUNCTS 8
#define MAX_CASES     6
#define MAX_PROPOSALS 8

/* Each proposal is doubted this much more than the one before it. */
#define RUNNER_UP_DOUBT 1.15

static const double doubt_of_kind[] =
{
   [CutWhole]           = 8.0,
   [CutConjuncts]       = 1.0,
   [CutDirections]      = 1.0,
   [CutDefinition]      = 1.1,
   [CutExtensionality]  = 1.1,
   [CutCondition]       = 2.5,
   [CutHypothesisCases] = 1.2,
   [CutDerivedCases]    = 3.0
};


Cut_p CutAlloc(CutKind kind)
{
   Cut_p res = SizeMalloc(sizeof(CutCell));

   *res = (CutCell){.kind = kind, .doubt = doubt_of_kind[kind], .parts = PStackAlloc()};
   return res;
}


void CutFree(Cut_p junk)
{
   PStackFree(junk->parts);
   SizeFree(junk, sizeof(CutCell));
}


static void add_part(Cut_p cut, Sequent_p goal, TFormula_p dropped, TFormula_p added, TFormula_p conclusion)
{
   PStackPushP(cut->parts, StatementOf(goal->terms, SequentVary(goal, dropped, added, conclusion)));
}


/* Many conjuncts come in groups. Those of a theorem often build on each
   other, so there each assumes the ones before it. */

static void add_conjuncts(Cut_p cut, Sequent_p goal)
{
   TB_p       terms     = goal->terms;
   PStack_p   conjuncts = PStackAlloc();
   TFormula_p earlier   = NULL, group = NULL;

   TFormulaPushOperands(terms, goal->conclusion, terms->sig->and_code, conjuncts);
   for(long i=0, count=PStackGetSP(conjuncts); i<count; i++)
   {
      TFormula_p conjunct = PStackElementP(conjuncts, i);

      group = TFormulaConjoin(terms, group, SequentAssumes(goal, conjunct) ? NULL : conjunct);
      if(group && (i+1)*MAX_CONJUNCTS/count > i*MAX_CONJUNCTS/count)
      {
         add_part(cut, goal, NULL, cut->axiom ? NULL : earlier, group);
         earlier = TFormulaConjoin(terms, earlier, group);
         group   = NULL;
      }
   }
   PStackFree(conjuncts);
}


/* Add the goal, in parts if its conclusion has & or <=> at the top. */

static void add_split(Cut_p cut, Sequent_p goal)
{
   TFormula_p form = goal->conclusion;

   if(form->f_code == goal->terms->sig->equiv_code)
   {
      add_part(cut, goal, NULL, form->args[0], form->args[1]);
      add_part(cut, goal, NULL, form->args[1], form->args[0]);
   }
   else if(form->f_code == goal->terms->sig->and_code)
   {
      add_conjuncts(cut, goal);
   }
   else
   {
      add_part(cut, goal, NULL, NULL, form);
   }
}


/* Return the cut of a conclusion at its & or <=>, or NULL. */

Cut_p CutConclusion(TB_p terms, TFormula_p statement)
{
   Sequent_p goal = SequentAlloc(terms, statement);
   FunCode   op   = goal->conclusion->f_code;
   Cut_p     res  = NULL;

   if(op == terms->sig->and_code || op == terms->sig->equiv_code)
   {
      res = CutAlloc(op == terms->sig->and_code ? CutConjuncts : CutDirections);
      add_split(res, goal);
   }
   SequentFree(goal);
   return res;
}


static void propose_cases(Sequent_p goal, TFormula_p hypothesis, PStack_p cuts)
{
   TB_p     terms = goal->terms;
   Sig_p    sig   = terms->sig;
   PStack_p cases = PStackAlloc();

   if(hypothesis->f_code == sig->or_code)
   {
      TFormulaPushOperands(terms, hypothesis, sig->or_code, cases);
   }
   else if(hypothesis->f_code == sig->impl_code || hypothesis->f_code == sig->equiv_code)
   {
      TFormula_p left = hypothesis->args[0], right = hypothesis->args[1];

      PStackPushP(cases, TFormulaConjoin(terms, TFormulaOpposite(terms, left),
                                         hypothesis->f_code == sig->impl_code ?
                                         NULL : TFormulaOpposite(terms, right)));
      PStackPushP(cases, TFormulaConjoin(terms, left, right));
   }
   if(PStackGetSP(cases) > 1 && PStackGetSP(cases) <= MAX_CASES)
   {
      Cut_p cut = CutAlloc(CutHypothesisCases);

      for(PStackPointer i=0; i<PStackGetSP(cases); i++)
      {
         add_part(cut, goal, hypothesis, PStackElementP(cases, i), goal->conclusion);
      }
      cut->doubt *= hypothesis->f_code == sig->or_code ? 1 : 1.3;
      PStackPushP(cuts, cut);
   }
   PStackFree(cases);
}


/* A good rule has a specific head, ranks well for the conjecture, and
   brings out structure: E itself is quick to trade literal for literal. */

static double doubt_of_rule(Sig_p sig, Rule_p rule, Reduction_p left)
{
   bool has_structure = left->claim && !TFormulaIsLiteral(sig, left->claim);

   return (has_structure ? 1 : 1.5)*(rule->is_reverse ? 1.3 : 1)*(left->is_open ? 3 : 1)*
      (1+0.4/TermStandardWeight(rule->head))*(1+0.1*log2(1+PremisesRank(rule->axiom)/32.0));
}


static void propose_reduction(Sequent_p goal, Rule_p rule, PStack_p cuts)
{
   bool          is_general = TermIsFreeVar(rule->head->args[0]) && TermIsFreeVar(rule->head->args[1]);
   ReductionCell left;
   Cut_p         cut;

   if(!RuleReduce(rule, goal, &left) || !(left.conditions || left.claim) || (left.is_open && !rule->body))
   {
      return;
   }
   cut = CutAlloc(!left.claim ? CutCondition : is_general ? CutExtensionality :
                  rule->body ? CutDefinition : CutCondition);
   cut->axiom          = rule->axiom;
   cut->rule           = rule;
   cut->doubt         *= doubt_of_rule(goal->terms->sig, rule, &left);
   cut->has_conditions = left.conditions && left.claim;
   if(left.conditions)
   {
      add_part(cut, goal, NULL, NULL, left.conditions);
   }
   if(left.claim)
   {
      Sequent_p claim = SequentAlloc(goal->terms,
                                     StatementOf(goal->terms, SequentVary(goal, NULL, NULL, left.claim)));

      add_split(cut, claim);
      SequentFree(claim);
   }
   PStackPushP(cuts, cut);
}


/* Two functions are equal if they agree on all arguments. */

static void propose_pointwise(Sequent_p goal, PStack_p cuts)
{
   TB_p       terms = goal->terms;
   TFormula_p form  = goal->conclusion;
   Type_p     type  = form->args[0]->type;
   PStack_p   args  = PStackAlloc();
   Cut_p      cut   = CutAlloc(CutExtensionality);
   Term_p     sides[2];
   Sequent_p  claim;

   VarBankSetVCountsToUsed(terms->vars);
   for(int i=0; i<TypeGetMaxArity(type); i++)
   {
      PStackPushP(args, VarBankGetFreshVar(terms->vars, type->args[i]));
   }
   for(int side=0; side<2; side++)
   {
      sides[side] = EncodePredicateAsEqn(terms, TFormulaApply(terms, form->args[side], args));
   }
   form  = TFormulaFCodeAlloc(terms, TypeIsPredicate(type) ? terms->sig->equiv_code : terms->sig->eqn_code,
                              sides[0], sides[1]);
   claim = SequentAlloc(terms, StatementOf(terms, SequentVary(goal, NULL, NULL, form)));
   add_split(cut, claim);
   PStackPushP(cuts, cut);
   SequentFree(claim);
   PStackFree(args);
}


static int least_doubted_first(const void *a, const void *b)
{
   return CMP(((Cut_p)((IntOrP*)a)->p_val)->doubt, ((Cut_p)((IntOrP*)b)->p_val)->doubt);
}


/* Fill the stack with the best cuts by rules and by cases. */

void CutsPropose(TB_p terms, TFormula_p statement, PStack_p rules, PStack_p cuts)
{
   Sequent_p goal = SequentAlloc(terms, statement);

   for(PStackPointer i=0; TFormulaIsLiteral(terms->sig, goal->conclusion) && i<PStackGetSP(rules); i++)
   {
      propose_reduction(goal, PStackElementP(rules, i), cuts);
   }
   if(goal->conclusion->f_code == terms->sig->eqn_code && TypeIsArrow(goal->conclusion->args[0]->type))
   {
      propose_pointwise(goal, cuts);
   }
   for(PStackPointer i=0; i<PStackGetSP(goal->hypotheses); i++)
   {
      propose_cases(goal, PStackElementP(goal->hypotheses, i), cuts);
   }
   PStackSort(cuts, least_doubted_first);
   while(PStackGetSP(cuts) > MAX_PROPOSALS)
   {
      CutFree(PStackPopP(cuts));
   }
   for(PStackPointer i=0; i<PStackGetSP(cuts); i++)
   {
      ((Cut_p)PStackElementP(cuts, i))->doubt *= pow(RUNNER_UP_DOUBT, i);
   }
   SequentFree(goal);
}
