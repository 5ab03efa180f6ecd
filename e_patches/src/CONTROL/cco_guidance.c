/*-----------------------------------------------------------------------

  File  : cco_guidance.c

  Contents

  The guided queue, and the recording of searches.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <fcntl.h>
#include <math.h>
#include "cco_guidance.h"
#include "cco_premises.h"
#include "cco_timebudget.h"

/* A request costs as much as a few given clauses. So the wait between
   requests starts at two given clauses, and grows by one each time this
   many have been processed. Counts, not the clock, keep runs alike. */
#define BATCH_GROWTH         24
#define BATCH_CLAUSES_A_STEP 32
#define BATCH_MAX_CLAUSES    4096

#define RECORDING_MAX_WORDS  (64*MEGA)

typedef struct
{
   float   priority;
   int32_t id;
}QueueEntryCell;

GuidanceParmsCell GuidanceParms  = {.model = "", .share = 4, .batch = 16};
bool              GuidanceActive = false;

static bool      scoring = false, recording = false;
static WireCell  wire;
static WordsCell recorded;
static PStack_p  proof_clauses, proof_formulas;

static QueueEntryCell *queue; /* A binary heap, best first */
static long           queue_size, queue_capacity;

/* The searches for subgoals use one account in turn. */
static AccountCell earlier;

static long    picks, processed, processed_in_batch;
static int32_t unsettled_pick; /* Picked, and not yet known to be kept */


static inline bool comes_first(QueueEntryCell a, QueueEntryCell b)
{
   return a.priority > b.priority || (a.priority == b.priority && a.id < b.id);
}


static void queue_push(QueueEntryCell entry)
{
   long hole = queue_size++;

   if(queue_size > queue_capacity)
   {
      queue_capacity = MAX(4096, 2*queue_size);
      queue = SecureRealloc(queue, queue_capacity*sizeof(QueueEntryCell));
   }
   for(; hole && comes_first(entry, queue[(hole-1)/2]); hole = (hole-1)/2)
   {
      queue[hole] = queue[(hole-1)/2];
   }
   queue[hole] = entry;
}


static int32_t queue_pop(void)
{
   int32_t        best = queue[0].id;
   QueueEntryCell last = queue[--queue_size];
   long           hole = 0, child;

   while((child = 2*hole+1) < queue_size)
   {
      child += child+1 < queue_size && comes_first(queue[child+1], queue[child]);
      if(!comes_first(queue[child], last))
      {
         break;
      }
      queue[hole] = queue[child];
      hole = child;
   }
   queue[hole] = last;
   return best;
}


/* Queue the batch's clauses. Return false if the sidecar failed. */

static bool score_batch(void)
{
   SidecarReplyCell reply;
   QueueEntryCell   entry;

   if(!GuidanceRequest(GuidanceParms.endpoint, &wire.frame, &reply))
   {
      return false;
   }
   if(reply.size != wire.to_score*(long)sizeof(float))
   {
      GuidanceFail("the sidecar's reply has the wrong length");
      return false;
   }
   for(int32_t i=0; i<wire.to_score; i++)
   {
      memcpy(&entry.priority, reply.body+i*sizeof(float), sizeof(float));
      if(!isfinite(entry.priority))
      {
         GuidanceFail("the sidecar sent a priority that is not a number");
         return false;
      }
      entry.id = wire.last_id-wire.to_score+1+i;
      queue_push(entry);
   }
   __atomic_fetch_add(&Account->scored, wire.to_score, __ATOMIC_RELAXED);
   return true;
}


static void record(Words_p frame)
{
   if(recording && recorded.size+frame->size > RECORDING_MAX_WORDS)
   {
      Warning("the search is too long to record");
      recording = false;
   }
   if(recording)
   {
      WordsAppend(&recorded, frame->words, frame->size);
   }
}


static void send_batch(void)
{
   WireEndBatch(&wire);
   record(&wire.frame);
   scoring = scoring && wire.last_id < INT32_MAX/2 && score_batch();
   WireBeginBatch(&wire);
   processed_in_batch = 0;
}


static bool batch_is_due(void)
{
   long wait = MIN(GuidanceParms.batch, 2+processed/BATCH_GROWTH);

   return wire.to_score &&
      (processed_in_batch >= wait || wire.to_score >= wait*BATCH_CLAUSES_A_STEP || !queue_size);
}


/* Return the best clause of the guided queue that still waits, if any.
   Orphans are freed, as E's own selection does. */

static Clause_p guided_pick(ClauseSet_p unprocessed)
{
   if(batch_is_due())
   {
      send_batch();
   }
   while(scoring && queue_size)
   {
      Clause_p clause = ClauseRegistry[queue_pop()];

      if(clause && clause->set == unprocessed)
      {
         if(!ClauseIsOrphaned(clause))
         {
            __atomic_fetch_add(&Account->guided_picks, 1, __ATOMIC_RELAXED);
            return clause;
         }
         ClauseSetDeleteEntry(clause);
      }
   }
   return NULL;
}


static bool start_scoring(ClauseSet_p inputs)
{
   SidecarReplyCell reply;

   FrameBegin(&wire.frame, FrameStart);
   PremisesAppendToStart(&wire.frame, inputs);
   FrameAppendText(&wire.frame, GuidanceParms.scorer);
   FrameEnd(&wire.frame);
   return GuidanceRequest(GuidanceParms.endpoint, &wire.frame, &reply);
}


static void count_clauses(ProofState_p state)
{
   if(Account)
   {
      Account->processed = earlier.processed+state->processed_count;
      Account->generated = earlier.generated+state->generated_count-state->backward_rewritten_count;
   }
}


