/*-----------------------------------------------------------------------

  File  : cco_wire.c

  Contents

  Encoding of clauses for the sidecar.

  Nothing here or in the other guidance files takes cells from
  SizeMalloc() during the search, so recording a search or losing the
  sidecar does not move E's own cells (see clb_arena.h).

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <ctype.h>
#include "cco_wire.h"

/* A symbol's token may have its number of arguments above these bits. */
#define SYMBOL_BITS   24
#define MAX_ARGUMENTS 126

/* A symbol's flags have its result's type above these bits. */
#define FLAG_BITS 8
#define MAX_TYPES 64

/* Higher de Bruijn indices are sent as the last of these. */
#define BOUND_VARIABLES 8

enum {OrderIndividual, OrderBoolean, OrderFunction, OrderFunctional, OrderCount};

enum
{
   SymbolPredicate   = 1,
   SymbolSkolem      = 2,
   SymbolDefined     = 4,
   SymbolApplication = 8,
   SymbolLambda      = 16,
   SymbolBound       = 32,
   SymbolConnective  = 64
};

enum {ClauseGoal = 1, ClauseTruncated = 2, ClauseHigherOrderUnifier = 4};
enum {LitPositive = 1, LitEquation = 2, LitSelected = 4, LitMaximal = 8, LitOriented = 16};

enum
{
   RuleNone,
   RuleResolution,
   RuleSuperposition,
   RuleFactoring,
   RuleEqResolution,
   RuleSimplified,
   RuleOther,
   RuleArgumentCongruence,
   RuleExtensionality,
   RuleInstantiation,
   RuleClausification
};

enum
{
   ClauseKind,
   ClauseId,
   ClauseFlags,
   ClauseRule,
   ClauseRewrites,
   ClauseCuts,
   ClauseParents,
   ClauseWords,
   ClauseHeaderSize
};

/* One clause record under construction. */

typedef struct
{
   int32_t words[ClauseHeaderSize+WIRE_MAX_PARENTS+WIRE_MAX_TOKENS];
   int     size;
   int     limit;
   WireVarsCell vars;
}RecordCell, *Record_p;


/* Make room for more words, which are zero. */

static void words_reserve(Words_p words, long capacity)
{
   if(capacity > words->capacity)
   {
      long old = words->capacity;

      words->capacity = MAX(2*old, MAX(capacity, 1024));
      words->words    = SecureRealloc(words->words, words->capacity*sizeof(int32_t));
      memset(words->words+old, 0, (words->capacity-old)*sizeof(int32_t));
   }
}


/* Is the name this prefix and then a digit? Symbols that an earlier
   clausification made up carry no other mark. */

static bool is_numbered(const char *name, const char *prefix)
{
   size_t length = strlen(prefix);

   return !strncmp(name, prefix, length) && isdigit((unsigned char)name[length]);
}


static int32_t symbol_flags(Sig_p sig, FunCode f_code)
{
   char    *name = SigFindName(sig, f_code);
   int32_t flags = SigIsPredicate(sig, f_code) ? SymbolPredicate : 0;

   if(f_code > SIG_FALSE_CODE && f_code <= sig->internal_symbols && problemType == PROBLEM_HO)
   {
      return f_code == SIG_PHONY_APP_CODE ? SymbolApplication :
         f_code == SIG_DB_LAMBDA_CODE ? SymbolLambda : SymbolConnective;
   }
   if(SigIsAnyFuncPropSet(sig, f_code, FPDefPred|FPClSplitDef) ||
      is_numbered(name, "epred") || is_numbered(name, "edef"))
   {
      return flags|SymbolDefined;
   }
   if(SigQueryFuncProp(sig, f_code, FPSkolemSymbol) || is_numbered(name, "esk") ||
      is_numbered(name, "sk") || is_numbered(name, "sK") || is_numbered(name, "skolem"))
   {
      return flags|SymbolSkolem;
   }
   return flags;
}


/* Types are numbered as they first occur, but $i and $o are 0. */

static int32_t type_number(Wire_p wire, Type_p type)
{
   int32_t *number;

   if(TypeIsIndividual(type) || TypeIsBool(type))
   {
      return 0;
   }
   words_reserve(&wire->type_numbers, type->type_uid+1);
   number = &wire->type_numbers.words[type->type_uid];
   if(UNLIKELY(!*number))
   {
      *number = 1+wire->types++%(MAX_TYPES-1);
   }
   return *number;
}


