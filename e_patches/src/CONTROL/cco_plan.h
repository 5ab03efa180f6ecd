/*-----------------------------------------------------------------------

  File  : cco_plan.h

  Contents

  The plan: how the sidecar would have this problem searched. It gives
  the model's base strategy, and a portfolio of slices for schedules.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_PLAN

#define CCO_PLAN

#include "cco_guidance.h"

#define MAX_SLICE_OPTIONS 64

typedef struct
{
   double share;  /* Of the time, relative to the other slices */
   char   *model; /* NULL for an unguided slice */
   char   *options[MAX_SLICE_OPTIONS];
   int    option_count;
}SliceCell, *Slice_p;

typedef struct
{
   SliceCell base;
   SliceCell slices[MAX_SLICES];
   int       slice_count;
}PlanCell, *Plan_p;

typedef bool (*OptionTestFun)(const char *option);

Plan_p PlanRequest(Sig_p sig, OptionTestFun is_allowed);

#endif
