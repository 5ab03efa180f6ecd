/*-----------------------------------------------------------------------

  File  : cco_premises.c

  Contents

  Sending the input formulas, and keeping those that rank best.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <ccl_garbage_coll.h>
#include "cco_premises.h"

#define MAX_FORMULA_TOKENS 4096

/* A token is a symbol's number above ARITY_BITS bits of its arity. */
#define ARITY_BITS 6
#define MAX_ARITY  ((1<<ARITY_BITS)-1)

/* A formula's relevance is its rank above SCORE_BITS bits of score. */
#define SCORE_BITS 8

enum {RoleAxiom, RoleHypothesis, RoleConjecture, RoleNegatedConjecture, RoleDefinition};

/* This is added to the role of a formula in thf. */
#define IS_HIGHER_ORDER 256

/* The problem's own symbols are numbered after these. */

enum
{
   ConnOther,
   ConnNot,
   ConnAnd,
   ConnOr,
   ConnImplies,
   ConnEquivalent,
   ConnForAll,
   ConnExists,
   ConnEqual,
   ConnTrue,
   ConnApply,
   ConnLambda,
   ConnCount
};

typedef struct
{
   Sig_p   sig;
   Words_p frame;
   long    limit; /* The frame's size at which the formula is cut off */
   WireVarsCell vars;
}EncoderCell, *Encoder_p;

long PremisesWanted = 0;

static long      formula_count, symbol_count, ranked_count;
static WordsCell names;     /* By symbol */
static WordsCell renamings; /* A name, then the one that the model knows it by */
static int32_t   *relevance = NULL; /* By premise number; NULL if there is no ranking */


static bool emit(Encoder_p encoder, long symbol, int arity)
{
   bool fits = encoder->frame->size < encoder->limit;

   if(fits)
   {
      WordsPush(encoder->frame, symbol<<ARITY_BITS|MIN(arity, MAX_ARITY));
   }
   return fits;
}


static long symbol_of(Sig_p sig, FunCode code)
{
   return code > sig->internal_symbols ? ConnCount+code-sig->internal_symbols-1 :
      code == sig->not_code ? ConnNot :
      code == sig->and_code || code == sig->nand_code ? ConnAnd :
      code == sig->or_code || code == sig->nor_code ? ConnOr :
      code == sig->impl_code || code == sig->bimpl_code ? ConnImplies :
      code == sig->equiv_code || code == sig->xor_code ? ConnEquivalent :
      code == sig->qall_code ? ConnForAll :
      code == sig->qex_code ? ConnExists :
      code == sig->eqn_code || code == sig->neqn_code ? ConnEqual :
      code == SIG_TRUE_CODE || code == SIG_FALSE_CODE ? ConnTrue :
      code == SIG_PHONY_APP_CODE ? ConnApply :
      code == SIG_NAMED_LAMBDA_CODE || code == SIG_DB_LAMBDA_CODE ? ConnLambda : ConnOther;
}


static bool is_negation(Sig_p sig, FunCode code)
{
   return code == sig->neqn_code || code == sig->nand_code || code == sig->nor_code ||
      code == sig->xor_code || code == SIG_FALSE_CODE;
}


/* Append the formula or term in prefix order, without the variables
   that binders list. The limit also bounds the recursion. */

static void encode(Encoder_p encoder, Term_p term)
{
   Sig_p sig = encoder->sig;
   long  symbol;
   int   arity = MIN(term->arity, MAX_ARITY);

   if(encoder->frame->size >= encoder->limit)
   {
      return;
   }
   if(TermIsAnyVar(term))
   {
      WordsPush(encoder->frame, WireVariableToken(&encoder->vars, term));
      return;
   }
   if(is_negation(sig, term->f_code))
   {
      emit(encoder, ConnNot, 1);
   }
   symbol = symbol_of(sig, term->f_code);
   if(symbol == ConnEqual && arity == 2 && term->args[1]->f_code == SIG_TRUE_CODE)
   {
      encode(encoder, term->args[0]);
   }
   else if((symbol == ConnForAll || symbol == ConnExists || symbol == ConnLambda) && arity == 2)
   {
      emit(encoder, symbol, 1);
      encode(encoder, term->args[1]);
   }
   else if(emit(encoder, symbol, arity))
   {
      for(int i=0; i<arity; i++)
      {
         encode(encoder, term->args[term->f_code == sig->bimpl_code ? arity-1-i : i]);
      }
   }
}


