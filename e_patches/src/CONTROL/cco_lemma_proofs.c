/*-----------------------------------------------------------------------

  File  : cco_lemma_proofs.c

  Contents

  Writing a refutation as words, and reading it as the proof of a lemma.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include "cco_lemma_proofs.h"

typedef enum {StepGiven, StepAssumption, StepFormula, StepInputClause, StepClause} StepKind;

typedef struct
{
   void *fact; /* A clause or a formula */
   bool is_conditional;
}StepCell, *Step_p;

#define put(transfer, word) PStackPushInt((transfer)->words, (long)(word))
#define get(transfer)       PStackElementInt((transfer)->words, (transfer)->next++)


/* Both processes have the same sorts, but each makes its own arrows. */

static void put_type(Transfer_p transfer, Type_p type)
{
   put(transfer, TypeIsArrow(type) ? NULL : type);
   if(TypeIsArrow(type))
   {
      put(transfer, type->arity);
      for(int i=0; i<type->arity; i++)
      {
         put_type(transfer, type->args[i]);
      }
   }
}


static Type_p get_type(Transfer_p transfer)
{
   Type_p sort = (Type_p)get(transfer), *args;
   int    arity;

   if(sort)
   {
      return sort;
   }
   arity = get(transfer);
   args  = TypeArgArrayAlloc(arity);
   for(int i=0; i<arity; i++)
   {
      args[i] = get_type(transfer);
   }
   return TypeBankInsertTypeShared(transfer->state->signature->type_bank, AllocArrowType(arity, args));
}


void TransferPutFormula(Transfer_p transfer, TFormula_p form)
{
   put(transfer, form->f_code);
   put_type(transfer, form->type);
   put(transfer, TermIsDBVar(form));
   put(transfer, form->arity);
   for(int i=0; i<form->arity; i++)
   {
      TransferPutFormula(transfer, form->args[i]);
   }
}


/* The sender's new symbols get new ones here, as other searches have
   used the same codes and names. Its variables may differ in sort. */

static Term_p get_term(Transfer_p transfer, NumTree_p *vars)
{
   TB_p      terms = transfer->state->terms;
   FunCode   code  = get(transfer);
   Type_p    sort  = get_type(transfer);
   bool      is_bound = get(transfer);
   PStack_p  args  = PStackAlloc();
   NumTree_p known = NumTreeFind(code < 0 ? vars : &transfer->symbols, code);
   Term_p    res;

   for(long arity = get(transfer); arity; arity--)
   {
      PStackPushP(args, get_term(transfer, vars));
   }
   if(is_bound)
   {
      res = TBRequestDBVar(terms, sort, code);
   }
   else if(code < 0)
   {
      res = known ? known->val1.p_val : VarBankGetFreshVar(terms->vars, sort);
      NumTreeStore(vars, code, (IntOrP){.p_val = res}, (IntOrP){0});
   }
   else if(code > transfer->last_known_symbol && !known)
   {
      res = TBTermTopInsert(terms, TermAllocNewSkolem(terms->sig, args, sort));
      NumTreeStore(&transfer->symbols, code, (IntOrP){.i_val = res->f_code}, (IntOrP){0});
   }
   else
   {
      res = TermTopAlloc(known ? known->val1.i_val : code, PStackGetSP(args));
      res->type = sort;
      for(int i=0; i<res->arity; i++)
      {
         res->args[i] = PStackElementP(args, i);
      }
      res = TBTermTopInsert(terms, res);
   }
   PStackFree(args);
   return res;
}


TFormula_p TransferGetFormula(Transfer_p transfer)
{
   NumTree_p  vars = NULL;
   TFormula_p res;

   VarBankResetVCounts(transfer->state->terms->vars);
   res = get_term(transfer, &vars);
   NumTreeFree(vars);
   return res;
}


/* A parent is its place in the proof, which its ident gives. */

static void put_parent(Transfer_p transfer, bool is_clause, void *parent, long first_ident)
{
   put(transfer, (is_clause ? ((Clause_p)parent)->ident : ((WFormula_p)parent)->ident)-first_ident);
}


/* AC resolution names no parents, but counts the signature's first so
   many laws. They are listed here, as the receiver has no such laws. */

static void put_inferences(Transfer_p transfer, PStack_p derivation, long first_ident)
{
   for(PStackPointer i=0; i<PStackGetSP(derivation);)
   {
      DerivationCode op = PStackElementInt(derivation, i++);

      put(transfer, op == DCACRes ? DOACRes : op);
      for(long j=0, laws = op == DCACRes ? PStackElementInt(derivation, i++) : 0; j<laws; j++)
      {
         put(transfer, DCCnfAddArg);
         put_parent(transfer, true, PStackElementP(transfer->state->signature->ac_axioms, j), first_ident);
      }
      if(DCOpHasParentArg1(op))
      {
         put_parent(transfer, DCOpHasCnfArg1(op), PStackElementP(derivation, i++), first_ident);
      }
      if(DCOpHasParentArg2(op))
      {
         put_parent(transfer, DCOpHasCnfArg2(op), PStackElementP(derivation, i++), first_ident);
      }
   }
   put(transfer, DCNop);
}


/* Give the fact its derivation. Return whether it rests on ~L. */

