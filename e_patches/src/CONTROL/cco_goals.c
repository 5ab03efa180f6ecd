/*-----------------------------------------------------------------------

  File  : cco_goals.c

  Contents

  Growing the tree of goals, best first.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <math.h>
#include "cco_goals.h"

#define MAX_DEPTH 12
#define MAX_GOALS 2000

#define PRICE_GROWTH 4
#define WHOLE_PRICE  8.0
#define JOIN_PRICE   0.2
#define MAX_PRICE    400.0


static Goal_p goal_alloc(GoalTree_p tree, TFormula_p statement, int depth)
{
   Goal_p res = SizeMalloc(sizeof(GoalCell));

   *res = (GoalCell){.statement = statement, .branches = PStackAlloc(), .depth = depth, .first_price = 1};
   PStackPushP(tree->goals, res);
   return res;
}


static Goal_p find_goal(GoalTree_p tree, TFormula_p statement)
{
   FOR_EACH(Goal_p, goal, tree->goals)
   {
      if(goal->statement == statement)
      {
         return goal;
      }
   }
   return NULL;
}


static Branch_p add_branch(Goal_p goal, Cut_p cut)
{
   Branch_p res = SizeMalloc(sizeof(BranchCell));

   *res = (BranchCell){.cut = cut, .parts = PStackAlloc()};
   PStackPushP(goal->branches, res);
   return res;
}


/* A goal that falls into parts by itself is searched whole only after
   they have been, unless it is expected to be easy. */

static void split_conclusion(GoalTree_p tree, Goal_p goal, bool is_easy)
{
   Cut_p cut = CutConclusion(tree->terms, goal->statement);

   if(cut)
   {
      goal->first_price = is_easy ? 1 : WHOLE_PRICE*PStackGetSP(cut->parts);
      GoalAddCut(tree, goal, cut);
   }
}


/* A cut must not lead back up the tree, or repeat another. */

static bool is_progress(GoalTree_p tree, Goal_p goal, Cut_p cut)
{
   FOR_EACH(TFormula_p, statement, cut->parts)
   {
      Goal_p part = find_goal(tree, statement);

      if(part && !part->lemma && part->depth <= goal->depth)
      {
         return false;
      }
   }
   FOR_EACH(Branch_p, other, goal->branches)
   {
      if(!PStackEmpty(cut->parts) && PStackTopP(other->cut->parts) == PStackTopP(cut->parts))
      {
         return false;
      }
   }
   return !PStackEmpty(cut->parts);
}


/* This takes the cut over. */

void GoalAddCut(GoalTree_p tree, Goal_p goal, Cut_p cut)
{
   Branch_p branch;

   if(goal->depth >= MAX_DEPTH || PStackGetSP(tree->goals) >= MAX_GOALS || !is_progress(tree, goal, cut))
   {
      CutFree(cut);
      return;
   }
   branch = add_branch(goal, cut);
   FOR_EACH(TFormula_p, statement, cut->parts)
   {
      Goal_p part = find_goal(tree, statement);

      if(!part)
      {
         part         = goal_alloc(tree, statement, goal->depth+1);
         part->origin = branch;
         split_conclusion(tree, part, cut->has_conditions && PStackEmpty(branch->parts));
      }
      PStackPushP(branch->parts, part);
   }
}


/* Give a goal its other cuts, once a search has failed on it. */

void GoalExpand(GoalTree_p tree, Goal_p goal)
{
   PStack_p cuts = PStackAlloc();

   if(!goal->is_expanded)
   {
      goal->is_expanded = true;
      CutsPropose(tree->terms, goal->statement, tree->rules, cuts);
   }
   FOR_EACH(Cut_p, cut, cuts)
   {
      GoalAddCut(tree, goal, cut);
   }
   PStackFree(cuts);
}


/* The root is only ever joined, as other slices search it whole. One
   search of its statement is made all the same, for the cases that it
   may suggest. */

void GoalTreeInit(GoalTree_p tree, TB_p terms, TFormula_p statement, PStack_p rules)
{
   Goal_p   root, whole;
   Branch_p branch;

   *tree = (GoalTreeCell){.terms = terms, .rules = rules, .goals = PStackAlloc()};
   root  = goal_alloc(tree, statement, 0);
   split_conclusion(tree, root, false);
   GoalExpand(tree, root);
   root->first_price = INFINITY;

   whole  = goal_alloc(tree, statement, 1);
   branch = add_branch(root, CutAlloc(CutWhole));
   whole->is_expanded = true;
   PStackPushP(branch->cut->parts, statement);
   PStackPushP(branch->parts, whole);
}