static bool is_goal(WFormula_p form)
{
   FormulaProperties type = FormulaQueryType(form);

   return type == CPTypeConjecture || type == CPTypeNegConjecture || type == CPTypeQuestion;
}


static int32_t role_of(WFormula_p form)
{
   return FormulaQueryType(form) == CPTypeNegConjecture ? RoleNegatedConjecture :
      is_goal(form) ? RoleConjecture :
      FormulaIsHypothesis(form) ? RoleHypothesis :
      FormulaQueryProp(form, CPIsLambdaDef) ? RoleDefinition : RoleAxiom;
}


/* Hash a formula's name without its digits, as exporters number their
   formulas anew for each problem. */

static int32_t stem_hash(WFormula_p form)
{
   char stem[256], *end = stem;

   for(char *c = form->info && form->info->name ? form->info->name : "";
       *c && end < stem+sizeof(stem)-1; c++)
   {
      *end = *c;
      end += *c < '0' || *c > '9';
   }
   *end = '\0';
   return WireNameHash(stem);
}


/* Return the number of the input formula that a clause was made from,
   or 0 if it comes from a definition that E introduced. */

static int32_t origin_of(Clause_p clause)
{
   while(clause->derivation && !PStackEmpty(clause->derivation))
   {
      DerivationCode op = PStackElementInt(clause->derivation, 0);

      if(DCOpHasFofArg1(op))
      {
         return ((WFormula_p)PStackElementP(clause->derivation, 1))->premise;
      }
      if(!DCOpHasCnfArg1(op))
      {
         break;
      }
      clause = PStackElementP(clause->derivation, 1);
   }
   return 0;
}


/* Number the input formulas, and append the problem to a new frame:
   its symbols' names, a table of its formulas, then their tokens. A
   subgoal is described with the names that its problem had. */

void PremisesDescribe(ProofState_p state, Words_p frame)
{
   WFormula_p  anchor  = state->f_axioms->anchor;
   EncoderCell encoder = {.sig = state->signature, .frame = frame};
   long        row;

   for(FunCode code = encoder.sig->internal_symbols+1; !relevance && code <= encoder.sig->f_count; code++)
   {
      WordsPush(&names, WireNameHash(SigFindName(encoder.sig, code)));
   }
   WordsAppend(frame, names.words, names.size);
   row           = frame->size;
   formula_count = renamings.size = 0;
   for(WFormula_p form = anchor->succ; form != anchor; form = form->succ)
   {
      int32_t entry[] = {role_of(form)+(problemType == PROBLEM_HO ? IS_HIGHER_ORDER : 0), stem_hash(form), 0};

      form->premise = ++formula_count;
      WordsAppend(frame, entry, 3);
   }
   for(WFormula_p form = anchor->succ; form != anchor; form = form->succ, row += 3)
   {
      long start = frame->size;

      encoder.limit      = start+MAX_FORMULA_TOKENS;
      encoder.vars.count = 0;
      encode(&encoder, form->tformula);
      frame->words[row+2] = frame->size-start;
   }
   frame->words[FrameSymbols] = symbol_count = names.size;
   frame->words[FrameScored]  = formula_count;
}


/* Read the start of a plan: for each symbol the name that the model
   knows it by, then each formula's relevance. Return its length in
   bytes, or -1 if the reply is too short. */

