/*-----------------------------------------------------------------------

  File  : cco_typing_rules.c

  Contents

  Recognising typing rules and their predicates, and indexing them.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include "cco_typing_rules.h"

#define INDEX_BITS   14
#define MAX_SUBJECTS 8

/* By predicate: its subject's position from 1, or 0 if it is no guard. */
static int     *subjects;
static FunCode symbols;

/* Keys may collide, as unification has the last word. */
static TypingRule_p buckets[1<<INDEX_BITS];


static TypingRule_p* bucket_of(FunCode predicate, Term_p subject, LookUp how)
{
   uint64_t key = how == ByTerm ? subject->entry_no : how == BySymbol ? subject->f_code : 0;

   return &buckets[((key*LookUpCount+how)*symbols+predicate)*0x9e3779b97f4a7c15ULL>>(64-INDEX_BITS)];
}


static bool is_atom(Eqn_p literal)
{
   Term_p atom = literal->lterm;

   return !EqnIsEquLit(literal) && !TermIsTopLevelAnyVar(atom) && atom->arity && atom->f_code <= symbols &&
      (TermIsGround(atom) || !(TermHasLambdaSubterm(atom) || TermHasAppVar(atom)));
}


static bool collect_vars(TypingRule_p rule, Term_p term)
{
   bool res = true;

   if(TermIsFreeVar(term))
   {
      for(int i=0; i<rule->var_count; i++)
      {
         if(rule->vars[i] == term)
         {
            return true;
         }
      }
      return rule->var_count < MAX_RULE_VARS && (rule->vars[rule->var_count++] = term);
   }
   for(int i=0; res && !TermIsGround(term) && i<term->arity; i++)
   {
      res = collect_vars(rule, term->args[i]);
   }
   return res;
}


static bool has_argument_within(Term_p atom, Term_p whole)
{
   for(int i=0; i<atom->arity; i++)
   {
      if(atom->args[i] != whole && TermIsSubterm(whole, atom->args[i], DEREF_NEVER))
      {
         return true;
      }
   }
   return false;
}


/* Read a definite clause without equations. Conditions on parts of the
   head come first, as they give the other variables their values. */

static bool read_rule(Clause_p clause, TypingRule_p rule)
{
   bool res = clause->pos_lit_no == 1 && clause->neg_lit_no <= MAX_RULE_BODY;

   *rule = (TypingRuleCell){.clause = clause};
   for(Eqn_p literal = clause->literals; res && literal; literal = literal->next)
   {
      res        = is_atom(literal) && collect_vars(rule, literal->lterm);
      rule->head = EqnIsPositive(literal) ? literal->lterm : rule->head;
   }
   for(int pass=0; res && pass<2; pass++)
   {
      for(Eqn_p literal = clause->literals; literal; literal = literal->next)
      {
         if(EqnIsNegative(literal) && has_argument_within(literal->lterm, rule->head) == !pass)
         {
            rule->body[rule->body_size++] = literal->lterm;
         }
      }
   }
   return res;
}


/* Does the rule take this argument of its head apart? */

static bool takes_apart(TypingRule_p rule, int position)
{
   for(int i=0; i<rule->body_size; i++)
   {
      if(has_argument_within(rule->body[i], rule->head->args[position]))
      {
         return true;
      }
   }
   return false;
}


/* A guard's subject is the argument that most of its rules take apart. */

static void find_subjects(ClauseSet_p axioms)
{
   int            (*votes)[MAX_SUBJECTS] = calloc(symbols+1, sizeof(*votes));
   TypingRuleCell rule;

   for(Clause_p clause = axioms->anchor->succ; clause != axioms->anchor; clause = clause->succ)
   {
      for(int i=0, count = read_rule(clause, &rule) ? MIN(rule.head->arity, MAX_SUBJECTS) : 0; i<count; i++)
      {
         votes[rule.head->f_code][i] += takes_apart(&rule, i);
      }
   }
   for(FunCode code=1; code<=symbols; code++)
   {
      for(int i=0, most=0; i<MAX_SUBJECTS; i++)
      {
         subjects[code] = votes[code][i] > most ? i+1 : subjects[code];
         most           = MAX(most, votes[code][i]);
      }
   }
   free(votes);
}


/* The clauses must stay as they are while the search lasts. */

void TypingRulesInit(ClauseSet_p axioms, Sig_p sig)
{
   TypingRuleCell rule;

   symbols  = sig->f_count;
   subjects = memset(SecureMalloc((symbols+1)*sizeof(int)), 0, (symbols+1)*sizeof(int));
   find_subjects(axioms);
   /* What the rules ask for is a guard too, even if it has only facts. */
   for(Clause_p clause = axioms->anchor->succ; clause != axioms->anchor; clause = clause->succ)
   {
      if(read_rule(clause, &rule) && GuardSubject(rule.head) >= 0)
      {
         for(int i=0; i<rule.body_size; i++)
         {
            subjects[rule.body[i]->f_code] = MAX(subjects[rule.body[i]->f_code], 1);
         }
      }
   }
   for(Clause_p clause = axioms->anchor->succ; clause != axioms->anchor; clause = clause->succ)
   {
      TypingRulesAdd(clause);
   }
}


/* Take the clause if it is a fact about a guard, or a rule whose
   subject is no variable. Other rules would apply to every goal. */

void TypingRulesAdd(Clause_p clause)
{
   TypingRuleCell rule;
   TypingRule_p   *bucket;
   Term_p         subject;

   if(!read_rule(clause, &rule) || GuardSubject(rule.head) < 0)
   {
      return;
   }
   subject = rule.head->args[GuardSubject(rule.head)];
   if(!rule.body_size || !TermIsFreeVar(subject))
   {
      bucket    = bucket_of(rule.head->f_code, subject,
                            TermIsFreeVar(subject) ? ByAny : TermIsGround(subject) ? ByTerm : BySymbol);
      rule.next = *bucket;
      *bucket   = memcpy(SecureMalloc(sizeof(rule)), &rule, sizeof(rule));
   }
}


/* Return the position of the atom's subject, or -1 if it is no guard. */

int GuardSubject(Term_p atom)
{
   return !TermIsTopLevelAnyVar(atom) && atom->f_code <= symbols ? subjects[atom->f_code]-1 : -1;
}


TypingRule_p TypingRulesFind(FunCode predicate, Term_p subject, LookUp how)
{
   bool applies = how == ByAny || (!TermIsFreeVar(subject) && (how == BySymbol || TermIsGround(subject)));

   return applies ? *bucket_of(predicate, subject, how) : NULL;
}
