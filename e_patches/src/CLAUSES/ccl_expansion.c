/*-----------------------------------------------------------------------

  File  : ccl_expansion.c

  Contents

  Expansion of $let, $distinct and $ite. Each is replaced by something
  equivalent, so position and polarity do not matter.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include "ccl_expansion.h"
#include <ccl_derivation.h>
#include <cte_lambda.h>

/* Splitting a literal on one $ite copies the others. With more than
   these, a variable stands for its value instead. */
#define MAX_COPIED_ITES 2

/* Returns the replacement of a term whose arguments are done. */
typedef Term_p (*RewriteFun)(TB_p terms, Term_p term, void *data);

typedef struct
{
   NumTree_p    definitions; /* By the type of the branches */
   WFormula_p   form;        /* The formula in hand */
   FormulaSet_p set;
   FormulaSet_p archive;
}ChoiceCell, *Choice_p;


/* As an argument in first-order logic, $true, $false and a Boolean
   variable are plain terms. Every other formula stays one. */

Term_p TFormulaAsArgument(TB_p terms, Term_p term)
{
   if(problemType == PROBLEM_HO || !TFormulaIsLiteral(terms->sig, term) ||
      term->args[1] != terms->true_term)
   {
      return term;
   }
   if(term->f_code == terms->sig->neqn_code)
   {
      return term->args[0] == terms->true_term ? terms->false_term : term;
   }
   return TermIsFreeVar(term->args[0]) || term->args[0] == terms->true_term ? term->args[0] : term;
}


/* Like ApplyTerms(), but the head may be an $ite or a $let. */

Term_p TFormulaApply(TB_p terms, Term_p head, PStack_p args)
{
   Term_p res;

   if(PStackEmpty(args) || (head->f_code != SIG_ITE_CODE && head->f_code != SIG_LET_CODE))
   {
      return ApplyTerms(terms, head, args);
   }
   res = TermTopAlloc(SIG_PHONY_APP_CODE, PStackGetSP(args)+1);
   res->args[0] = head;
   memcpy(res->args+1, PStackBaseAddress(args), PStackGetSP(args)*sizeof(Term_p));
   return TBTermTopInsert(terms, res);
}


static Term_p apply_to_array(TB_p terms, Term_p head, Term_p *args, int count)
{
   PStack_p stack = PStackAlloc();

   for(int i=0; i<count; i++)
   {
      PStackPushP(stack, args[i]);
   }
   head = TFormulaApply(terms, head, stack);
   PStackFree(stack);
   return head;
}


/* Return the term with other arguments. An atom may have become a
   formula, and the head of an application a symbol. */

Term_p TFormulaRebuild(TB_p terms, Term_p term, Term_p *args)
{
   Term_p res;

   if(!memcmp(term->args, args, term->arity*sizeof(Term_p)))
   {
      return term;
   }
   if(TFormulaIsLiteral(terms->sig, term) && args[1] == terms->true_term)
   {
      res = EncodePredicateAsEqn(terms, args[0]);
      return term->f_code == terms->sig->eqn_code ? res : TFormulaNegate(res, terms);
   }
   if(TermIsPhonyApp(term))
   {
      return apply_to_array(terms, args[0], args+1, term->arity-1);
   }
   res = TermTopCopyWithoutArgs(term);
   for(int i=0; i<term->arity; i++)
   {
      res->args[i] = term->f_code > terms->sig->internal_symbols ?
         TFormulaAsArgument(terms, args[i]) : args[i];
   }
   return TBTermTopInsert(terms, res);
}


static Term_p rewrite_bottom_up(TB_p terms, Term_p term, RewriteFun rewrite, void *data)
{
   Term_p args[term->arity+1];

   for(int i=0; i<term->arity; i++)
   {
      args[i] = rewrite_bottom_up(terms, term->args[i], rewrite, data);
   }
   return rewrite(terms, TFormulaRebuild(terms, term, args), data);
}


static Term_p inline_lets(TB_p terms, Term_p term, NumTree_p *definitions);


/* Return a binder, or a definition f(variables)=body, with new
   variables, so that nothing that is put into its body is captured. */

static Term_p inline_in_scope(TB_p terms, Term_p scope, Term_p *vars, int count,
                              NumTree_p *definitions)
{
   Term_p outer[count+1], fresh[count+1], args[2];

   for(int i=0; i<count; i++)
   {
      outer[i] = vars[i]->binding;
      vars[i]->binding = fresh[i] = VarBankGetFreshVar(terms->vars, vars[i]->type);
   }
   args[0] = TermIsFreeVar(scope->args[0]) ? fresh[0] : TFormulaRebuild(terms, scope->args[0], fresh);
   args[1] = inline_lets(terms, scope->args[1], definitions);
   for(int i=0; i<count; i++)
   {
      vars[i]->binding = outer[i];
   }
   return TFormulaRebuild(terms, scope, args);
}


