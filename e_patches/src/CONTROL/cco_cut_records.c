/*-----------------------------------------------------------------------

  File  : cco_cut_records.c

  Contents

  Writing subgoals and the table of cuts.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <limits.h>
#include "cco_collect.h"
#include "cco_cut_records.h"
#include "cco_guidance.h"

enum {WholeProved, WholeEffort, PartsProved, PartsEffort, OutcomeWords};

char *CutRecordsPrefix = NULL;

static const char *kind_names[] =
{
   [CutConjuncts]       = "conjuncts",
   [CutDirections]      = "directions",
   [CutDefinition]      = "definition",
   [CutExtensionality]  = "extensionality",
   [CutCondition]       = "condition",
   [CutHypothesisCases] = "hypothesis_cases",
   [CutDerivedCases]    = "derived_cases"
};

static char    path[PATH_MAX];
static PTree_p written; /* The goals that have their files */


/* A failure ends the recording, and not the proof. */

static void close_record(FILE *out)
{
   if(!out || fclose(out))
   {
      Warning("cannot write %s: %s", path, strerror(errno));
      CutRecordsPrefix = NULL;
   }
}


static void write_subgoal(ProofState_p state, Goal_p goal, long number)
{
   WFormula_p conjecture = WTFormulaAlloc(state->terms, goal->statement);
   FILE       *out;

   FormulaSetType(conjecture, CPTypeConjecture);
   conjecture->info = ClauseInfoAlloc("subgoal", NULL, -1, -1);
   FormulaSetInsert(state->f_axioms, conjecture);
   snprintf(path, sizeof(path), "%s-%ld.p", CutRecordsPrefix, number);
   if((out = fopen(path, "w")))
   {
      ProofStatePrintProblem(out, state);
   }
   close_record(out);
   FormulaSetDeleteEntry(conjecture);
}


/* The root is searched as the one part of a branch of its own. */

static Goal_p searched_whole(Goal_p goal)
{
   FOR_EACH(Branch_p, branch, goal->branches)
   {
      if(branch->cut->kind == CutWhole)
      {
         return PStackTopP(branch->parts);
      }
   }
   return goal;
}


static void measure(Goal_p goal, Branch_p branch, int32_t *outcome)
{
   Goal_p whole = searched_whole(goal);

   outcome[WholeProved] = whole->lemma && !whole->cut_effort;
   outcome[WholeEffort] = whole->effort;
   outcome[PartsProved] = outcome[PartsEffort] = 0;
   FOR_EACH(Goal_p, part, branch->parts)
   {
      outcome[PartsProved] += part->lemma != NULL;
      outcome[PartsEffort] += GoalEffort(part);
   }
}


static void print_cut(FILE *out, Goal_p goal, Branch_p branch)
{
   Cut_p   cut  = branch->cut;
   int32_t *row = branch->row, outcome[OutcomeWords];

   measure(goal, branch, outcome);
   fprintf(out, "%s\t%s\t%d\t%.3f\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t", kind_names[cut->kind],
           cut->axiom ? WFormulaGetId(cut->axiom) : "", row[CutWordAxiomRank], cut->doubt, row[CutWordDepth],
           row[CutWordGoalWeight], row[CutWordHypotheses], row[CutWordConclusionWeight], row[CutWordParts],
           row[CutWordPartsWeight], row[CutWordHasConditions]);
   fprintf(out, "%d\t%d\t%d\t%d\n", outcome[WholeProved], outcome[WholeEffort], outcome[PartsProved],
           outcome[PartsEffort]);
}


static void write_table(GoalTree_p tree)
{
   FILE *out;

   snprintf(path, sizeof(path), "%s.tsv", CutRecordsPrefix);
   if((out = fopen(path, "w")))
   {
      fputs("goal\tkind\taxiom\taxiom_rank\tdoubt\tdepth\tgoal_weight\thypotheses\tconclusion_weight\tparts\t"
            "parts_weight\thas_conditions\twhole_proved\twhole_effort\tparts_proved\tparts_effort\n", out);
   }
   for(long number=0; out && number<PStackGetSP(tree->goals); number++)
   {
      Goal_p goal = PStackElementP(tree->goals, number);

      FOR_EACH(Branch_p, branch, goal->branches)
      {
         if(branch->cut->kind != CutWhole)
         {
            fprintf(out, "%ld\t", number);
            print_cut(out, goal, branch);
         }
      }
   }
   close_record(out);
}


/* Call after each search, as the process may be killed at any time. The
   state has only the axioms. */

void CutRecordsWrite(ProofState_p state, GoalTree_p tree)
{
   for(long number=0; CutRecordsPrefix && number<PStackGetSP(tree->goals); number++)
   {
      Goal_p goal = PStackElementP(tree->goals, number);

      if(goal->lemma && PTreeStore(&written, goal))
      {
         write_subgoal(state, goal, number);
      }
   }
   if(CutRecordsPrefix)
   {
      write_table(tree);
   }
}


/* Append all cuts so far to the recording, if that is of cuts. Call
   before each search that may end the run, and at the end. */

void CutsRecord(GoalTree_p tree)
{
   WordsCell frame = {0};
   int32_t   outcome[OutcomeWords];

   if(!GuidanceParms.records_cuts)
   {
      return;
   }
   FrameBegin(&frame, FrameCuts);
   frame.words[FrameSymbols] = CutWordCount+OutcomeWords;
   FOR_EACH(Goal_p, goal, tree->goals)
   {
      FOR_EACH(Branch_p, branch, goal->branches)
      {
         if(branch->cut->kind != CutWhole)
         {
            measure(goal, branch, outcome);
            WordsAppend(&frame, branch->row, CutWordCount);
            WordsAppend(&frame, outcome, OutcomeWords);
            frame.words[FrameScored]++;
         }
      }
   }
   FrameEnd(&frame);
   GuidanceWriteFrames(&frame, true);
   FREE(frame.words);
}
