/*-----------------------------------------------------------------------

  File  : cco_sequents.c

  Contents

  Taking goals apart, and putting them together again.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <ccl_expansion.h>
#include "cco_sequents.h"


/* The negation, without doubling one. */

TFormula_p TFormulaOpposite(TB_p terms, TFormula_p form)
{
   return form->f_code == terms->sig->not_code ? form->args[0] : TFormulaNegate(form, terms);
}


/* Return an equivalent formula that shows its main connective: a
   negation at the top moves inward, and <= becomes =>. */

TFormula_p TFormulaExpose(TB_p terms, TFormula_p form)
{
   Sig_p      sig = terms->sig;
   TFormula_p inner;
   FunCode    op;

   if(form->f_code == sig->bimpl_code)
   {
      return TFormulaFCodeAlloc(terms, sig->impl_code, form->args[1], form->args[0]);
   }
   if(form->f_code != sig->not_code)
   {
      return form;
   }
   inner = form->args[0];
   if(inner->f_code == sig->not_code || TFormulaIsLiteral(sig, inner))
   {
      return TFormulaExpose(terms, TFormulaOpposite(terms, inner));
   }
   op = inner->f_code == sig->and_code ? sig->impl_code :
      inner->f_code == sig->or_code || inner->f_code == sig->impl_code ? sig->and_code :
      inner->f_code == sig->qall_code ? sig->qex_code :
      inner->f_code == sig->qex_code ? sig->qall_code : 0;
   if(!op)
   {
      return form;
   }
   return TFormulaFCodeAlloc(terms, op, inner->f_code == sig->or_code ?
                             TFormulaOpposite(terms, inner->args[0]) : inner->args[0],
                             TFormulaOpposite(terms, inner->args[1]));
}


/* NULL stands for the empty conjunction. */

TFormula_p TFormulaConjoin(TB_p terms, TFormula_p first, TFormula_p second)
{
   return !first ? second : !second ? first :
      TFormulaFCodeAlloc(terms, terms->sig->and_code, first, second);
}


/* Push the operands of a chain of & or |, each of them exposed. */

void TFormulaPushOperands(TB_p terms, TFormula_p form, FunCode op, PStack_p operands)
{
   form = TFormulaExpose(terms, form);
   if(form->f_code == op)
   {
      TFormulaPushOperands(terms, form->args[0], op, operands);
      TFormulaPushOperands(terms, form->args[1], op, operands);
   }
   else if(!TFormulaIsPropConst(terms->sig, form, op == terms->sig->and_code))
   {
      PStackPushP(operands, form);
   }
}


/* Return the variable's latest value, or NULL. */

Term_p BindingsLookUp(PStack_p bindings, Term_p var)
{
   for(PStackPointer i=PStackGetSP(bindings)-2; i>=0; i-=2)
   {
      if(PStackElementP(bindings, i) == var)
      {
         return PStackElementP(bindings, i+1);
      }
   }
   return NULL;
}


void BindingsAdd(PStack_p bindings, Term_p var, Term_p value)
{
   PStackPushP(bindings, var);
   PStackPushP(bindings, value);
}


static Term_p instance(TB_p terms, Term_p term, PStack_p scope, PStack_p bindings, PStack_p unbound)
{
   bool   binds = TermIsNamedBinder(terms->sig, term);
   Term_p res, args[term->arity+1];

   if(TermIsFreeVar(term))
   {
      if(!(res = BindingsLookUp(scope, term)) && !(res = BindingsLookUp(bindings, term)) && unbound)
      {
         BindingsAdd(bindings, term, res = VarBankGetFreshVar(terms->vars, term->type));
         PStackPushP(unbound, res);
      }
      return res ? res : term;
   }
   if(TermIsGround(term))
   {
      return term;
   }
   if(binds)
   {
      BindingsAdd(scope, term->args[0], VarBankGetFreshVar(terms->vars, term->args[0]->type));
   }
   for(int i=0; i<term->arity; i++)
   {
      args[i] = instance(terms, term->args[i], scope, bindings, unbound);
   }
   scope->current -= binds ? 2 : 0;
   return TFormulaRebuild(terms, term, args);
}