/* Return the body of a definition for these arguments. A higher-order
   symbol may be given fewer or more than its definition names. */

static Term_p instantiate(TB_p terms, Term_p definition, Term_p *args, int count)
{
   Term_p    lhs = definition->args[0], res = definition->args[1];
   int       bound = MIN(count, lhs->arity);
   NumTree_p none = NULL;

   for(int i=lhs->arity-1; i>=bound; i--)
   {
      res = TFormulaFCodeAlloc(terms, SIG_NAMED_LAMBDA_CODE, lhs->args[i], res);
   }
   for(int i=0; i<bound; i++)
   {
      lhs->args[i]->binding = args[i];
   }
   res = inline_lets(terms, res, &none);
   for(int i=0; i<bound; i++)
   {
      lhs->args[i]->binding = NULL;
   }
   return apply_to_array(terms, res, args+bound, count-bound);
}


/* The definitions are those met so far, by their symbols. */

static Term_p inline_lets(TB_p terms, Term_p term, NumTree_p *definitions)
{
   Term_p    args[term->arity+1];
   NumTree_p known;

   if(TermIsFreeVar(term))
   {
      return term->binding ? term->binding : term;
   }
   if(TFormulaIsQuantified(terms->sig, term))
   {
      return inline_in_scope(terms, term, term->args, 1, definitions);
   }
   if(term->f_code == SIG_LET_CODE)
   {
      for(int i=0; i<term->arity-1; i++)
      {
         Term_p lhs = term->args[i]->args[0];
         IntOrP definition = {.p_val = inline_in_scope(terms, term->args[i], lhs->args,
                                                       lhs->arity, definitions)};

         NumTreeDeleteEntry(definitions, lhs->f_code);
         NumTreeStore(definitions, lhs->f_code, definition, definition);
      }
      return inline_lets(terms, term->args[term->arity-1], definitions);
   }
   for(int i=0; i<term->arity; i++)
   {
      args[i] = inline_lets(terms, term->args[i], definitions);
   }
   known = NumTreeFind(definitions, term->f_code);
   return known ? instantiate(terms, known->val1.p_val, args, term->arity) : TFormulaRebuild(terms, term, args);
}


static Term_p expand_distinct(TB_p terms, Term_p term, void *unused)
{
   Sig_p    sig = terms->sig;
   PStack_p pairs;

   if(term->f_code != sig->distinct_code)
   {
      return term;
   }
   pairs = PStackAlloc();
   for(int i=0; i<term->arity; i++)
   {
      for(int j=i+1; j<term->arity; j++)
      {
         PStackPushP(pairs, TFormulaFCodeAlloc(terms, TypeIsBool(term->args[i]->type) ?
                                               sig->xor_code : sig->neqn_code,
                                               term->args[i], term->args[j]));
      }
   }
   term = TFormulaStackToForm(terms, pairs, sig->and_code);
   PStackFree(pairs);
   return term;
}


/* Count the outermost $ites that no lambda hides, and find the first. */

static long find_ites(Term_p term, Term_p *first)
{
   long res = 0;

   if(term->f_code == SIG_ITE_CODE)
   {
      *first = *first ? *first : term;
      return 1;
   }
   for(int i=0; i<term->arity && !TermIsLambda(term); i++)
   {
      res += find_ites(term->args[i], first);
   }
   return res;
}


static Term_p replace(TB_p terms, Term_p term, Term_p old, Term_p new)
{
   Term_p args[term->arity+1];

   if(term == old || TermIsLambda(term))
   {
      return term == old ? new : term;
   }
   for(int i=0; i<term->arity; i++)
   {
      args[i] = replace(terms, term->args[i], old, new);
   }
   return TFormulaRebuild(terms, term, args);
}


/* Return (~condition | if_true) & (condition | if_false). */

static TFormula_p by_cases(TB_p terms, TFormula_p condition, TFormula_p if_true, TFormula_p if_false)
{
   Sig_p sig = terms->sig;

   if_true  = TFormulaFCodeAlloc(terms, sig->or_code, TFormulaNegate(condition, terms), if_true);
   if_false = TFormulaFCodeAlloc(terms, sig->or_code, condition, if_false);
   return TFormulaFCodeAlloc(terms, sig->and_code, if_true, if_false);
}


/* Lift each $ite to the nearest formula around it. */