static int32_t variable_token(Wire_p wire, Record_p record, Term_p var)
{
   int order = TypeIsBool(var->type) ? OrderBoolean : !TypeIsArrow(var->type) ? OrderIndividual :
      TypeGetOrder(var->type) == 1 ? OrderFunction : OrderFunctional;

   return WireVariableToken(&record->vars, var)-
      WIRE_MAX_VARS*(order+OrderCount*type_number(wire, var->type));
}


static int bound_index(Term_p var)
{
   return MIN(var->f_code, BOUND_VARIABLES-1);
}


/* The arity is what the symbol has when it is fully applied. */

static void announce_symbol(Wire_p wire, Term_p term, int arguments)
{
   int32_t record[] = {RecordSymbol, arguments, SymbolBound, 0};
   char    bound_name[] = {'$', '0', '\0'};

   if(TermIsDBVar(term))
   {
      bound_name[1] += bound_index(term);
      record[3]      = WireNameHash(bound_name);
   }
   else
   {
      record[2] = symbol_flags(wire->sig, term->f_code);
      record[3] = WireNameHash(SigFindName(wire->sig, term->f_code));
   }
   if(term->f_code > wire->sig->internal_symbols && !TermIsDBVar(term))
   {
      record[1] += TypeGetMaxArity(term->type);
      record[2] |= type_number(wire, GetRetType(term->type))<<FLAG_BITS;
   }
   WordsAppend(&wire->frame, record, sizeof(record)/sizeof(int32_t));
   WordsPush(&wire->arities, record[1]);
}


/* Return the number of the term's top symbol, announcing it if new. */

static int32_t symbol_number(Wire_p wire, Term_p term, int arguments)
{
   long    key = TermIsDBVar(term) ? bound_index(term) : BOUND_VARIABLES+term->f_code;
   int32_t *number;

   words_reserve(&wire->symbol_numbers, key+1);
   number = &wire->symbol_numbers.words[key];
   if(UNLIKELY(!*number))
   {
      announce_symbol(wire, term, arguments);
      *number = ++wire->symbols;
   }
   return *number-1;
}


/* Append the term in prefix order, and return false if it does not
   fit. The record's limit also bounds the recursion. A lambda does not
   list its variable. */

static bool encode_term(Wire_p wire, Record_p record, Term_p term)
{
   int     first = TermIsLambda(term) ? 1 : 0, arguments = term->arity-first;
   int32_t token;

   if(record->size >= record->limit)
   {
      return false;
   }
   if(TermIsFreeVar(term))
   {
      record->words[record->size++] = variable_token(wire, record, term);
      return true;
   }
   token = symbol_number(wire, term, arguments);
   if(UNLIKELY(token>>SYMBOL_BITS))
   {
      return false;
   }
   if(arguments != wire->arities.words[token])
   {
      if(arguments > MAX_ARGUMENTS)
      {
         return false;
      }
      token |= (arguments+1)<<SYMBOL_BITS;
   }
   record->words[record->size++] = token;
   for(int i=first; i<term->arity; i++)
   {
      if(!encode_term(wire, record, term->args[i]))
      {
         return false;
      }
   }
   return true;
}


static bool encode_literal(Wire_p wire, Record_p record, Eqn_p lit, RecordKind kind)
{
   if(record->size >= record->limit)
   {
      return false;
   }
   record->words[record->size++] =
      (EqnIsPositive(lit) ? LitPositive : 0)|
      (EqnIsEquLit(lit) ? LitEquation : 0)|
      (EqnIsSelected(lit) ? LitSelected : 0)|
      (kind == RecordProcessed && EqnIsMaximal(lit) ? LitMaximal : 0)|
      (EqnIsOriented(lit) ? LitOriented : 0);

   return encode_term(wire, record, lit->lterm) &&
      (!EqnIsEquLit(lit) || encode_term(wire, record, lit->rterm));
}


/* Append as many whole literals as fit. */

