/*-----------------------------------------------------------------------

  File  : cco_cut_choice.c

  Contents

  Describing cuts, and asking the sidecar how much to doubt them.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <math.h>
#include "cco_cut_choice.h"
#include "cco_guidance.h"
#include "cco_premises.h"

enum {FormAtom, FormNegatedAtom, FormEquation, FormInequation, FormExistential, FormDisjunction, FormOther};


static int32_t form_of(Sig_p sig, TFormula_p form)
{
   if(form->f_code == sig->not_code && TFormulaIsLiteral(sig, form->args[0]))
   {
      return form_of(sig, form->args[0])^1;
   }
   if(TFormulaIsLiteral(sig, form))
   {
      return (form->args[1]->f_code == SIG_TRUE_CODE ? FormAtom : FormEquation)+(form->f_code == sig->neqn_code);
   }
   return form->f_code == sig->qex_code ? FormExistential : form->f_code == sig->or_code ? FormDisjunction : FormOther;
}


static int32_t count_occurrences(Term_p term, FunCode code)
{
   int32_t res = term->f_code == code;

   for(int i=0; i<term->arity; i++)
   {
      res += count_occurrences(term->args[i], code);
   }
   return res;
}


/* Count the problem's symbols in the formula that are not yet known,
   and add them to those that are. */

static int32_t count_new_symbols(Sig_p sig, Term_p term, NumTree_p *known)
{
   int32_t res = term->f_code > sig->internal_symbols && NumTreeStore(known, term->f_code, (IntOrP){0}, (IntOrP){0});

   for(int i=0; i<term->arity; i++)
   {
      res += count_new_symbols(sig, term->args[i], known);
   }
   return res;
}


/* Count the symbols of the conclusion that no hypothesis has. */

static int32_t count_unsupported(Sequent_p goal)
{
   NumTree_p known = NULL;
   int32_t   res;

   FOR_EACH(TFormula_p, hypothesis, goal->hypotheses)
   {
      count_new_symbols(goal->terms->sig, hypothesis, &known);
   }
   res = count_new_symbols(goal->terms->sig, goal->conclusion, &known);
   NumTreeFree(known);
   return res;
}


static void describe_goal(GoalTree_p tree, Goal_p goal, int32_t *row)
{
   Sequent_p sequent = SequentAlloc(tree->terms, goal->statement);

   row[CutWordDepth]            = goal->depth;
   row[CutWordGoalWeight]       = TermStandardWeight(goal->statement);
   row[CutWordHypotheses]       = PStackGetSP(sequent->hypotheses);
   row[CutWordConclusionWeight] = TermStandardWeight(sequent->conclusion);
   row[CutWordConclusionForm]   = form_of(tree->terms->sig, sequent->conclusion);
   row[CutWordUnsupported]      = count_unsupported(sequent);
   row[CutWordExistentials]     = count_occurrences(goal->statement, tree->terms->sig->qex_code);
   row[CutWordEffortSoFar]      = goal->effort;
   row[CutWordEarlierKind]      = goal->origin ? goal->origin->cut->kind : CutWhole;
   row[CutWordRivals]           = PStackGetSP(goal->branches)-1;
   row[CutWordFormulas]         = PremisesCount();
   SequentFree(sequent);
}


static void describe_parts(GoalTree_p tree, Goal_p goal, Branch_p branch, int32_t *row)
{
   Sig_p     sig   = tree->terms->sig;
   NumTree_p known = NULL;

   count_new_symbols(sig, goal->statement, &known);
   FOR_EACH(Goal_p, part, branch->parts)
   {
      Sequent_p sequent = SequentAlloc(tree->terms, part->statement);

      row[CutWordParts]++;
      row[CutWordPartsKnown]       += part->origin != branch;
      row[CutWordPartsWeight]      += TermStandardWeight(part->statement);
      row[CutWordNewSymbols]       += count_new_symbols(sig, part->statement, &known);
      row[CutWordMostHypotheses]    = MAX(row[CutWordMostHypotheses], PStackGetSP(sequent->hypotheses));
      row[CutWordLargestConclusion] = MAX(row[CutWordLargestConclusion], TermStandardWeight(sequent->conclusion));
      row[CutWordMostUnsupported]   = MAX(row[CutWordMostUnsupported], count_unsupported(sequent));
      row[CutWordMostExistentials]  = MAX(row[CutWordMostExistentials],
                                          count_occurrences(part->statement, sig->qex_code));
      row[CutWordLastForm]          = form_of(sig, sequent->conclusion);
      SequentFree(sequent);
   }
   NumTreeFree(known);
}


static void describe(GoalTree_p tree, Goal_p goal, Branch_p branch)
{
   Cut_p   cut  = branch->cut;
   int32_t *row = branch->row;

   row[CutWordKind]          = cut->kind;
   row[CutWordRuleDoubt]     = lround(100*cut->doubt);
   row[CutWordHasConditions] = cut->has_conditions;
   if(cut->axiom)
   {
      row[CutWordAxiomRank]   = PremisesRank(cut->axiom);
      row[CutWordAxiomScore]  = PremisesScore(cut->axiom);
      row[CutWordAxiomWeight] = WFormulaStandardWeight(cut->axiom);
      row[CutWordHeadWeight]  = TermStandardWeight(cut->rule->head);
      row[CutWordIsReverse]   = cut->rule->is_reverse;
      row[CutWordIsRepeated]  = goal->origin && goal->origin->cut->axiom == cut->axiom;
   }
   describe_goal(tree, goal, row);
   describe_parts(tree, goal, branch, row);
}


/* Return false if the reply is not a doubt for each of the branches. */

static bool take_doubts(PStack_p branches, SidecarReply_p reply)
{
   bool res = reply->size == PStackGetSP(branches)*(long)sizeof(float);

   for(PStackPointer i=0; res && i<PStackGetSP(branches); i++)
   {
      Branch_p branch = PStackElementP(branches, i);
      float    doubt;

      memcpy(&doubt, reply->body+i*sizeof(float), sizeof(float));
      res                = isfinite(doubt) && doubt >= 1;
      branch->cut->doubt = res ? doubt : branch->cut->doubt;
   }
   return res;
}


/* Describe and judge the cuts that are new. Without a scorer, or when
   guidance has failed, they keep the doubts of the rules. */

void CutsJudge(GoalTree_p tree, const char *scorer)
{
   PStack_p         fresh = PStackAlloc();
   WordsCell        frame = {0};
   SidecarReplyCell reply;

   FrameBegin(&frame, FrameCuts);
   FOR_EACH(Goal_p, goal, tree->goals)
   {
      FOR_EACH(Branch_p, branch, goal->branches)
      {
         if(branch->cut->kind != CutWhole && !branch->row[CutWordParts])
         {
            describe(tree, goal, branch);
            WordsAppend(&frame, branch->row, CutWordCount);
            PStackPushP(fresh, branch);
         }
      }
   }
   if(scorer && !PStackEmpty(fresh) && !GuidanceHasFailed())
   {
      frame.words[FrameSymbols] = CutWordCount;
      frame.words[FrameScored]  = PStackGetSP(fresh);
      FrameAppendText(&frame, scorer);
      FrameEnd(&frame);
      if(GuidanceRequest(GuidanceParms.endpoint, &frame, &reply) && !take_doubts(fresh, &reply))
      {
         GuidanceFail("the sidecar's doubts of the cuts are malformed");
      }
      SidecarClose();
   }
   FREE(frame.words);
   PStackFree(fresh);
}
