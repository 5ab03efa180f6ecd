/*-----------------------------------------------------------------------

  File  : cco_plan.c

  Contents

  Asking the sidecar for a plan, and reading it.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <limits.h>
#include "cco_plan.h"

static PlanCell plan;
static char     *plan_text; /* The plan points into this */


/* A line has the share, the model and the options, between tabs. */

static bool parse_slice(char *line, Slice_p slice, OptionTestFun is_allowed)
{
   char *share = strsep(&line, "\t"), *model = strsep(&line, "\t"), *end, *option;

   slice->share = strtod(share, &end);
   slice->model = model && *model ? model : NULL;
   while((option = strsep(&line, "\t")))
   {
      if(slice->option_count == MAX_SLICE_OPTIONS || !is_allowed(option))
      {
         return false;
      }
      slice->options[slice->option_count++] = option;
   }
   return model && !*end && slice->share >= 1e-3 && slice->share <= 1e3;
}


static bool parse_plan(char *text, OptionTestFun is_allowed)
{
   bool res = parse_slice(strsep(&text, "\n"), &plan.base, is_allowed);

   while(res && text)
   {
      res = plan.slice_count < MAX_SLICES &&
         parse_slice(strsep(&text, "\n"), &plan.slices[plan.slice_count++], is_allowed);
   }
   return res;
}


/* The sidecar has another working directory. A name that is no file
   may be that of a shipped model. */

static void append_model(Words_p frame)
{
   char path[PATH_MAX];

   FrameAppendText(frame, realpath(GuidanceParms.model, path) ? path : GuidanceParms.model);
}


/* Return the plan for a problem with these symbols, or NULL if
   guidance has failed. */

Plan_p PlanRequest(Sig_p sig, OptionTestFun is_allowed)
{
   WordsCell        frame = {0};
   SidecarReplyCell reply;
   bool             answered;

   FrameBegin(&frame, FramePlan);
   for(FunCode f_code = sig->internal_symbols+1; f_code <= sig->f_count; f_code++)
   {
      int32_t hash = WireNameHash(SigFindName(sig, f_code));

      WordsAppend(&frame, &hash, 1);
      frame.words[FrameSymbols]++;
   }
   frame.words[FrameSlots] = GuidanceParms.forest;
   append_model(&frame);
   FrameEnd(&frame);
   answered = GuidanceRequest(GuidanceParms.endpoint, &frame, &reply);
   FREE(frame.words);
   if(!answered)
   {
      return NULL;
   }
   plan_text = SecureStrdup(reply.body);
   if(!parse_plan(plan_text, is_allowed))
   {
      GuidanceFail("the sidecar's plan is malformed, or has an option that is no search option");
      return NULL;
   }
   return &plan;
}