static void encode_literals(Wire_p wire, Record_p record, Clause_p clause, RecordKind kind)
{
   int start = record->size, count = 0;

   record->limit      = start+WIRE_MAX_TOKENS;
   record->vars.count = 0;
   for(Eqn_p lit = clause->literals; lit; lit = lit->next)
   {
      int before = record->size;

      if(++count > WIRE_MAX_LITERALS || !encode_literal(wire, record, lit, kind))
      {
         record->size = before;
         record->words[ClauseFlags] |= ClauseTruncated;
         break;
      }
   }
   record->words[ClauseWords] = record->size-start;
}


static void add_parent(Wire_p wire, Record_p record, Clause_p parent)
{
   int32_t slot = wire->clauses[parent->guidance_id].slot;

   if(slot && record->words[ClauseParents] < WIRE_MAX_PARENTS)
   {
      record->words[ClauseParents]++;
      record->words[record->size++] = slot-1;
   }
}


/* Can this clause paramodulate only as resolution does? */

static bool resolves_only(Clause_p from)
{
   for(Eqn_p lit = from->literals; lit; lit = lit->next)
   {
      if(EqnIsPositive(lit) && EqnIsEquLit(lit) && EqnIsMaximal(lit))
      {
         return false;
      }
   }
   return true;
}


static int32_t first_rule(PStack_p derivation)
{
   switch(DPOpGetOpCode(PStackElementInt(derivation, 0)))
   {
   case DOParamod:
   case DOSimParamod:
         return resolves_only(PStackElementP(derivation, 2)) ? RuleResolution : RuleSuperposition;
   case DOOrderedFactor:
   case DOEqFactor:
         return RuleFactoring;
   case DOEqRes:
         return RuleEqResolution;
   case DOQuote:
         return RuleSimplified;
   case DOArgCong:
         return RuleArgumentCongruence;
   case DONegExt:
   case DOPosExt:
   case DOExtSup:
   case DOExtEqRes:
   case DOExtEqFact:
         return RuleExtensionality;
   case DOInvRec:
   case DOLeibnizElim:
   case DOPrimEnum:
   case DOChoiceInst:
   case DOTrigger:
         return RuleInstantiation;
   case DODynamicCNF:
         return RuleClausification;
   default:
         return RuleOther;
   }
}


/* Append the parents, the generating ones first, and count the
   simplifications. */

static void encode_derivation(Wire_p wire, Record_p record, Clause_p clause)
{
   PStack_p      derivation = clause->derivation;
   PStackPointer i = 0;

   add_parent(wire, record, clause);
   if(record->words[ClauseParents] || !derivation || PStackEmpty(derivation))
   {
      record->words[ClauseRule] = RuleSimplified;
   }
   else
   {
      int32_t rule = record->words[ClauseRule] = first_rule(derivation);

      if(rule <= RuleEqResolution && DPGetIsHO(PStackElementInt(derivation, 0)))
      {
         record->words[ClauseFlags] |= ClauseHigherOrderUnifier;
      }
   }
   while(derivation && i < PStackGetSP(derivation))
   {
      DerivationCode op = PStackElementInt(derivation, i++);

      record->words[ClauseRewrites] += op == DCRewrite;
      record->words[ClauseCuts]     += op == DCSR || op == DCContextSR;
      if(DCOpHasCnfArg1(op))
      {
         add_parent(wire, record, PStackElementP(derivation, i));
      }
      i += !!DCOpHasArg1(op);
      if(DCOpHasCnfArg2(op))
      {
         add_parent(wire, record, PStackElementP(derivation, i));
      }
      i += !!DCOpHasArg2(op);
   }
}


/* Give the clause the next id. It keeps its slot, if it has one. */

static void assign_id(Wire_p wire, Clause_p clause)
{
   int32_t id = ++wire->last_id;

   if(id >= wire->clauses_capacity)
   {
      wire->clauses_capacity = MAX(4096, 2L*id);
      wire->clauses  = SecureRealloc(wire->clauses, wire->clauses_capacity*sizeof(WireClauseCell));
      ClauseRegistry = SecureRealloc(ClauseRegistry, wire->clauses_capacity*sizeof(Clause_p));
      wire->clauses[0] = (WireClauseCell){0, 0};
   }
   wire->clauses[id] =
      (WireClauseCell){wire->clauses[clause->guidance_id].slot, clause->guidance_id};
   ClauseRegistry[clause->guidance_id] = NULL;
   ClauseRegistry[id]  = clause;
   clause->guidance_id = id;
   wire->to_score++;
}