/* Return the clauses and all that they derive from, and collect the
   formulas behind them. E's own proof extraction will not do: it
   bypasses copies, and the search's input clauses are copies. */

static PStack_p ancestors_of(PStack_p roots, Sig_p sig, PStack_p formulas)
{
   PStack_p res = PStackAlloc(), pending = PStackCopy(roots);
   PTree_p  seen = NULL;

   while(!PStackEmpty(pending))
   {
      Clause_p clause = PStackPopP(pending);

      if(PTreeStore(&seen, clause))
      {
         PStackPushP(res, clause);
         DerivStackExtractParents(clause->derivation, sig, pending, formulas);
      }
   }
   PTreeFree(seen);
   PStackFree(pending);
   return res;
}


/* Interpret the argument of --guidance, or $LEMMATA_GUIDANCE. */

void GuidanceSetEndpoint(char *setting)
{
   GuidanceParms.wanted =
      setting && *setting && strcmp(setting, "0") && strcasecmp(setting, "off") &&
      strcasecmp(setting, "false") && strcasecmp(setting, "no");
   GuidanceParms.endpoint =
      GuidanceParms.wanted && strcmp(setting, "1") && strcasecmp(setting, "on") &&
      strcasecmp(setting, "true") && strcasecmp(setting, "yes") ? setting : NULL;
}


/* Open the recording, if there is to be one, with the problem. With
   NULL, this search is not recorded. */

void GuidanceRecordProblem(Words_p request)
{
   recording     = GuidanceParms.recording && request;
   recorded.size = 0;
   record(request);
}


/* Send the clauses that the search starts from. */

void GuidanceStart(ProofState_p state)
{
   Clause_p anchor = state->unprocessed->anchor;

   GuidanceActive = Account || GuidanceParms.recording;
   if(GuidanceParms.scorer || isfinite(FractionalTimeLimit))
   {
      TimeBudgetStart();
   }
   scoring = GuidanceParms.scorer && !GuidanceHasFailed() && start_scoring(state->unprocessed);
   if(scoring || recording)
   {
      FrameBegin(&wire.frame, FrameOrigins);
      PremisesAppendOrigins(&wire.frame, state->unprocessed);
      FrameEnd(&wire.frame);
      record(&wire.frame);
      wire.sig = state->signature;
      WireBeginBatch(&wire);
      for(Clause_p clause = anchor->succ; clause != anchor; clause = clause->succ)
      {
         WireAddClause(&wire, RecordInput, clause);
      }
      send_batch();
   }
   if(Account)
   {
      earlier                = *Account;
      Account->prepared_usec = 1+(long)(GetTotalCPUTime()*1e6)+Account->sidecar_usec;
   }
}


/* Return the next given clause. E's own queues keep their share of
   the picks, so the search is as fair as it is without guidance. */

Clause_p GuidanceSelectClause(ProofState_p state, HCB_p hcb)
{
   Clause_p clause = NULL;

   count_clauses(state);
   if(unsettled_pick && (scoring || recording))
   {
      WireAddDiscarded(&wire, unsettled_pick);
   }
   if(scoring && ++picks%(GuidanceParms.share+1))
   {
      clause = guided_pick(state->unprocessed);
   }
   if(!clause)
   {
      clause = hcb->hcb_select(hcb, state->unprocessed);
   }
   unsettled_pick = clause ? clause->guidance_id : 0;
   return clause;
}


void GuidanceProcessedClause(Clause_p clause)
{
   unsettled_pick = 0;
   processed++;
   processed_in_batch++;
   if(scoring || recording)
   {
      WireAddClause(&wire, RecordProcessed, clause);
   }
}


void GuidanceNewClause(Clause_p clause)
{
   if(scoring || recording)
   {
      WireAddClause(&wire, RecordNew, clause);
      if(wire.to_score >= BATCH_MAX_CLAUSES)
      {
         send_batch();
      }
   }
}


void GuidanceStop(ProofState_p state)
{
   TimeBudgetStop();
   count_clauses(state);
   GuidanceActive = scoring = false;
   /* Preprocessing may find a proof, and leave no search to record. */
   recording = recording && wire.sig;
   if(recording)
   {
      proof_formulas = PStackAlloc();
      proof_clauses  = ancestors_of(state->extract_roots, state->signature, proof_formulas);
   }
   if(Account)
   {
      Account->finished = true;
   }
}


/* Call after the proof, if any, has been numbered. */

void GuidanceWriteRecording(void)
{
   if(recording)
   {
      send_batch();
      FrameBegin(&wire.frame, FrameUsed);
      PremisesAppendUsed(&wire.frame, proof_formulas, wire.sig);
      FrameEnd(&wire.frame);
      record(&wire.frame);
      WireProofFrame(&wire, proof_clauses);
      record(&wire.frame);
   }
   if(recording)
   {
      GuidanceWriteFrames(&recorded, GuidanceParms.records_cuts);
   }
}


/* Several processes may append at once, so all goes in one write. A
   failure is only a warning: the result stands. */

void GuidanceWriteFrames(Words_p frames, bool appends)
{
   int  file    = open(GuidanceParms.recording, O_WRONLY|O_CREAT|(appends ? O_APPEND : O_TRUNC), 0666);
   long size    = frames->size*sizeof(int32_t);
   bool written = file >= 0 && write(file, frames->words, size) == size;

   if(file < 0 || close(file) || !written)
   {
      Warning("cannot write %s: %s", GuidanceParms.recording, strerror(errno));
   }
}