static double search_price(GoalTree_p tree, Goal_p goal)
{
   bool is_left_to_others = goal->searches && goal->statement == GoalTreeRoot(tree)->statement;

   return is_left_to_others ? INFINITY : goal->first_price*pow(PRICE_GROWTH, goal->searches);
}


static double goal_price(GoalTree_p tree, Goal_p goal);

static double branch_price(GoalTree_p tree, Branch_p branch)
{
   double parts = 0;

   FOR_EACH(Goal_p, part, branch->parts)
   {
      parts += goal_price(tree, part);
   }
   return branch->cut->doubt*parts+JOIN_PRICE*pow(PRICE_GROWTH, branch->searches);
}


static double goal_price(GoalTree_p tree, Goal_p goal)
{
   if(goal->lemma || goal->is_false)
   {
      return goal->lemma ? 0 : INFINITY;
   }
   if(goal->priced_at != tree->choices)
   {
      goal->priced_at = tree->choices;
      goal->price     = search_price(tree, goal);
      FOR_EACH(Branch_p, branch, goal->branches)
      {
         goal->price = fmin(goal->price, branch_price(tree, branch));
      }
   }
   return goal->price;
}


/* Return NULL if a search of the goal itself is cheapest. */

static Branch_p cheapest_branch(GoalTree_p tree, Goal_p goal)
{
   double   least = search_price(tree, goal);
   Branch_p res   = NULL;

   FOR_EACH(Branch_p, branch, goal->branches)
   {
      if(branch_price(tree, branch) < least)
      {
         least = branch_price(tree, res = branch);
      }
   }
   return res;
}


static Goal_p cheapest_open_part(GoalTree_p tree, Branch_p branch)
{
   Goal_p res = NULL;

   FOR_EACH(Goal_p, part, branch->parts)
   {
      if(!part->lemma && (!res || goal_price(tree, part) < goal_price(tree, res)))
      {
         res = part;
      }
   }
   return res;
}


/* Return false if nothing is worth trying. An attempt counts as failed
   from its start, so that the next one differs while it still runs. */

bool GoalTreeNextAttempt(GoalTree_p tree, Attempt_p attempt)
{
   Goal_p next = GoalTreeRoot(tree);

   tree->choices++;
   if(goal_price(tree, next) > MAX_PRICE)
   {
      return false;
   }
   while(next)
   {
      attempt->goal   = next;
      attempt->branch = cheapest_branch(tree, next);
      next            = attempt->branch ? cheapest_open_part(tree, attempt->branch) : NULL;
   }
   attempt->earlier = attempt->branch ? attempt->branch->searches++ : attempt->goal->searches++;
   return true;
}


/* Return what its proof took, or else what did not suffice. */

long GoalEffort(Goal_p goal)
{
   return goal->cut_effort ? goal->cut_effort : goal->effort;
}


void AttemptSucceeded(Attempt_p attempt, WFormula_p lemma, long effort)
{
   attempt->goal->lemma = lemma;
   if(attempt->branch)
   {
      attempt->goal->cut_effort = effort;
      FOR_EACH(Goal_p, part, attempt->branch->parts)
      {
         part->is_superseded        = true;
         attempt->goal->cut_effort += GoalEffort(part);
      }
   }
}


/* Return the share of a goal that is proved, by the best of its cuts.
   The conditions of an axiom count for nothing. */

static double progress(Goal_p goal, Branch_p *best)
{
   double   res = goal->lemma != NULL;
   Branch_p ignored;

   *best = NULL;
   for(PStackPointer i=0; !goal->lemma && i<PStackGetSP(goal->branches); i++)
   {
      Branch_p branch = PStackElementP(goal->branches, i);
      long     first  = branch->cut->has_conditions, count = PStackGetSP(branch->parts);
      double   share  = 0;

      for(long j=first; j<count; j++)
      {
         share += progress(PStackElementP(branch->parts, j), &ignored)/(count-first)/branch->cut->doubt;
      }
      *best = share > res ? branch : *best;
      res   = fmax(res, share);
   }
   return res;
}


static void print_parts(FILE *out, GoalTree_p tree, Goal_p goal)
{
   Branch_p best;

   progress(goal, &best);
   if(best)
   {
      FOR_EACH(Goal_p, part, best->parts)
      {
         print_parts(out, tree, part);
      }
   }
   else if(goal != GoalTreeRoot(tree))
   {
      fprintf(out, "# Part %s: ", goal->lemma ? "proved" : "left");
      TFormulaTPTPPrint(out, tree->terms, goal->statement, true, false);
      fputc('\n', out);
   }
}


/* If any part of the root is proved, list parts that make up the whole. */

void GoalTreePrintParts(FILE *out, GoalTree_p tree)
{
   print_parts(out, tree, GoalTreeRoot(tree));
}
