/*-----------------------------------------------------------------------

  File  : cco_subgoals.c

  Contents

  Posing a subgoal, and reporting on its search.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <math.h>
#include <sys/time.h>
#include <cio_signals.h>
#include "cco_premises.h"
#include "cco_subgoals.h"

/* Seconds, beside as many as it took to get to the clauses. */
#define FIRST_SEARCH  0.015
#define SEARCH_GROWTH 2

#define MAX_CASE_LITERALS 4

enum {ReportLength, ReportOutcome, ReportEffort, ReportHeaderSize};

typedef enum {OutcomeLost, OutcomeOpen, OutcomeCases, OutcomeFalse, OutcomeProved} Outcome;

/* In a search's process: */
static SubgoalSearch_p own;
static WFormula_p      assumption; /* NULL if the goal is the root */


/* Put a copy among the axioms. The original stays as it is for the
   proof, whatever preprocessing drops. */

static WFormula_p offer(ProofState_p state, WFormula_p form)
{
   WFormula_p copy = WFormulaFlatCopy(form);

   copy->premise = 0;
   if(FormulaQueryType(form) == CPTypeLemma)
   {
      FormulaSetType(copy, CPTypeAxiom);
   }
   WFormulaPushDerivation(copy, DCFofQuote, form, NULL);
   FormulaSetInsert(state->f_axioms, copy);
   return copy;
}


static void offer_lemmas(ProofState_p state, PStack_p goals, bool all)
{
   FOR_EACH(Goal_p, goal, goals)
   {
      if(goal->lemma && (all || !goal->is_superseded))
      {
         offer(state, goal->lemma);
      }
   }
}


/* A join has only the parts and the cut's axiom. */

static void choose_axioms(ProofState_p state, Branch_p branch, bool is_root)
{
   if(branch)
   {
      FormulaSetInsertSet(state->f_archive, state->f_axioms);
   }
   FOR_EACH(WFormula_p, form, own->transfer.given)
   {
      if(FormulaIsConjecture(form) && is_root)
      {
         offer(state, form);
      }
      else if(FormulaIsConjecture(form))
      {
         assumption->premise = form->premise;
      }
      form->derivation = is_root ? form->derivation : NULL;
   }
   if(branch && branch->cut->axiom)
   {
      offer(state, branch->cut->axiom)->premise = branch->cut->axiom->premise;
   }
   offer_lemmas(state, branch ? branch->parts : own->tree->goals, branch);
}


/* The premises are ranked anew for the subgoal, unless it is joined. */

void SubgoalPose(SubgoalSearch_p search)
{
   ProofState_p state   = search->transfer.state;
   Goal_p       goal    = search->attempt.goal;
   bool         is_root = goal == GoalTreeRoot(search->tree);

   own        = search;
   assumption = is_root ? NULL : WTFormulaAlloc(state->terms, goal->statement);
   /* This keeps the statement from garbage collection. */
   FormulaSetInsert(state->f_archive, WTFormulaAlloc(state->terms, goal->statement));
   choose_axioms(state, search->attempt.branch, is_root);
   if(assumption)
   {
      FormulaSetType(assumption, CPTypeConjecture);
      FormulaSetInsert(state->f_axioms, assumption);
      if(!search->attempt.branch && !GuidanceHasFailed() && !PlanRankAgain(state))
      {
         _exit(OTHER_ERROR);
      }
      assumption->tformula = TFormulaFCodeAlloc(state->terms, state->signature->not_code,
                                                goal->statement, NULL);
      FormulaSetType(assumption, CPTypeNegConjecture);
   }
}


static void stop_search(int signal)
{
   TimeIsUp = 1;
}


/* Call when there are clauses, to start the clock.
   Outside the search for a subgoal, it does nothing. */

void SubgoalClausified(void)
{
   if(own && own->attempt.branch && own->attempt.branch->cut->axiom && own->attempt.earlier < PLAIN_JOINS)
   {
      JoinSpecialiseAxiom(own->transfer.state, own->attempt.goal->statement);
   }
   if(own)
   {
      long usec = 1e6*(FIRST_SEARCH+GetTotalCPUTime())*pow(SEARCH_GROWTH, own->attempt.earlier);

      signal(SIGPROF, stop_search);
      setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {usec/1000000, usec%1000000}}, NULL);
   }
}


/* Return the term with the goal's variables for the Skolem constants
   that stand for them, or NULL if it has a lambda or any other new symbol. */

static Term_p in_goal_variables(TB_p terms, Term_p term, PStack_p constants)
{
   Term_p res;

   if(term->f_code > own->transfer.last_known_symbol || TermIsLambda(term))
   {
      return BindingsLookUp(constants, term);
   }
   res = TermTopCopyWithoutArgs(term);
   for(int i=0; i<term->arity; i++)
   {
      if(!(res->args[i] = in_goal_variables(terms, term->args[i], constants)))
      {
         TermTopFree(res);
         return NULL;
      }
   }
   return TBTermTopInsert(terms, res);
}


/* Skolemisation goes from the outside in, so the goal's variables
   become the first Skolem constants in its clauses. */

static PStack_p goal_constants(ProofState_p state, TFormula_p statement)
{
   PStack_p  res     = PStackAlloc();
   NumTree_p symbols = NULL, symbol;
   Clause_p  anchor  = state->ax_archive->anchor;

   for(Clause_p clause = anchor->succ; clause != anchor; clause = clause->succ)
   {
      if(ClauseIsConjecture(clause))
      {
         ClauseCollectFCodes(clause, &symbols);
      }
   }
   for(PStack_p path = NumTreeTraverseInit(symbols);
       statement->f_code == state->signature->qall_code && (symbol = NumTreeTraverseNext(path));)
   {
      if(symbol->key > own->transfer.last_known_symbol &&
         SigGetType(state->signature, symbol->key) == statement->args[0]->type)
      {
         BindingsAdd(res, TBTermTopInsert(state->terms, TermConstCellAlloc(symbol->key)), statement->args[0]);
         statement = statement->args[1];
      }
   }
   return res;
}