long PremisesReadRanking(const char *reply, long size)
{
   long length = (symbol_count+formula_count)*sizeof(int32_t);

   if(size < length)
   {
      return -1;
   }
   for(long i=0; i<symbol_count; i++, reply += sizeof(int32_t))
   {
      int32_t pair[] = {names.words[i], 0};

      memcpy(pair+1, reply, sizeof(int32_t));
      WordsAppend(&renamings, pair, pair[0] == pair[1] ? 0 : 2);
   }
   relevance    = SecureRealloc(relevance, (formula_count+1)*sizeof(int32_t));
   relevance[0] = 0;
   memcpy(relevance+1, reply, formula_count*sizeof(int32_t));
   for(long i=1; i<=formula_count; i++)
   {
      ranked_count = MAX(ranked_count, relevance[i]>>SCORE_BITS);
   }
   return length;
}


long PremisesCount(void)
{
   return formula_count;
}


long PremisesRank(WFormula_p form)
{
   return is_goal(form) ? 0 : relevance[form->premise]>>SCORE_BITS;
}


long PremisesScore(WFormula_p form)
{
   return relevance[form->premise]&((1<<SCORE_BITS)-1);
}


/* Return this argument of --premises, or 0 if it would drop nothing. */

long PremisesKept(long wanted)
{
   return wanted < ranked_count ? wanted : 0;
}


/* Drop the axioms that rank below the wanted ones, and count them. They
   are not freed: that would copy memory that slices share. */

long PremisesSelect(ProofState_p state)
{
   WFormula_p anchor = state->f_axioms->anchor, next;
   long       res = 0;

   for(WFormula_p form = anchor->succ; PremisesKept(PremisesWanted) && form != anchor; form = next)
   {
      next = form->succ;
      if(PremisesRank(form) > PremisesWanted)
      {
         FormulaSetExtractEntry(form);
         res++;
      }
   }
   if(res)
   {
      TBGCForget(state->terms);
   }
   return res;
}


/* Print each formula's rank, score and name, in the order of the input. */

void PremisesPrint(FILE *out, ProofState_p state)
{
   WFormula_p anchor = state->f_axioms->anchor;

   for(WFormula_p form = anchor->succ; relevance && form != anchor; form = form->succ)
   {
      fprintf(out, "# Premise %ld %ld %s\n", PremisesRank(form), PremisesScore(form), WFormulaGetId(form));
   }
}


/* Tell a search's scorer what the plan told us: how to rename symbols,
   and the relevance of the formula behind each input clause. */

void PremisesAppendToStart(Words_p frame, ClauseSet_p inputs)
{
   WordsAppend(frame, renamings.words, renamings.size);
   frame->words[FrameSymbols] = renamings.size/2;
   for(Clause_p clause = inputs->anchor->succ; clause != inputs->anchor; clause = clause->succ)
   {
      WordsPush(frame, relevance ? relevance[origin_of(clause)] : 0);
   }
   frame->words[FrameSlots] = inputs->members;
}


void PremisesAppendOrigins(Words_p frame, ClauseSet_p inputs)
{
   for(Clause_p clause = inputs->anchor->succ; clause != inputs->anchor; clause = clause->succ)
   {
      WordsPush(frame, origin_of(clause));
   }
}


/* Append the numbers of the input formulas that these derive from.
   This empties the stack. */

void PremisesAppendUsed(Words_p frame, PStack_p formulas, Sig_p sig)
{
   PStack_p clauses = PStackAlloc();
   PTree_p  seen = NULL;

   while(!PStackEmpty(formulas))
   {
      WFormula_p form = PStackPopP(formulas);

      if(PTreeStore(&seen, form) &&
         !DerivStackExtractParents(form->derivation, sig, clauses, formulas) && form->premise)
      {
         WordsPush(frame, form->premise);
      }
   }
   PTreeFree(seen);
   PStackFree(clauses);
}