static bool get_inferences(Transfer_p transfer, Step_p steps, PStack_p *derivation)
{
   bool           res = false;
   DerivationCode op;

   *derivation = PStackVarAlloc(3);
   while((op = get(transfer)) != DCNop)
   {
      PStackPushInt(*derivation, op);
      for(int i=0; i < !!DCOpHasParentArg1(op)+!!DCOpHasParentArg2(op); i++)
      {
         Step_p parent = &steps[get(transfer)];

         PStackPushP(*derivation, parent->fact);
         res |= parent->is_conditional;
      }
   }
   return res;
}


static bool put_leaf(Transfer_p transfer, WFormula_p form, WFormula_p assumption)
{
   for(PStackPointer i=0; i<PStackGetSP(transfer->given); i++)
   {
      if(PStackElementP(transfer->given, i) == form)
      {
         put(transfer, StepGiven);
         put(transfer, i);
         return true;
      }
   }
   put(transfer, StepAssumption);
   return form == assumption;
}


/* Return false if it rests on anything but the assumption and given
   formulas, which must have no derivation in this process. */

bool TransferPutRefutation(Transfer_p transfer, Clause_p empty, WFormula_p assumption)
{
   PStack_p roots = PStackAlloc(), steps;
   long     first_ident = 0;
   bool     res = true;

   PStackPushP(roots, empty);
   steps = DerivationCompute(roots, transfer->state->signature)->ordered_deriv;
   put(transfer, PStackGetSP(steps));
   for(long place=0; res && !PStackEmpty(steps); place++)
   {
      Derived_p step = PStackPopP(steps);

      first_ident = (step->clause ? step->clause->ident : step->formula->ident)-place;
      if(!DerivedGetDerivstack(step))
      {
         res = step->formula && put_leaf(transfer, step->formula, assumption);
         continue;
      }
      put(transfer, step->clause ? StepClause : step->formula->is_clause ? StepInputClause : StepFormula);
      put_inferences(transfer, DerivedGetDerivstack(step), first_ident);
      TransferPutFormula(transfer, step->formula ? step->formula->tformula :
                         TFormulaClauseEncode(transfer->state->terms, step->clause));
   }
   PStackFree(roots);
   return res;
}


static WFormula_p keep_formula(ProofState_p state, TFormula_p form)
{
   WFormula_p res = WTFormulaAlloc(state->terms, form);

   FormulaSetInsert(state->f_archive, res);
   return res;
}


static TFormula_p unless(TB_p terms, TFormula_p form, TFormula_p name)
{
   return TFormulaIsPropFalse(terms->sig, form) ? name :
      TFormulaFCodeAlloc(terms, terms->sig->or_code, form, name);
}


static Clause_p keep_clause(ProofState_p state, TFormula_p form, PStack_p derivation)
{
   Clause_p res = TFormulaCollectClause(form, state->terms, NULL);

   res->derivation = derivation;
   ClauseSetInsert(state->archive, res);
   return res;
}


/* The last step always gets the name, so that there is only one $false
   in the whole proof, even if the axioms contradict each other. */

static StepCell get_step(Transfer_p transfer, Step_p earlier, WFormula_p assumption, TFormula_p name,
                         bool is_last)
{
   ProofState_p state = transfer->state;
   StepKind     kind  = get(transfer);
   PStack_p     derivation;
   TFormula_p   form;
   WFormula_p   fact;
   bool         is_conditional;

   if(kind == StepGiven || kind == StepAssumption)
   {
      return kind == StepGiven ? (StepCell){PStackElementP(transfer->given, get(transfer)), false} :
         (StepCell){assumption, true};
   }
   is_conditional = get_inferences(transfer, earlier, &derivation) || is_last;
   form           = TransferGetFormula(transfer);
   form           = is_conditional ? unless(state->terms, form, name) : form;
   if(kind == StepClause)
   {
      return (StepCell){keep_clause(state, form, derivation), is_conditional};
   }
   fact             = keep_formula(state, form);
   fact->derivation = derivation;
   fact->is_clause  = kind == StepInputClause;
   return (StepCell){fact, is_conditional};
}


static TFormula_p new_proposition(TB_p terms)
{
   PStack_p no_args = PStackAlloc();
   Term_p   symbol  = TBAllocNewSkolem(terms, no_args, terms->sig->type_bank->bool_type);

   PStackFree(no_args);
   return EqnTermsTBTermEncode(terms, symbol, terms->true_term, true, PENormal);
}


WFormula_p TransferGetLemma(Transfer_p transfer, TFormula_p statement)
{
   ProofState_p state      = transfer->state;
   TB_p         terms      = state->terms;
   Sig_p        sig        = terms->sig;
   TFormula_p   name       = new_proposition(terms);
   TFormula_p   negation   = TFormulaFCodeAlloc(terms, sig->not_code, statement, NULL);
   WFormula_p   definition = keep_formula(state, TFormulaFCodeAlloc(terms, sig->equiv_code, name, statement));
   WFormula_p   assumption = keep_formula(state, unless(terms, negation, name));
   WFormula_p   res        = keep_formula(state, statement);
   long         count      = get(transfer);
   Step_p       steps      = SecureMalloc(count*sizeof(StepCell));

   WFormulaPushDerivation(definition, DCIntroDef, NULL, NULL);
   WFormulaPushDerivation(assumption, DCSplitEquiv, definition, NULL);
   for(long i=0; i<count; i++)
   {
      steps[i] = get_step(transfer, steps, assumption, name, i == count-1);
   }
   FormulaSetType(res, CPTypeLemma);
   WFormulaPushDerivation(res, DCCnfQuote, steps[count-1].fact, NULL);
   WFormulaPushDerivation(res, DCApplyDef, definition, NULL);
   FREE(steps);
   return res;
}