/* Return the atom that the short ground clauses have most often, with
   the shorter counting more, or NULL. */

static TFormula_p busiest_atom(ProofState_p state, TFormula_p statement)
{
   PStack_p   constants = goal_constants(state, statement);
   Clause_p   anchor    = state->processed_non_units->anchor;
   NumTree_p  votes     = NULL;
   TFormula_p res       = NULL, atom;
   long       most      = 0;

   for(Clause_p clause = anchor->succ; clause != anchor; clause = clause->succ)
   {
      int length = ClauseLiteralNumber(clause);

      for(Eqn_p literal = clause->literals; literal && length <= MAX_CASE_LITERALS && ClauseIsGround(clause);
          literal = literal->next)
      {
         atom = EqnTermsTBTermEncode(state->terms, literal->lterm, literal->rterm, true, PENormal);
         if((atom = in_goal_variables(state->terms, atom, constants)))
         {
            long *count;

            NumTreeStore(&votes, atom->entry_no, (IntOrP){0}, (IntOrP){0});
            count   = &NumTreeFind(&votes, atom->entry_no)->val1.i_val;
            *count += (1+EqnIsPositive(literal)) << (MAX_CASE_LITERALS-length);
            res     = *count > most ? atom : res;
            most    = MAX(most, *count);
         }
      }
   }
   return res;
}


static Outcome put_cases(Transfer_p transfer, TFormula_p statement)
{
   TB_p       terms = transfer->state->terms;
   TFormula_p atom  = busiest_atom(transfer->state, statement);
   Sequent_p  goal  = SequentAlloc(terms, statement);

   if(!atom)
   {
      return OutcomeOpen;
   }
   TransferPutFormula(transfer, SequentVary(goal, NULL, atom, goal->conclusion));
   TransferPutFormula(transfer, SequentVary(goal, NULL, TFormulaOpposite(terms, atom), goal->conclusion));
   return OutcomeCases;
}


/* Call when the search is over, with its empty clause, if any, and
   whether it is complete. In the search for a subgoal this returns only
   with a proof of the root, so no other status can ever be printed. */

void SubgoalReport(Clause_p empty, bool is_complete)
{
   PStack_p words;
   Outcome  outcome = OutcomeOpen;

   if(!own || (empty && !assumption))
   {
      return;
   }
   if(empty && GuidanceParms.records_cuts)
   {
      GuidanceWriteRecording();
   }
   words = own->transfer.words = PStackAlloc();
   for(int i=0; i<ReportHeaderSize; i++)
   {
      PStackPushInt(words, 0);
   }
   if(empty)
   {
      outcome = TransferPutRefutation(&own->transfer, empty, assumption) ? OutcomeProved : OutcomeOpen;
   }
   else if(!own->attempt.branch)
   {
      outcome = is_complete && ClauseSetEmpty(own->transfer.state->unprocessed) ? OutcomeFalse :
         put_cases(&own->transfer, own->attempt.goal->statement);
   }
   PStackAssignInt(words, ReportLength, PStackGetSP(words));
   PStackAssignInt(words, ReportOutcome, outcome);
   PStackAssignInt(words, ReportEffort, own->transfer.state->processed_count+1);
   _exit(pwrite(own->report, PStackBaseAddress(words), PStackGetSP(words)*sizeof(IntOrP), 0) < 0 ?
         SYS_ERROR : INCOMPLETE_PROOFSTATE);
}


/* A search that died has left no report, or a part of one. */

static Outcome read_report(SubgoalSearch_p search)
{
   long     count = lseek(search->report, 0, SEEK_END)/sizeof(IntOrP);
   PStack_p words = search->transfer.words = PStackVarAlloc(count+1);
   long     size  = pread(search->report, PStackBaseAddress(words), count*sizeof(IntOrP), 0);

   words->current        = size/(long)sizeof(IntOrP);
   search->transfer.next = ReportHeaderSize;
   return words->current >= ReportHeaderSize && words->current == PStackElementInt(words, ReportLength) ?
      PStackElementInt(words, ReportOutcome) : OutcomeLost;
}


/* Enter the outcome of a search that has ended in the tree. */

void SubgoalCollect(SubgoalSearch_p search)
{
   Transfer_p transfer = &search->transfer;
   Goal_p     goal     = search->attempt.goal;
   Outcome    outcome  = read_report(search);
   long       effort   = outcome == OutcomeLost ? 0 : PStackElementInt(transfer->words, ReportEffort);

   goal->is_false |= outcome == OutcomeFalse;
   if(effort && !search->attempt.branch && !goal->lemma)
   {
      goal->effort = effort;
   }
   if(outcome == OutcomeProved && !goal->lemma)
   {
      AttemptSucceeded(&search->attempt, TransferGetLemma(transfer, goal->statement), effort);
      PStackPushP(transfer->given, goal->lemma);
   }
   if(!goal->lemma && !goal->is_false)
   {
      GoalExpand(search->tree, goal);
   }
   if(outcome == OutcomeCases)
   {
      Cut_p cut = CutAlloc(CutDerivedCases);

      for(int i=0; i<2; i++)
      {
         PStackPushP(cut->parts, StatementOf(transfer->state->terms, TransferGetFormula(transfer)));
      }
      GoalAddCut(search->tree, goal, cut);
   }
   PStackFree(transfer->words);
   NumTreeFree(transfer->symbols);
   close(search->report);
}
