/*-----------------------------------------------------------------------

  File  : cco_guards.c

  Contents

  Proving a guard by backward chaining, and making that proof a lemma.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <ccl_derivation.h>
#include "cco_guards.h"
#include "cco_typing_rules.h"

#define MAX_STEPS      64
#define MAX_TRIES      200
#define MAX_HYPOTHESES 32

typedef struct stepcell *Step_p;

/* A term whose variables have the values that a step gave them. With
   no step they are the clause's own, which stay as they are. */

typedef struct
{
   Term_p term;
   Step_p step;
}Value;

/* The steps of a proof are in prefix order. */

typedef struct stepcell
{
   Value        goal;
   TypingRule_p rule;       /* Or NULL for a hypothesis */
   int          hypothesis;
   Value        values[MAX_RULE_VARS];
   Term_p       atom;       /* The goal, once the proof is complete */
}StepCell;

/* What is left to prove: a step's body from some atom on, then more. */

typedef struct agendacell
{
   Step_p            step;
   int               next;
   struct agendacell *rest;
}AgendaCell, *Agenda_p;

bool GuardsWanted = false;

static StepCell steps[MAX_STEPS];
static Value    *trail[MAX_STEPS*MAX_RULE_VARS];
static Term_p   hypotheses[MAX_HYPOTHESES];
static int      step_count, trail_size, hypothesis_count, tries;

static bool prove_rest(Agenda_p agenda);


static Value* slot_of(Value var)
{
   int i = 0;

   while(var.step->rule->vars[i] != var.term)
   {
      i++;
   }
   return &var.step->values[i];
}


static bool is_rule_variable(Value value)
{
   return value.step && TermIsFreeVar(value.term);
}


static Value resolved(Value value)
{
   while(is_rule_variable(value) && slot_of(value)->term)
   {
      value = *slot_of(value);
   }
   return (Value){value.term, TermIsFreeVar(value.term) || !TermIsGround(value.term) ? value.step : NULL};
}


static bool occurs(Value var, Value value)
{
   value = resolved(value);
   for(int i=0; value.step && i<value.term->arity; i++)
   {
      if(occurs(var, (Value){value.term->args[i], value.step}))
      {
         return true;
      }
   }
   return value.term == var.term && value.step == var.step;
}


static bool unify(Value first, Value second)
{
   bool res;

   first  = resolved(first);
   second = resolved(second);
   if(first.term == second.term && first.step == second.step)
   {
      return true;
   }
   if(first.term->type != second.term->type || (!first.step && !second.step))
   {
      return false;
   }
   if(!is_rule_variable(first))
   {
      SWAP(first, second);
   }
   if(is_rule_variable(first))
   {
      if((res = !occurs(first, second)))
      {
         *(trail[trail_size++] = slot_of(first)) = second;
      }
      return res;
   }
   res = !TermIsAnyVar(first.term) && !TermIsAnyVar(second.term) &&
      first.term->f_code == second.term->f_code && first.term->arity == second.term->arity;
   for(int i=0; res && i<first.term->arity; i++)
   {
      res = unify((Value){first.term->args[i], first.step}, (Value){second.term->args[i], second.step});
   }
   return res;
}


/* Try to prove the step's goal from this head, and then all the rest. */

static bool try_head(Step_p step, Value head, Agenda_p rest)
{
   AgendaCell body  = {step, 0, rest};
   int        bound = trail_size;

   if(head.term->f_code == step->goal.term->f_code && tries++ < MAX_TRIES &&
      unify(step->goal, head) && prove_rest(step->rule ? &body : rest))
   {
      return true;
   }
   while(trail_size > bound)
   {
      trail[--trail_size]->term = NULL;
   }
   return false;
}


static bool prove(Value goal, Agenda_p rest)
{
   Step_p step = &steps[step_count];
   Value  subject = resolved((Value){goal.term->args[GuardSubject(goal.term)], goal.step});

   if(step_count == MAX_STEPS || is_rule_variable(subject))
   {
      return false;
   }
   step_count++;
   step->goal = goal;
   step->rule = NULL;
   for(step->hypothesis=0; step != steps && step->hypothesis<hypothesis_count; step->hypothesis++)
   {
      if(try_head(step, (Value){hypotheses[step->hypothesis], NULL}, rest))
      {
         return true;
      }
   }
   for(LookUp how=0; how<LookUpCount; how++)
   {
      for(step->rule = TypingRulesFind(goal.term->f_code, subject.term, how);
          step->rule && tries < MAX_TRIES; step->rule = step->rule->next)
      {
         memset(step->values, 0, step->rule->var_count*sizeof(Value));
         if(try_head(step, (Value){step->rule->head, step}, rest))
         {
            return true;
         }
      }
   }
   step_count--;
   return false;
}