void WordsAppend(Words_p words, const int32_t *more, long count)
{
   if(count)
   {
      words_reserve(words, words->size+count);
      memcpy(words->words+words->size, more, count*sizeof(int32_t));
      words->size += count;
   }
}


void WordsPush(Words_p words, int32_t word)
{
   words_reserve(words, words->size+1);
   words->words[words->size++] = word;
}


void FrameBegin(Words_p frame, FrameKind kind)
{
   int32_t header[FrameHeaderSize] = {WIRE_MAGIC, WIRE_VERSION, kind};

   frame->size = 0;
   WordsAppend(frame, header, FrameHeaderSize);
}


/* Append text, padded with NUL to whole words. */

void FrameAppendText(Words_p frame, const char *text)
{
   long count = (strlen(text)+sizeof(int32_t))/sizeof(int32_t);

   words_reserve(frame, frame->size+count);
   frame->words[frame->size+count-1] = 0;
   strcpy((char*)(frame->words+frame->size), text);
   frame->size += count;
}


void FrameEnd(Words_p frame)
{
   frame->words[FrameLength] = frame->size-FrameHeaderSize;
}


/* FNV-1a */

int32_t WireNameHash(const char *name)
{
   uint32_t hash = 2166136261u;

   for(; *name; name++)
   {
      hash = (hash^(unsigned char)*name)*16777619u;
   }
   return (int32_t)hash;
}


/* Variables are -1, -2... in order of first occurrence. */

int32_t WireVariableToken(WireVars_p vars, Term_p var)
{
   int i = 0;

   while(i < vars->count && vars->vars[i] != var)
   {
      i++;
   }
   if(i == vars->count && i < WIRE_MAX_VARS)
   {
      vars->vars[vars->count++] = var;
   }
   return -1-MIN(i, WIRE_MAX_VARS-1);
}


void WireBeginBatch(Wire_p wire)
{
   FrameBegin(&wire->frame, FrameBatch);
   wire->to_score = 0;
}


void WireEndBatch(Wire_p wire)
{
   wire->frame.words[FrameSymbols] = wire->symbols;
   wire->frame.words[FrameSlots]   = wire->slots;
   wire->frame.words[FrameScored]  = wire->to_score;
   FrameEnd(&wire->frame);
}


/* Add an input, new or processed clause to the batch. */

void WireAddClause(Wire_p wire, RecordKind kind, Clause_p clause)
{
   RecordCell record;

   if(kind != RecordProcessed)
   {
      assign_id(wire, clause);
   }
   memset(record.words, 0, ClauseHeaderSize*sizeof(int32_t));
   record.size               = ClauseHeaderSize;
   record.words[ClauseKind]  = kind;
   record.words[ClauseId]    = clause->guidance_id;
   record.words[ClauseFlags] =
      ClauseQueryTPTPType(clause) == CPTypeNegConjecture ? ClauseGoal : 0;
   if(kind != RecordInput)
   {
      encode_derivation(wire, &record, clause);
   }
   encode_literals(wire, &record, clause, kind);
   WordsAppend(&wire->frame, record.words, record.size);
   if(kind != RecordNew)
   {
      wire->clauses[clause->guidance_id].slot = ++wire->slots;
   }
}


/* Note that a clause was picked and found redundant. */

void WireAddDiscarded(Wire_p wire, int32_t id)
{
   int32_t record[] = {RecordDiscarded, id};

   WordsAppend(&wire->frame, record, 2);
}


/* Make the frame that ends a recording: for each clause of the proof,
   its id and its number in the printed proof. A copy is printed as the
   clause that it copies. */

void WireProofFrame(Wire_p wire, PStack_p proof)
{
   FrameBegin(&wire->frame, FrameProof);
   for(PStackPointer i=0; i<PStackGetSP(proof); i++)
   {
      Clause_p clause = PStackElementP(proof, i);

      for(int32_t id = clause->guidance_id; id; id = wire->clauses[id].earlier_id)
      {
         int32_t pair[] = {id, (int32_t)ClauseDerivFindFirst(clause)->ident};

         WordsAppend(&wire->frame, pair, 2);
      }
   }
   FrameEnd(&wire->frame);
}
