/*-----------------------------------------------------------------------

  File  : cco_goals.h

  Contents

  The tree of goals, and the choice of what to try next.

  A goal is proved by a search of its own, or by one of its cuts: each
  part is proved, and a last search joins them. The price of a goal is
  that of its cheapest way. A search starts at a price of 1, which grows
  each time it fails, and a cut costs what is left of its parts, times
  its doubt. The next attempt lies on the cheapest way to the root.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_GOALS

#define CCO_GOALS

#include "cco_cuts.h"

/* The description of a cut, as it was when it was proposed. */

enum
{
   CutWordKind,
   CutWordRuleDoubt,
   CutWordHasConditions,
   CutWordAxiomRank,
   CutWordAxiomScore,
   CutWordAxiomWeight,
   CutWordHeadWeight,
   CutWordIsReverse,
   CutWordIsRepeated,
   CutWordDepth,
   CutWordGoalWeight,
   CutWordHypotheses,
   CutWordConclusionWeight,
   CutWordConclusionForm,
   CutWordUnsupported,
   CutWordExistentials,
   CutWordEffortSoFar,
   CutWordEarlierKind,
   CutWordRivals,
   CutWordFormulas,
   CutWordParts,
   CutWordPartsKnown,
   CutWordPartsWeight,
   CutWordNewSymbols,
   CutWordMostHypotheses,
   CutWordLargestConclusion,
   CutWordMostUnsupported,
   CutWordMostExistentials,
   CutWordLastForm,
   CutWordCount
};

typedef struct
{
   Cut_p    cut;
   PStack_p parts;    /* Their goals */
   int      searches; /* To join them */
   int32_t  row[CutWordCount];
}BranchCell, *Branch_p;

typedef struct
{
   TFormula_p statement;
   Branch_p   origin;      /* The first that it is a part of, or NULL */
   WFormula_p lemma;       /* Once it is proved */
   PStack_p   branches;
   int        depth;       /* More than that of any goal that it serves */
   int        searches;    /* Begun so far */
   long       effort;      /* Clauses processed by its last search */
   long       cut_effort;  /* If a cut proved it: by the parts and the join */
   double     first_price;
   double     price;
   long       priced_at;
   bool       is_expanded;
   bool       is_false;
   bool       is_superseded; /* By the lemma that it was a part of */
}GoalCell, *Goal_p;

typedef struct
{
   TB_p     terms;
   PStack_p rules;
   PStack_p goals; /* The root first */
   long     choices;
}GoalTreeCell, *GoalTree_p;

typedef struct
{
   Goal_p   goal;
   Branch_p branch;  /* Whose parts are to be joined, or NULL */
   int      earlier; /* How often this was tried before */
}AttemptCell, *Attempt_p;

/* The stack must not grow in the loop. */
#define FOR_EACH(Type, item, stack) \
   for(Type *at = (Type*)PStackBaseAddress(stack), *end = at+PStackGetSP(stack), item; \
       at < end && (item = *at); at++)

#define GoalTreeRoot(tree) ((Goal_p)PStackElementP((tree)->goals, 0))

void GoalTreeInit(GoalTree_p tree, TB_p terms, TFormula_p statement, PStack_p rules);
bool GoalTreeNextAttempt(GoalTree_p tree, Attempt_p attempt);
void GoalTreePrintParts(FILE *out, GoalTree_p tree);

void GoalAddCut(GoalTree_p tree, Goal_p goal, Cut_p cut);
void GoalExpand(GoalTree_p tree, Goal_p goal);
long GoalEffort(Goal_p goal);
void AttemptSucceeded(Attempt_p attempt, WFormula_p lemma, long effort);

#endif
