/*-----------------------------------------------------------------------

  File  : cco_guidance.h

  Contents

  The guided queue: a clause queue beside E's own, ordered by the
  priorities that a sidecar returns.

  Clauses stay in the unprocessed set and in E's queues while they wait
  for a priority. The guided queue holds only their ids, so saturation,
  SAT checks, deletion and garbage collection need not know of it.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_GUIDANCE

#define CCO_GUIDANCE

#include <che_proofcontrol.h>
#include "cco_guidance_account.h"

typedef struct
{
   bool wanted;
   char *endpoint;  /* NULL for the default */
   char *model;     /* The one asked for, or "" */
   char *scorer;    /* The model for this search, or NULL for none */
   char *recording; /* File name, or NULL */
   bool records_cuts; /* The recording is of subgoals and cuts */
   long forest;     /* The one asked for */
   long share;      /* Guided picks to each of E's own */
   long batch;      /* Most given clauses between two requests */
}GuidanceParmsCell;

extern GuidanceParmsCell GuidanceParms;

/* Call the Guidance...Clause() functions only while this is set. */
extern bool GuidanceActive;

void     GuidanceSetEndpoint(char *setting);
void     GuidanceRecordProblem(Words_p request);
void     GuidanceStart(ProofState_p state);
Clause_p GuidanceSelectClause(ProofState_p state, HCB_p hcb);
void     GuidanceProcessedClause(Clause_p clause);
void     GuidanceNewClause(Clause_p clause);
void     GuidanceStop(ProofState_p state);
void     GuidanceWriteRecording(void);
void     GuidanceWriteFrames(Words_p frames, bool appends);

#endif