static bool prove_rest(Agenda_p agenda)
{
   while(agenda && agenda->next == agenda->step->rule->body_size)
   {
      agenda = agenda->rest;
   }
   return !agenda || prove((Value){agenda->step->rule->body[agenda->next], agenda->step},
                           &(AgendaCell){agenda->step, agenda->next+1, agenda->rest});
}


/* Return NULL if a variable of a rule is left without a value. */

static Term_p instance(TB_p terms, Value value)
{
   Term_p res;

   value = resolved(value);
   if(!value.step || TermIsFreeVar(value.term))
   {
      return value.step ? NULL : value.term;
   }
   res = TermTopCopyWithoutArgs(value.term);
   for(int i=0; i<res->arity; i++)
   {
      if(!(res->args[i] = instance(terms, (Value){value.term->args[i], value.step})))
      {
         TermTopFree(res);
         return NULL;
      }
   }
   return TBTermTopInsert(terms, res);
}


/* Return a clause that gives the goal of the next step from hypotheses,
   whose bits are added, or NULL if the goal is one itself. A lemma that
   needs none becomes a fact. */

static Clause_p lemma_of(ProofState_p state, Step_p *next, uint32_t *needed)
{
   Step_p   step = (*next)++;
   TB_p     terms = state->terms;
   Clause_p premises[MAX_RULE_BODY], res;
   uint32_t own = step->rule ? 0 : 1u<<step->hypothesis;
   int      count = 0;
   Eqn_p    literals = NULL;

   for(int i=0; step->rule && i<step->rule->body_size; i++)
   {
      count += (premises[count] = lemma_of(state, next, &own)) != NULL;
   }
   *needed |= own;
   if(!count)
   {
      return step->rule ? step->rule->clause : NULL;
   }
   for(int i=0; i<hypothesis_count; i++)
   {
      if(own>>i&1)
      {
         EqnListInsertFirst(&literals, EqnAlloc(hypotheses[i], terms->true_term, terms, false));
      }
   }
   EqnListInsertFirst(&literals, EqnAlloc(step->atom, terms->true_term, terms, true));
   res = ClauseAlloc(literals);
   ClausePushDerivation(res, DCSimParamod, step->rule->clause, premises[0]);
   for(int i=1; i<count; i++)
   {
      ClausePushDerivation(res, DCContextSR, premises[i], NULL);
   }
   ClauseSetInsert(state->archive, res);
   if(!own)
   {
      TypingRulesAdd(res);
   }
   return res;
}


/* Return a clause by which the literal may be cut from its own. */

static Clause_p discharging_lemma(ProofState_p state, Clause_p clause, Eqn_p literal)
{
   Step_p   next = steps;
   uint32_t needed = 0;

   step_count = trail_size = hypothesis_count = tries = 0;
   for(Eqn_p other = clause->literals; other && hypothesis_count < MAX_HYPOTHESES; other = other->next)
   {
      if(other != literal && EqnIsNegative(other) && !EqnIsEquLit(other) && GuardSubject(other->lterm) >= 0 &&
         ClauseQueryProp(clause, CPIsProcessed))
      {
         hypotheses[hypothesis_count++] = other->lterm;
      }
   }
   if(!prove((Value){literal->lterm, NULL}, NULL))
   {
      return NULL;
   }
   for(int i=0; i<step_count; i++)
   {
      if(!(steps[i].atom = instance(state->terms, steps[i].goal)))
      {
         return NULL;
      }
   }
   return lemma_of(state, &next, &needed);
}


static void take_axioms(ProofState_p state)
{
   static bool taken = false;

   if(!taken)
   {
      TypingRulesInit(state->axioms, state->signature);
   }
   taken = true;
}


void GuardsAddFact(ProofState_p state, Clause_p processed)
{
   take_axioms(state);
   if(ClauseIsUnit(processed) && !ClauseQueryProp(processed, CPInitial))
   {
      TypingRulesAdd(processed);
   }
}


/* A lemma with hypotheses serves only once, so those are made only for
   given clauses. In new ones, only ground guards are tried. */

void GuardsDischarge(ProofState_p state, Clause_p clause)
{
   take_axioms(state);
   for(Eqn_p *literal = &clause->literals; *literal;)
   {
      Term_p   atom  = (*literal)->lterm;
      Clause_p lemma = NULL;

      if(EqnIsNegative(*literal) && !EqnIsEquLit(*literal) && GuardSubject(atom) >= 0 &&
         (TermIsGround(atom) || ClauseQueryProp(clause, CPIsProcessed)))
      {
         lemma = discharging_lemma(state, clause, *literal);
      }
      if(!lemma)
      {
         literal = &(*literal)->next;
         continue;
      }
      ClauseRemoveLiteralRef(clause, literal);
      ClauseDelProp(clause, CPInitial|CPLimitedRW);
      DocClauseModificationDefault(clause, inf_context_simplify_reflect, lemma);
      ClausePushDerivation(clause, ClauseIsUnit(lemma) ? DCSR : DCContextSR, lemma, NULL);
   }
}