static Term_p lift_ites(TB_p terms, Term_p term, void *unused)
{
   Sig_p  sig = terms->sig;
   Term_p ite = NULL, first, second, value;
   long   count;

   if(term->f_code == SIG_ITE_CODE && TypeIsBool(term->type))
   {
      return by_cases(terms, term->args[0], term->args[1], term->args[2]);
   }
   if(!TFormulaIsLiteral(sig, term) || !(count = find_ites(term, &ite)))
   {
      return term;
   }
   if(count-1 <= MAX_COPIED_ITES)
   {
      first  = lift_ites(terms, replace(terms, term, ite, ite->args[1]), NULL);
      second = lift_ites(terms, replace(terms, term, ite, ite->args[2]), NULL);
      return by_cases(terms, ite->args[0], first, second);
   }
   value  = VarBankGetFreshVar(terms->vars, ite->type);
   first  = lift_ites(terms, TFormulaFCodeAlloc(terms, sig->eqn_code, value, ite), NULL);
   second = lift_ites(terms, replace(terms, term, ite, value), NULL);
   return TFormulaAddQuantor(terms, TFormulaFCodeAlloc(terms, sig->impl_code, first, second),
                             true, value);
}


/* Introduce ![C,X,Y]: f(C,X,Y) = $ite(C,X,Y) for a new symbol f. */

static WFormula_p define_choice(TB_p terms, Term_p ite, Choice_p choice)
{
   PStack_p   vars = PStackAlloc();
   Term_p     args[3], lhs;
   WFormula_p res, expanded;

   for(int i=0; i<3; i++)
   {
      PStackPushP(vars, VarBankGetFreshVar(terms->vars, ite->args[i]->type));
      args[i] = EncodePredicateAsEqn(terms, PStackTopP(vars));
   }
   lhs = TBAllocNewSkolem(terms, vars, ite->type);
   PStackFree(vars);
   lhs = TFormulaFCodeAlloc(terms, terms->sig->eqn_code, lhs, TFormulaRebuild(terms, ite, args));
   res = WTFormulaAlloc(terms, TFormulaClosure(terms, lhs, true));
   WFormulaPushDerivation(res, DCIntroDef, NULL, NULL);
   FormulaSetInsert(choice->archive, res);

   expanded = WFormulaFlatCopy(res);
   WFormulaPushDerivation(expanded, DCFofQuote, res, NULL);
   FormulaSetInsert(choice->set, expanded);
   return res;
}


/* Under a lambda, an $ite may have no formula to be lifted to. It
   becomes a call of a function that is defined for its type. */

static Term_p name_ite(TB_p terms, Term_p term, void *data)
{
   Choice_p   choice = data;
   NumTree_p  known;
   IntOrP     definition;
   TFormula_p form;

   if(term->f_code != SIG_ITE_CODE)
   {
      return term;
   }
   if(!(known = NumTreeFind(&choice->definitions, term->type->type_uid)))
   {
      definition.p_val = define_choice(terms, term, choice);
      NumTreeStore(&choice->definitions, term->type->type_uid, definition, definition);
   }
   else
   {
      definition = known->val1;
   }
   WFormulaPushDerivation(choice->form, DCApplyDef, definition.p_val, NULL);
   form = ((WFormula_p)definition.p_val)->tformula;
   while(form->f_code == terms->sig->qall_code)
   {
      form = form->args[1];
   }
   return TFormulaRebuild(terms, form->args[0], term->args);
}


static void record_step(WFormula_p form, TFormula_p result, DerivationCode step)
{
   if(result != form->tformula)
   {
      form->tformula = result;
      WFormulaPushDerivation(form, step, NULL, NULL);
   }
}


void FormulaSetExpand(FormulaSet_p set, FormulaSet_p archive, TB_p terms)
{
   ChoiceCell choice = {.set = set, .archive = archive};

   if(!terms->sig->needs_expansion)
   {
      return;
   }
   VarBankSetVCountsToUsed(terms->vars);
   for(WFormula_p form = set->anchor->succ; form != set->anchor; form = form->succ)
   {
      if(TermHasFCode(form->tformula, SIG_LET_CODE))
      {
         NumTree_p definitions = NULL;

         record_step(form, inline_lets(terms, form->tformula, &definitions), DCExpandLet);
         NumTreeFree(definitions);
      }
      record_step(form, rewrite_bottom_up(terms, form->tformula, expand_distinct, NULL),
                  DCExpandDistinct);
      record_step(form, rewrite_bottom_up(terms, form->tformula, lift_ites, NULL), DCLiftIte);
      choice.form = form;
      form->tformula = rewrite_bottom_up(terms, form->tformula, name_ite, &choice);
   }
   NumTreeFree(choice.definitions);
}
