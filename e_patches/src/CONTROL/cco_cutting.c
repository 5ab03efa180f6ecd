/*-----------------------------------------------------------------------

  File  : cco_cutting.c

  Contents

  Serving the portfolio with searches for subgoals.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#define _GNU_SOURCE

#include <sys/mman.h>
#include "cco_cut_choice.h"
#include "cco_cutting.h"

/* Larger formulas are neither cut nor used as rules. This also bounds
   the recursion over them. */
#define MAX_GOAL_WEIGHT  20000
#define MAX_AXIOM_WEIGHT 2000

static GoalTreeCell      tree;
static SubgoalSearchCell searches[MAX_SLICES]; /* By run */


/* The symbols of a $let have no meaning outside it. */

static bool is_manageable(WFormula_p form, long max_weight)
{
   return WFormulaStandardWeight(form) <= max_weight && !TermHasFCode(form->tformula, SIG_LET_CODE);
}


/* Negated conjectures are hypotheses, of which the last that is
   negative gives the conclusion if there is no conjecture. Return NULL
   if there is no goal to cut. */

static TFormula_p goal_of(TB_p terms, PStack_p formulas)
{
   TFormula_p hypotheses = NULL, conclusion = NULL, denial = NULL;
   long       room = MAX_GOAL_WEIGHT;

   FOR_EACH(WFormula_p, form, formulas)
   {
      TFormula_p closed;

      if(!FormulaIsConjecture(form))
      {
         continue;
      }
      if(FormulaQueryType(form) == CPTypeQuestion || !is_manageable(form, room))
      {
         return NULL;
      }
      room  -= WFormulaStandardWeight(form);
      closed = TFormulaClosure(terms, form->tformula, true);
      if(FormulaQueryType(form) == CPTypeConjecture)
      {
         conclusion = closed;
      }
      else if(!denial || !form->is_clause || !TermHasFCode(closed, terms->sig->eqn_code))
      {
         hypotheses = TFormulaConjoin(terms, hypotheses, denial);
         denial     = closed;
      }
      else
      {
         hypotheses = TFormulaConjoin(terms, hypotheses, closed);
      }
   }
   hypotheses = TFormulaConjoin(terms, hypotheses, conclusion ? denial : NULL);
   conclusion = conclusion || !denial ? conclusion : TFormulaOpposite(terms, denial);
   return hypotheses ? TFormulaFCodeAlloc(terms, terms->sig->impl_code, hypotheses, conclusion) : conclusion;
}


/* Leave only the axioms in the problem. Return all its formulas. */

static PStack_p set_conjectures_aside(ProofState_p state)
{
   PStack_p   res    = PStackAlloc();
   WFormula_p anchor = state->f_axioms->anchor, next;

   for(WFormula_p form = anchor->succ; form != anchor; form = next)
   {
      next = form->succ;
      PStackPushP(res, form);
      if(FormulaIsConjecture(form))
      {
         FormulaSetMoveFormula(state->f_archive, form);
      }
   }
   return res;
}


static PStack_p rules_of(PStack_p formulas)
{
   PStack_p res = PStackAlloc();

   FOR_EACH(WFormula_p, form, formulas)
   {
      if(!FormulaIsConjecture(form) && is_manageable(form, MAX_AXIOM_WEIGHT))
      {
         RulesCollect(form, res);
      }
   }
   return res;
}


/* The first joins have fixed strategies. The first search for a goal
   has the slice's own, and all others those of the plan's guided slices
   in turn. */

static Slice_p strategy_for(Attempt_p attempt, Plan_p plan, Slice_p slice)
{
   static SliceCell res;
   int              left = attempt->earlier-(attempt->branch ? PLAIN_JOINS : 0);

   res = left < 0 ? *JoinStrategy(attempt->earlier) : *slice;
   for(int i=1; left > 0 && i<plan->slice_count; i++)
   {
      if(plan->slices[i].model && !plan->slices[i].cuts)
      {
         res = plan->slices[i];
         left--;
      }
   }
   res.cuts = true;
   return &res;
}


static void collect(SubgoalSearch_p search, const char *scorer)
{
   if(search->tree)
   {
      SubgoalCollect(search);
      CutsJudge(&tree, scorer);
      CutRecordsWrite(search->transfer.state, &tree);
      search->tree = NULL;
   }
}


/* Return, in a new process for each search, the strategy for it. The
   problem is then that of the subgoal. */

Slice_p ProveByCuts(ProofState_p state, Plan_p plan, Slice_p slice)
{
   PStack_p   given = set_conjectures_aside(state);
   TFormula_p goal;
   int        run;

   if(!(goal = goal_of(state->terms, given)))
   {
      _exit(INCOMPLETE_PROOFSTATE);
   }
   GoalTreeInit(&tree, state->terms, StatementOf(state->terms, goal), rules_of(given));
   CutsJudge(&tree, slice->model);

   while((run = SliceAwaitRequest()) != LAST_REQUEST)
   {
      SubgoalSearch_p search = &searches[run];

      collect(search, slice->model);
      if(!GoalTreeNextAttempt(&tree, &search->attempt))
      {
         SliceDeclineRequest();
         continue;
      }
      if(search->attempt.goal == GoalTreeRoot(&tree))
      {
         CutsRecord(&tree);
      }
      search->tree     = &tree;
      search->transfer = (TransferCell){state, given, state->signature->f_count};
      search->report   = memfd_create("report", MFD_CLOEXEC);
      if(SliceGrantRequest(run))
      {
         SubgoalPose(search);
         return strategy_for(&search->attempt, plan, slice);
      }
   }
   for(run=0; run<MAX_SLICES; run++)
   {
      collect(&searches[run], NULL);
   }
   CutsRecord(&tree);
   GoalTreePrintParts(stdout, &tree);
   fflush(stdout);
   _exit(INCOMPLETE_PROOFSTATE);
}
