/*-----------------------------------------------------------------------

  File  : cco_wire.h

  Contents

  The frames that E sends to a sidecar and writes to recordings: flat
  arrays of 32 bit integers. Lemmata's docs/wire-format.md defines
  them.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_WIRE

#define CCO_WIRE

#include <ccl_derivation.h>

#define WIRE_MAGIC        0x414d4d4c
#define WIRE_VERSION      3
#define WIRE_MAX_WORDS    (64*MEGA)
#define WIRE_MAX_TOKENS   512
#define WIRE_MAX_LITERALS 64
#define WIRE_MAX_VARS     64
#define WIRE_MAX_PARENTS  8

typedef enum
{
   FramePlan = 1,
   FrameStart,
   FrameBatch,
   FrameProof,
   FrameOrigins,
   FrameUsed,
   FrameCuts
}FrameKind;

typedef enum
{
   FrameMagic,
   FrameVersion,
   FrameKindWord,
   FrameLength,  /* Words after the header */
   FrameSymbols, /* Symbols so far; in a start, those to rename */
   FrameSlots,   /* Slots so far; in a plan request, the forest */
   FrameScored,  /* Clauses to score; in a plan request, formulas to rank */
   FrameHeaderSize
}FrameHeader;

typedef enum
{
   RecordSymbol = 1,
   RecordInput,
   RecordNew,
   RecordProcessed,
   RecordDiscarded
}RecordKind;

typedef struct
{
   int32_t *words;
   long    size;
   long    capacity;
}WordsCell, *Words_p;

/* The variables of one clause or formula, as they first occur. */

typedef struct
{
   Term_p vars[WIRE_MAX_VARS];
   int    count;
}WireVarsCell, *WireVars_p;

/* What is known of a clause that has a guidance_id. Input and
   processed clauses, the only possible parents, also have a slot. */

typedef struct
{
   int32_t slot;       /* From 1, or 0 for none */
   int32_t earlier_id; /* If the clause was modified in place */
}WireClauseCell;

typedef struct
{
   Sig_p          sig;
   WordsCell      frame;
   WordsCell      symbol_numbers; /* By key; from 1, or 0 if unsent */
   WordsCell      arities;        /* By symbol number */
   WordsCell      type_numbers;   /* By type_uid; from 1, or 0 if unseen */
   WireClauseCell *clauses;       /* By guidance_id */
   long           clauses_capacity;
   int32_t        last_id;
   int32_t        symbols;
   int32_t        types;
   int32_t        slots;
   int32_t        to_score;       /* In this frame: the ids up to last_id */
}WireCell, *Wire_p;

void WordsAppend(Words_p words, const int32_t *more, long count);
void WordsPush(Words_p words, int32_t word);
void FrameBegin(Words_p frame, FrameKind kind);
void FrameAppendText(Words_p frame, const char *text);
void FrameEnd(Words_p frame);

int32_t WireNameHash(const char *name);
int32_t WireVariableToken(WireVars_p vars, Term_p var);

void WireBeginBatch(Wire_p wire);
void WireEndBatch(Wire_p wire);
void WireAddClause(Wire_p wire, RecordKind kind, Clause_p clause);
void WireAddDiscarded(Wire_p wire, int32_t id);
void WireProofFrame(Wire_p wire, PStack_p proof);

#endif