/* Put in all values at once, and give each quantifier a fresh variable.
   If there is a stack for them, free variables without a value are
   bound to fresh ones, which are pushed on it. */

TFormula_p TFormulaInstance(TB_p terms, TFormula_p form, PStack_p bindings, PStack_p unbound)
{
   PStack_p   scope = PStackAlloc();
   TFormula_p res   = instance(terms, form, scope, bindings, unbound);

   PStackFree(scope);
   return res;
}


/* Return the universal closure, with the variables numbered as they
   occur, and no two quantifiers binding the same. */

static TFormula_p canonical_closure(TB_p terms, TFormula_p form)
{
   PStack_p bindings = PStackAlloc(), free = PStackAlloc();

   VarBankResetVCounts(terms->vars);
   form = TFormulaInstance(terms, form, bindings, free);
   while(!PStackEmpty(free))
   {
      form = TFormulaAddQuantor(terms, form, true, PStackPopP(free));
   }
   PStackFree(bindings);
   PStackFree(free);
   return form;
}


static void assume(Sequent_p sequent, TFormula_p form)
{
   Sig_p sig = sequent->terms->sig;

   form = TFormulaExpose(sequent->terms, form);
   if(form->f_code == sig->and_code)
   {
      assume(sequent, form->args[0]);
   }
   if(form->f_code == sig->and_code || form->f_code == sig->qex_code)
   {
      assume(sequent, form->args[1]);
   }
   else if(!TFormulaIsPropTrue(sig, form) && !SequentAssumes(sequent, form))
   {
      PStackPushP(sequent->hypotheses, form);
   }
}


/* Fix the universal variables, and assume the antecedents. No two of
   the statement's quantifiers may bind the same variable. */

Sequent_p SequentAlloc(TB_p terms, TFormula_p statement)
{
   Sequent_p  res  = SizeMalloc(sizeof(SequentCell));
   Sig_p      sig  = terms->sig;
   TFormula_p form = TFormulaExpose(terms, statement);

   *res = (SequentCell){terms, PStackAlloc(), NULL};
   while(form->f_code == sig->qall_code || form->f_code == sig->impl_code || form->f_code == sig->or_code)
   {
      if(form->f_code != sig->qall_code)
      {
         assume(res, form->f_code == sig->or_code ? TFormulaOpposite(terms, form->args[0]) : form->args[0]);
      }
      form = TFormulaExpose(terms, form->args[1]);
   }
   res->conclusion = form;
   return res;
}


void SequentFree(Sequent_p junk)
{
   PStackFree(junk->hypotheses);
   SizeFree(junk, sizeof(SequentCell));
}


bool SequentAssumes(Sequent_p sequent, TFormula_p form)
{
   return PStackFindP(sequent->hypotheses, form);
}


/* Return the formula of a sequent like this one, with one hypothesis
   less and one more (either may be NULL), and this conclusion. */

TFormula_p SequentVary(Sequent_p sequent, TFormula_p dropped, TFormula_p added, TFormula_p conclusion)
{
   TB_p       terms = sequent->terms;
   TFormula_p all   = NULL;

   for(PStackPointer i=0; i<PStackGetSP(sequent->hypotheses); i++)
   {
      TFormula_p hypothesis = PStackElementP(sequent->hypotheses, i);

      all = TFormulaConjoin(terms, all, hypothesis == dropped ? NULL : hypothesis);
   }
   all = TFormulaConjoin(terms, all, added);
   return all ? TFormulaFCodeAlloc(terms, terms->sig->impl_code, all, conclusion) : conclusion;
}


/* Free variables are read as universal. */

TFormula_p StatementOf(TB_p terms, TFormula_p form)
{
   Sequent_p sequent = SequentAlloc(terms, canonical_closure(terms, form));

   form = canonical_closure(terms, SequentVary(sequent, NULL, NULL, sequent->conclusion));
   SequentFree(sequent);
   return form;
}
